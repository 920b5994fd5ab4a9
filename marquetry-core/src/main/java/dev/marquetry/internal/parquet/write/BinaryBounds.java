package dev.marquetry.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Bounds of binary values, whose extremes are their indexes. A shortened bound must be a valid value, so only text and
 * bare bytes are shortened, and text only between characters.
 */
record BinaryBounds(Column column, Binaries values) implements Bounds {
    /** The longest bound that is stored whole where it cannot be shortened. */
    static final int LONGEST = 4096;

    @Override
    public int compare(long left, long right) {
        return BinaryWords.compare(column.order(), values, (int) left, values, (int) right);
    }

    @Override
    public int compareStored(long left, byte[] leftBytes, long right, byte[] rightBytes) {
        return column.order() == SortOrder.BYTES ? Arrays.compareUnsigned(leftBytes, rightBytes) : compare(left, right);
    }

    @Override
    public boolean isExact(long extreme, int limit) {
        return values.length((int) extreme) <= limit || !(isText() || isBare());
    }

    @Override
    public byte @Nullable [] lower(long extreme, int limit) {
        int index = (int) extreme;
        return isExact(index, limit) ? whole(index) : prefix(index, boundaryAtOrBefore(index, limit));
    }

    /** The longest prefix whose last byte or character can be raised, with that raised. */
    @Override
    public byte @Nullable [] upper(long extreme, int limit) {
        int index = (int) extreme;
        int end = isExact(index, limit) ? 0 : boundaryAtOrBefore(index, limit);
        while (end > 0) {
            int start = boundaryAtOrBefore(index, end - 1);
            byte[] raised = raise(Arrays.copyOfRange(prefix(index, end), start, end));
            if (raised != null) {
                byte[] bound = Arrays.copyOf(prefix(index, start), start + raised.length);
                System.arraycopy(raised, 0, bound, start, raised.length);
                return bound;
            }
            end = start;
        }
        return whole(index);
    }

    private byte @Nullable [] raise(byte[] unit) {
        if (!isText()) {
            return unit[0] == (byte) 0xFF ? null : new byte[] {(byte) (unit[0] + 1)};
        }
        int character = new String(unit, UTF_8).codePointAt(0);
        if (character == Character.MAX_CODE_POINT || !Arrays.equals(unit, encode(character))) {
            return null;
        }
        return encode(character + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : character + 1);
    }

    private static byte[] encode(int character) {
        return Character.toString(character).getBytes(UTF_8);
    }

    private int boundaryAtOrBefore(int index, int position) {
        int boundary = position;
        while (isText() && boundary > 0 && (values.data()[values.offset(index) + boundary] & 0xC0) == 0x80) {
            boundary--;
        }
        return boundary;
    }

    private byte @Nullable [] whole(int index) {
        return values.length(index) > LONGEST ? null : prefix(index, values.length(index));
    }

    private byte[] prefix(int index, int length) {
        return Arrays.copyOfRange(values.data(), values.offset(index), values.offset(index) + length);
    }

    private boolean isText() {
        return column.type() == PhysicalType.BYTE_ARRAY
                && (column.element().logicalType() instanceof LogicalType.Text
                        || column.element().logicalType() instanceof LogicalType.Enum);
    }

    private boolean isBare() {
        return column.type() == PhysicalType.BYTE_ARRAY && column.element().logicalType() instanceof LogicalType.None;
    }
}
