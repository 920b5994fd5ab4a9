package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Bytes;

/** Compares levels, a byte each in a padded array, eight at a time. They are below 128, so no sum carries over. */
public final class Levels {
    /** Multiplying by this collects the top bits of a word's bytes in its highest byte. */
    private static final long COLLECT = 0x0002_0408_1020_4081L;

    private Levels() {}

    /** A bit for each of the 64 entries from {@code first}, set where it reaches a level. */
    public static long bits(byte[] levels, int first, int level) {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += Long.BYTES) {
            bits |= (reaching(levels, first + shift, level) * COLLECT) >>> 56 << shift;
        }
        return bits;
    }

    /** How many of the first entries reach a level above 0. Zeros must fill up their last word. */
    public static int count(byte[] levels, int entries, int level) {
        int count = 0;
        for (int at = 0; at < entries; at += Long.BYTES) {
            count += Long.bitCount(reaching(levels, at, level));
        }
        return count;
    }

    private static long reaching(byte[] levels, int first, int level) {
        return (Bytes.getLong(levels, first) + (0x80 - level) * Bytes.EACH_BYTE) & (Bytes.EACH_BYTE << 7);
    }
}
