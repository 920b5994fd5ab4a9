package dev.marquetry.internal.batch;

/** Bits in words, the lowest first. */
public final class Bitmaps {
    private Bitmaps() {}

    /** The words that hold so many bits. */
    public static int words(int bits) {
        return (int) ((bits + 63L) >>> 6);
    }

    /** 1 or 0. */
    public static int bit(long[] bitmap, int index) {
        return (int) (bitmap[index >>> 6] >>> index) & 1;
    }

    /** The set bits in a range. */
    static int count(long[] bitmap, int from, int to) {
        if (from == to) {
            return 0;
        }
        int last = (to - 1) >>> 6;
        int count = Long.bitCount(bitmap[last] & (-1L >>> -to));
        for (int word = from >>> 6; word < last; word++) {
            count += Long.bitCount(bitmap[word]);
        }
        return count - Long.bitCount(bitmap[from >>> 6] & ~(-1L << from));
    }
}
