package dev.marquetry.internal.parquet.encoding;

/**
 * Replaces bytes with others, and adds up a weight for each on the way. The indexes of a small dictionary go through it
 * in both directions, at a third of the cost of a batch of words.
 */
public final class ByteTable {
    /** How many bytes there are. */
    public static final int SIZE = 256;

    /** Fewer values would not repay the filling of a table. */
    public static final int LEAST_USES = 4096;

    private final long[] entries = new long[SIZE];

    /** Only the lowest bytes of {@code key} and {@code replacement} count. */
    public void put(long key, long replacement, int weight) {
        entries[(int) key & 0xFF] = (long) weight << Integer.SIZE | (replacement & 0xFF);
    }

    /** Replaces some bytes, whose weights must add up to less than 4 GiB, and returns that sum. */
    public long replace(byte[] source, int from, int count, byte[] target, int at) {
        long[] table = entries;
        // A mask that comes from the length lets the compiler drop its check of the index.
        int mask = table.length - 1;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            long entry = table[source[from + i] & mask];
            target[at + i] = (byte) entry;
            sum += entry;
        }
        return sum >>> Integer.SIZE;
    }
}
