package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/** One bit for each of some rows or values. Bits are moved up to a word at a time, from any place. */
public final class Bitmap {
    /** Gathers the lowest bit of each byte of a word into its highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    private final long[] words;

    /** Room for {@code length} bits, which are neither set nor clear until they are filled or copied. */
    public Bitmap(int length, Arena arena) {
        this.words = arena.longs(length / Long.SIZE + 2);
    }

    /** Sets the first bits. */
    public void fill(int count) {
        Arrays.fill(words, 0, count / Long.SIZE + 1, -1L);
    }

    /** Takes the first bits of another. */
    public void copy(Bitmap other, int count) {
        System.arraycopy(other.words, 0, words, 0, count / Long.SIZE + 1);
    }

    /** Clears those of the first bits that another has set. */
    public void remove(Bitmap other, int count) {
        for (int i = 0; i <= count / Long.SIZE; i++) {
            words[i] &= ~other.words[i];
        }
    }

    /** From 1 to 64 bits, as the lowest of a word. */
    public long get(int at, int count) {
        int index = at >>> 6;
        return (words[index] >>> at | words[index + 1] << 1 << ~at) & (-1L >>> -count);
    }

    /** Clears the bits from a place on that are set in a word. */
    void clear(int at, long bits) {
        int index = at >>> 6;
        words[index] &= ~(bits << at);
        words[index + 1] &= ~(bits >>> 1 >>> ~at);
    }

    void clearRange(int from, int count) {
        for (int done = 0; done < count; done += Long.SIZE) {
            clear(from + done, Bytes.mask(Math.min(Long.SIZE, count - done)));
        }
    }

    /** Clears the bits whose flag is 0. The flags are 1 or 0, start at the first bit, and have an arena's padding. */
    public void retain(int from, int count, byte[] flags) {
        Arrays.fill(flags, count, count + Byte.SIZE, (byte) 1);
        for (int done = 0; done < count; done += Long.SIZE) {
            long failed = 0;
            for (int shift = 0; shift < Math.min(Long.SIZE, count - done); shift += Byte.SIZE) {
                failed |= (~(Bytes.getLong(flags, done + shift) * GATHER) >>> (Long.SIZE - Byte.SIZE)) << shift;
            }
            clear(from + done, failed);
        }
    }

    /** How many of some bits are set. */
    public int count(int from, int count) {
        int end = from + count;
        int set = Long.bitCount(words[end >>> 6] & ~(-1L << end)) - Long.bitCount(words[from >>> 6] & ~(-1L << from));
        for (int i = from >>> 6; i < end >>> 6; i++) {
            set += Long.bitCount(words[i]);
        }
        return set;
    }

    /** How many of some bits come before the first that is set. */
    public int leadingClear(int from, int count) {
        for (int done = 0; done < count; done += Long.SIZE) {
            long bits = get(from + done, Math.min(Long.SIZE, count - done));
            if (bits != 0) {
                return done + Long.numberOfTrailingZeros(bits);
            }
        }
        return count;
    }

    /** Lists the set bits of a range as their distances from its start. */
    void list(int from, int count, int[] target) {
        for (int done = 0, listed = 0; done < count; done += Long.SIZE) {
            for (long bits = get(from + done, Math.min(Long.SIZE, count - done)); bits != 0; bits &= bits - 1) {
                target[listed++] = done + Long.numberOfTrailingZeros(bits);
            }
        }
    }
}
