package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;

/** A test of a column's values, which a reader applies once to each entry of a dictionary. A flag is 1 or 0. */
public interface EntryTest {
    /** Sets the first flags for at most a batch of numbers, which it may overwrite. */
    void testNumbers(long[] numbers, int count, byte[] flags);

    /** Sets a flag for each value. */
    void testBytes(Binaries values, byte[] flags);
}
