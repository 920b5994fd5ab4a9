package dev.marquetry.internal.source;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.parquet.read.EntryTest;

/** One column of a stripe, read in order. Its failures name the file, the row group and the column. */
public interface ColumnReader extends AutoCloseable {
    /** Appends the next {@code rows} rows to a vector of the column's shape. */
    void read(int rows, Vector target);

    /** As {@link ChunkReader#test}: passes over the rows that it sets flags for, which may be none. */
    default int test(EntryTest test, int rows, byte[] flags, int at) {
        return 0;
    }

    @Override
    void close();
}
