package dev.marquetry.internal.verify;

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
import org.jspecify.annotations.Nullable;

/** Reads a column block by block into one vector. */
final class BlockReader implements AutoCloseable {
    private static final long DICTIONARY_BYTES = 4 << 20;

    private final Arena arena;
    private final @Nullable SharedDictionary dictionary;
    private final Vector vector;
    private final ColumnReader reader;

    /** Starts the column. It must take no memory from the budget until it is read. */
    interface Opener {
        ColumnReader open(@Nullable SharedDictionary dictionary, Arena arena);
    }

    BlockReader(Column column, Opener opener, Budget budget) {
        Shape shape = Shape.of(column);
        arena = budget.open();
        dictionary = shape.binary() ? SharedDictionary.unsearched(shape.width(), DICTIONARY_BYTES, budget) : null;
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
        reader.read(rows, vector.keepWide());
        return vector;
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
