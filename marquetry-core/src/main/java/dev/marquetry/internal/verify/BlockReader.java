package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.work.Resources;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads a column block by block into one vector, and keeps the entries that its codes stand for at hand. */
final class BlockReader implements AutoCloseable {
    private static final long DICTIONARY_BYTES = 4 << 20;

    private final Arena arena;
    private final @Nullable SharedDictionary dictionary;
    private final Vector vector;
    private final ColumnReader reader;
    private @Nullable Binaries entries;

    /** Starts the column. It must take no memory from the budget until it is read. */
    interface Opener {
        ColumnReader open(@Nullable SharedDictionary dictionary, Arena arena);
    }

    BlockReader(Column column, Opener opener, Budget budget) {
        Shape shape = Shape.of(column);
        arena = budget.open();
        dictionary =
                shape.binary() ? new SharedDictionary(shape.width(), new AtomicLong(DICTIONARY_BYTES), budget) : null;
        vector = new Vector(shape, 0, arena);
        reader = opener.open(dictionary, arena);
    }

    /** A chunk as a column. Its failures do not name their place. */
    static ColumnReader open(Chunk chunk, @Nullable SharedDictionary dictionary, Resources resources, Arena arena) {
        ChunkReader reader = new ChunkReader(chunk, resources.codecs(), dictionary, arena);
        return new ColumnReader() {
            @Override
            public void read(int rows, Vector target) {
                reader.read(rows, target);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    /** The next rows, valid until the next call. */
    Vector next(int rows) {
        vector.clear();
        reader.read(rows, vector);
        return vector;
    }

    /** The value of each code up to the largest in some values that are not empty. Entries are only ever added. */
    Binaries entries(Coded values) {
        if (entries == null) {
            entries = new Binaries(vector.shape().width(), 0, arena);
        }
        if (entries.size() <= values.codes().max()) {
            try (Arena scratch = arena.open()) {
                Integers codes = new Integers(0, scratch);
                codes.admit(entries.size(), values.codes().max());
                for (long code = entries.size(); code <= values.codes().max(); code++) {
                    codes.appendRun(code, 1);
                }
                values.dictionary().decode(codes, 0, codes.size(), entries, scratch);
            }
        }
        return entries;
    }

    @Override
    public void close() {
        reader.close();
        if (dictionary != null) {
            dictionary.close();
        }
        arena.close();
    }
}
