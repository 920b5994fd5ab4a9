package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Vector;

/** The values of one page, handed out in order. */
interface ValueDecoder {
    /** Appends the next {@code count} values to a vector. */
    void read(int count, Vector target);
}
