package dev.marquetry.internal.source;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.parquet.read.Bitmap;
import dev.marquetry.internal.parquet.read.Sieve;

/** One column of a stripe, read in order. Its failures name the file, the row group and the column. */
public interface ColumnReader extends AutoCloseable {
    /** Appends the next {@code rows} rows to a vector of the column's shape. */
    void read(int rows, Vector target);

    /** As {@link ChunkReader#sift}. Rows that are no candidates may be passed over without being read. */
    default int sift(Sieve sieve, Bitmap candidates, int from, int rows) {
        return 0;
    }

    @Override
    void close();
}
