package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reduces one footer to its part of a summary. */
public final class FooterDigest implements FooterOutline.Visitor {
    private static final int LEAST_STRIPE_ROWS = 32 * 1024;
    private static final int NOT_BINARY = -1;

    private final String location;
    private final InputFile file;
    private final Arena arena;
    private final Codecs codecs;
    private final Summary summary;
    private final boolean weighs;
    private @Nullable Schema schema;
    private ColumnTotals[] columns = {};
    private int[] binaryWidths = {};
    private long[] ends = new long[1];
    private int endCount;
    private int rowGroups;
    private long rows;
    private @Nullable List<SortingColumn> order;

    /** Unless it {@code weighs} binary columns, the summary cannot be used to plan a scan. */
    public FooterDigest(String location, InputFile file, Arena arena, Codecs codecs, Summary summary, boolean weighs) {
        this.weighs = weighs;
        this.location = location;
        this.file = file;
        this.arena = arena;
        this.codecs = codecs;
        this.summary = summary;
    }

    @Override
    public void schema(Schema found) {
        schema = found;
        columns = new ColumnTotals[found.columns().size()];
        binaryWidths = new int[columns.length];
        for (Column column : found.columns()) {
            columns[column.index()] = new ColumnTotals();
            binaryWidths[column.index()] = weighs && Shape.of(column).binary() ? column.typeLength() : NOT_BINARY;
        }
    }

    @Override
    public void chunk(int column, ChunkOutline chunk) {
        if (chunk.valueCount() > 0) {
            int width = binaryWidths[column];
            columns[column].add(chunk, width == NOT_BINARY ? 0 : BinaryWeights.decodedBytes(chunk, width, file, arena));
        }
    }

    @Override
    public void rowGroup(long groupRows, List<SortingColumn> declared) {
        rowGroups++;
        if (groupRows == 0) {
            return;
        }
        order = SchemaSummary.commonOrder(order, declared);
        long lastStart = endCount < 2 ? 0 : ends[endCount - 2];
        if (endCount == 0 || rows - lastStart >= LEAST_STRIPE_ROWS) {
            ends = endCount < ends.length ? ends : Arrays.copyOf(ends, 2 * endCount);
            endCount++;
        }
        rows += groupRows;
        ends[endCount - 1] = rows;
    }

    @Override
    public void end(List<KeyValue> keyValues, long openBytes) {
        Schema found = Objects.requireNonNull(schema);
        String partitionRecord = "";
        for (KeyValue entry : keyValues) {
            if (entry.key().equals(FooterKeys.PARTITION_KEY)) {
                partitionRecord = Objects.requireNonNullElse(entry.text(), "");
            }
        }
        Map<Integer, String> refusals = SelfReferences.find(found, location, file, codecs, arena);
        summary.addFile(
                new SchemaSummary(found, partitionRecord, columns, order, refusals),
                rowGroups,
                Arrays.copyOf(ends, endCount),
                openBytes,
                FooterKeys.of(keyValues, found, location, rows));
    }
}
