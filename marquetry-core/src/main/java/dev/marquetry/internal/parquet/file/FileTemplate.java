package dev.marquetry.internal.parquet.file;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.FooterWriter;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.parquet.write.ChunkWriter;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.util.List;
import java.util.function.Supplier;

/**
 * What all files of one output share: their schema, keys and order, and the tapes on which their metadata waits. That
 * has an allowance of its own, which it spills beyond, so placing a row group never fails for lack of memory.
 */
public final class FileTemplate implements FileFormat {
    /** The metadata of unfinished files may take this part of the budget again, before it spills. */
    private static final int METADATA_PART = 32;

    private final Schema schema;
    private final List<KeyValue> keyValues;
    private final List<SortingColumn> order;
    private final long allowance;
    private final Tapes tapes;
    private final long emptyFileBytes;

    public FileTemplate(
            Schema schema,
            List<KeyValue> keyValues,
            List<SortingColumn> order,
            long allowance,
            Supplier<ScratchFile> scratch) {
        this.schema = schema;
        this.keyValues = keyValues;
        this.order = order;
        this.allowance = allowance;
        this.tapes = new Tapes(new Budget(Long.MAX_VALUE), scratch);
        try (Arena arena = tapes.budget().open()) {
            ByteSink footer = new ByteSink(arena);
            FooterWriter.head(schema, Long.MAX_VALUE, Integer.MAX_VALUE, footer);
            FooterWriter.tail(schema, keyValues, footer);
            this.emptyFileBytes = footer.size() + 3L * FileWriter.MAGIC.length;
        }
    }

    /** The allowance that goes with the budget of a job or a task. */
    public static long allowanceBeside(Budget budget) {
        return budget.limit() / METADATA_PART;
    }

    @Override
    public EncodedChunk encode(
            Vector column, Selection rows, ChunkOptions options, Codecs codecs, Tape tape, Arena arena) {
        long position = tape.length();
        WrittenChunk chunk = ChunkWriter.write(column, rows, options, codecs, tape, arena);
        return new ParquetChunk(chunk, tape, position, (int) (tape.length() - position - chunk.compressedSize()));
    }

    @Override
    public Writer open(OutputFile file) {
        return new FileWriter(this, file);
    }

    @Override
    public long emptyFileBytes() {
        return emptyFileBytes;
    }

    /** The metadata is measured with the longest offsets. */
    @Override
    public long growthBy(EncodedRowGroup rowGroup) {
        long far = 1L << 47;
        try (Arena arena = tapes.budget().open()) {
            return rowGroup.storedSize() + new RowGroupMetadata(rowGroup, order, far, far, far, arena).size();
        }
    }

    @Override
    public void close() {
        tapes.close();
    }

    Schema schema() {
        return schema;
    }

    List<KeyValue> keyValues() {
        return keyValues;
    }

    List<SortingColumn> order() {
        return order;
    }

    Tapes tapes() {
        return tapes;
    }

    void keepWithinAllowance() {
        tapes.spillDownTo(allowance);
    }
}
