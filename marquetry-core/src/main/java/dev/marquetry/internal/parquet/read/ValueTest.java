package dev.marquetry.internal.parquet.read;

/** A test of a column's values, in the forms that a page or a dictionary holds them. */
public interface ValueTest {
    /** Sets the first flags to 1 or 0 for at most a batch of numbers, which it may overwrite. */
    void testNumbers(long[] numbers, int count, byte[] flags);

    boolean passes(byte[] data, int offset, int length);
}
