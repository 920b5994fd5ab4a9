package dev.marquetry.internal.parquet.file;

import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.FooterWriter;
import dev.marquetry.internal.parquet.footer.PlacedChunk;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.schema.SortOrder;
import java.util.ArrayList;
import java.util.List;

/** What one row group adds to each of the three sections at the end of a file. Its filters follow its chunks. */
final class RowGroupMetadata {
    static final int COLUMN_INDEXES = 0;
    static final int OFFSET_INDEXES = 1;
    static final int ROW_GROUPS = 2;
    static final int SECTIONS = 3;

    private final ByteSink[] sections;

    /** Serialises a row group that starts at {@code offset}, after so many bytes of earlier indexes of each kind. */
    RowGroupMetadata(
            EncodedRowGroup rowGroup,
            List<SortingColumn> order,
            long offset,
            long columnIndexBytes,
            long offsetIndexBytes,
            Arena arena) {
        sections = new ByteSink[] {new ByteSink(arena), new ByteSink(arena), new ByteSink(arena)};
        ByteSink columnIndexes = sections[COLUMN_INDEXES];
        ByteSink offsetIndexes = sections[OFFSET_INDEXES];
        List<ParquetChunk> chunks = rowGroup.chunks(ParquetChunk.class);
        long filterOffset = offset;
        for (ParquetChunk chunk : chunks) {
            filterOffset += chunk.metadata().compressedSize();
        }
        long chunkOffset = offset;
        List<PlacedChunk> placed = new ArrayList<>();
        for (ParquetChunk encoded : chunks) {
            WrittenChunk chunk = encoded.metadata();
            FileRange columnIndex = null;
            if (chunk.boundaryOrder() != null) {
                int start = columnIndexes.size();
                FooterWriter.columnIndex(chunk, columnIndexes);
                columnIndex = new FileRange(columnIndexBytes + start, columnIndexes.size() - start);
            }
            int start = offsetIndexes.size();
            FooterWriter.offsetIndex(chunk, chunkOffset, offsetIndexes);
            placed.add(new PlacedChunk(
                    chunk,
                    chunkOffset,
                    encoded.filterBytes() == 0 ? null : new FileRange(filterOffset, encoded.filterBytes()),
                    columnIndex,
                    new FileRange(offsetIndexBytes + start, offsetIndexes.size() - start)));
            chunkOffset += chunk.compressedSize();
            filterOffset += encoded.filterBytes();
        }
        FooterWriter.stageRowGroup(rowGroup.rows(), placed, truthful(order, chunks), sections[ROW_GROUPS]);
    }

    ByteSink section(int section) {
        return sections[section];
    }

    long size() {
        return (long) sections[0].size() + sections[1].size() + sections[2].size();
    }

    private static List<SortingColumn> truthful(List<SortingColumn> order, List<ParquetChunk> chunks) {
        int keys = 0;
        while (keys < order.size()
                && hasOrder(chunks.get(order.get(keys).column()).metadata())) {
            keys++;
        }
        return order.subList(0, keys);
    }

    /** The column order that we declare gives no place to NaN and none to INT96, so a claim stops at either. */
    private static boolean hasOrder(WrittenChunk chunk) {
        return chunk.statistics().nanCount() <= 0 && chunk.column().order() != SortOrder.INT96;
    }
}
