package dev.marquetry.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** Holds the statistics and the column index of a chunk against its values. */
final class StatisticsCheck {
    /** Values up to these lengths must be their own bounds, for a chunk and for a page. */
    private static final int WHOLE_CHUNK_BOUND = 4096;

    private static final int WHOLE_PAGE_BOUND = 128;

    private final ValueOrder order;
    private final boolean text;
    private final boolean copied;
    private final boolean mayBeShortened;

    StatisticsCheck(ColumnDescriptor leaf, SchemaElement element, boolean copied) {
        this.copied = copied;
        boolean unrecognised = element.isSetLogicalType() && !element.logicalType.isSet();
        this.order = unrecognised ? ValueOrder.NONE : ValueOrder.of(leaf.getPrimitiveType());
        this.text = element.converted_type == ConvertedType.UTF8 || element.converted_type == ConvertedType.ENUM;
        this.mayBeShortened = element.type == Type.BYTE_ARRAY && (text || !element.isSetConverted_type());
    }

    void checkChunk(Statistics statistics, List<Entry> entries) {
        List<byte[]> values = MetadataCheck.values(entries);
        assertThat(statistics.isSetNull_count()).isTrue();
        assertThat(statistics.null_count).as("null_count").isEqualTo(entries.size() - values.size());
        assertThat(statistics.isSetNan_count()).isEqualTo(order == ValueOrder.FLOATING);
        assertThat(statistics.nan_count).as("nan_count").isEqualTo(nanCount(values));
        assertThat(statistics.isSetMin_value()).isEqualTo(statistics.isSetMax_value());
        if (statistics.isSetMin() || statistics.isSetMax()) {
            assertThat(order).as("order of deprecated bounds").isIn(ValueOrder.SIGNED, ValueOrder.FLOATING);
            assertThat(statistics.getMin()).isEqualTo(statistics.getMin_value());
            assertThat(statistics.getMax()).isEqualTo(statistics.getMax_value());
        }
        if (values.isEmpty() || !allowsBounds(values)) {
            assertThat(statistics.isSetMin_value()).as("has bounds").isFalse();
        } else if (copied
                && !statistics.is_min_value_exact
                && !statistics.is_max_value_exact
                && statistics.isSetMin_value()) {
            checkBound(statistics.getMin_value(), values, -1, WHOLE_CHUNK_BOUND);
            checkBound(statistics.getMax_value(), values, 1, WHOLE_CHUNK_BOUND);
        } else if (statistics.isSetMin_value() || !hasLongExtreme(values)) {
            assertThat(statistics.isSetIs_min_value_exact() && statistics.isSetIs_max_value_exact())
                    .isTrue();
            assertThat(statistics.is_min_value_exact)
                    .isEqualTo(checkBound(statistics.getMin_value(), values, -1, WHOLE_CHUNK_BOUND));
            assertThat(statistics.is_max_value_exact)
                    .isEqualTo(checkBound(statistics.getMax_value(), values, 1, WHOLE_CHUNK_BOUND));
        }
    }

    void checkIndex(ColumnIndex index, List<List<Entry>> pages) {
        List<List<byte[]>> values = pages.stream().map(MetadataCheck::values).toList();
        if (!values.stream().allMatch(this::allowsBounds)) {
            assertThat(index).isNull();
        } else if (index != null || values.stream().noneMatch(this::hasLongExtreme)) {
            assertThat(index).as("column index").isNotNull();
            assertThat(List.of(index.null_pages, index.min_values, index.max_values, index.null_counts))
                    .allMatch(list -> list.size() == pages.size());
            checkPages(index, pages, values);
        }
    }

    private void checkPages(ColumnIndex index, List<List<Entry>> pages, List<List<byte[]>> values) {
        List<byte[]> lower = new ArrayList<>();
        List<byte[]> upper = new ArrayList<>();
        for (int page = 0; page < pages.size(); page++) {
            byte[] min = bytesOf(index.min_values.get(page));
            byte[] max = bytesOf(index.max_values.get(page));
            assertThat(index.null_pages.get(page)).isEqualTo(values.get(page).isEmpty());
            assertThat(index.null_counts.get(page))
                    .isEqualTo(pages.get(page).size() - values.get(page).size());
            if (values.get(page).isEmpty()) {
                assertThat(min.length + max.length).isZero();
            } else {
                checkBound(min, values.get(page), -1, WHOLE_PAGE_BOUND);
                checkBound(max, values.get(page), 1, WHOLE_PAGE_BOUND);
                lower.add(min);
                upper.add(max);
            }
        }
        assertThat(index.nan_counts)
                .isEqualTo(order == ValueOrder.FLOATING ? Collections.nCopies(pages.size(), 0L) : null);
        BoundaryOrder expected = moves(lower, 1) && moves(upper, 1)
                ? BoundaryOrder.ASCENDING
                : moves(lower, -1) && moves(upper, -1) ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
        assertThat(index.boundary_order).isEqualTo(expected);
    }

    /** Checks a lower (-1) or an upper (1) bound, and returns whether it is the extreme itself. */
    private boolean checkBound(byte[] bound, List<byte[]> values, int side, int wholeUpTo) {
        byte[] extreme = side < 0 ? Collections.min(values, order) : Collections.max(values, order);
        int beyond = side * Integer.signum(order.compare(bound, extreme));
        assertThat(beyond)
                .as("how far the bound %s lies beyond %s", Arrays.toString(bound), Arrays.toString(extreme))
                .isBetween(0, mayBeShortened && (copied || extreme.length > wholeUpTo) ? 1 : 0);
        if (order == ValueOrder.FLOATING && ValueOrder.toDouble(bound) == 0) {
            assertThat(Math.copySign(1, ValueOrder.toDouble(bound)))
                    .as("sign of zero")
                    .isEqualTo(side);
        }
        if (order != ValueOrder.BYTES && order != ValueOrder.DECIMAL) {
            assertThat(bound).hasSameSizeAs(extreme);
        }
        if (text && isUtf8(extreme)) {
            assertThat(isUtf8(bound)).as("the bound is text").isTrue();
        }
        return beyond == 0;
    }

    private boolean allowsBounds(List<byte[]> values) {
        return order != ValueOrder.NONE && order != ValueOrder.INT96 && nanCount(values) == 0;
    }

    private boolean hasLongExtreme(List<byte[]> values) {
        return !values.isEmpty()
                && Math.max(Collections.min(values, order).length, Collections.max(values, order).length)
                        > WHOLE_CHUNK_BOUND;
    }

    private long nanCount(List<byte[]> values) {
        return values.stream().filter(order::isNan).count();
    }

    private boolean moves(List<byte[]> bounds, int direction) {
        return IntStream.range(1, bounds.size())
                .allMatch(i -> direction * Integer.signum(order.compare(bounds.get(i), bounds.get(i - 1))) >= 0);
    }

    private static boolean isUtf8(byte[] bytes) {
        return Arrays.equals(bytes, Plain.text(new String(bytes, UTF_8)));
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
