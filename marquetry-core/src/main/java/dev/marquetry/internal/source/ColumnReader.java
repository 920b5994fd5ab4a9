package dev.marquetry.internal.source;

import dev.marquetry.internal.column.Vector;

/** One column of a stripe, read in order. Its failures name the file, the row group and the column. */
public interface ColumnReader extends AutoCloseable {
    /** Appends the next {@code rows} rows to a vector of the column's shape. */
    void read(int rows, Vector target);

    @Override
    void close();
}
