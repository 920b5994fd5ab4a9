package dev.marquetry.arrow.internal;

import dev.marquetry.arrow.internal.ipc.Chunk;
import dev.marquetry.arrow.internal.ipc.FileHead;
import dev.marquetry.arrow.internal.outbound.Export;
import dev.marquetry.arrow.internal.outbound.Exports;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Arrow IPC files as the output of a job: each row group is a record batch. */
final class ArrowFormat implements FileFormat {
    private final Exports exports;
    private final FileHead head;

    /** The dictionaries are no larger than their categories, which the job has already made room for. */
    private final Tapes dictionaries = new Tapes(new Budget(Long.MAX_VALUE), () -> {
        throw new AssertionError("nothing spills without a limit");
    });

    ArrowFormat(Schema schema, List<KeyValue> footerKeys, List<ChunkOptions> columns) {
        Map<Integer, Categories> categories = new HashMap<>();
        for (ChunkOptions options : columns) {
            if (options.categories() != null) {
                categories.put(options.column().index(), options.categories());
            }
        }
        this.exports = new Exports(schema, footerKeys, categories, Integer.SIZE);
        List<Chunk> values = new ArrayList<>();
        try (Codecs codecs = new Codecs()) {
            CompressionSetting compression = columns.get(0).compression();
            for (Export field : exports.dictionaries()) {
                try (Arena arena = dictionaries.budget().open()) {
                    Tape tape = dictionaries.create();
                    values.add(Chunk.write(out -> field.writeDictionary(out, arena), compression, codecs, tape, arena));
                    tape.seal(true);
                }
            }
        }
        this.head = new FileHead(exports.schema(), values);
    }

    ArrowField schema() {
        return exports.schema();
    }

    @Override
    public EncodedChunk encode(
            Vector column, Selection rows, ChunkOptions options, Codecs codecs, Tape tape, Arena arena) {
        int leaf = options.column().index();
        try {
            return Chunk.write(
                    out -> exports.fieldWith(leaf).writeLeaf(leaf, column.select(rows, arena), out, arena),
                    options.compression(),
                    codecs,
                    tape,
                    arena);
        } catch (Failure failure) {
            // The engine places a shortage itself.
            throw failure.kind() == Failure.Kind.MEMORY
                    ? failure
                    : failure.at("column " + options.column().name());
        }
    }

    @Override
    public long emptyFileBytes() {
        return head.emptyFileBytes();
    }

    @Override
    public long growthBy(EncodedRowGroup rowGroup) {
        return FileHead.growthBy(rowGroup);
    }

    @Override
    public Writer open(OutputFile file) {
        return head.open(file);
    }

    @Override
    public void close() {
        dictionaries.close();
    }
}
