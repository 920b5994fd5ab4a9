package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;
import java.util.Arrays;

/** Whether each dictionary index, or each level, passes a test. Applies that to them as they are packed. */
final class Verdicts {
    /** Stands for a number that the page may not hold. Its sign survives being joined with other verdicts. */
    private static final byte INVALID = Byte.MIN_VALUE;

    /** Narrow numbers are looked up several at a time, by a key of at most so many bits. */
    private static final int KEY_BITS = 12;

    /** Four keys of at most so many bits lie within one load, from any bit of a byte. */
    private static final int WIDEST_IN_FOURS = 14;

    /** Looking up one candidate costs about as much as so many keys in a row. */
    private static final int KEYS_PER_CANDIDATE = 2;

    private final int size;
    private final byte[] single;

    /** For a key of {@code perKey} numbers of {@code bitWidth} bits, a bit for each. Unused for keys of one. */
    private final byte[] joined;

    private int perKey;
    private int bitWidth = -1;

    /** For the numbers below {@code size}, which are then {@link #set}. They are packed no wider than it is. */
    Verdicts(int size, Arena arena) {
        long possible = 1L << Bytes.bitWidth(size);
        this.size = size;
        this.single = arena.bytes(possible);
        this.joined = arena.bytes(1 << KEY_BITS);
        Arrays.fill(single, size, (int) possible, INVALID);
    }

    void set(int number, boolean passes) {
        single[number] = (byte) (passes ? 1 : 0);
    }

    /** Passes over the next numbers, and clears the bit of each that fails. Those whose bit is clear may go unread. */
    void sift(HybridDecoder numbers, Bitmap candidates, int from, int count) {
        if (numbers.bitWidth() != bitWidth) {
            join(numbers.bitWidth());
        }
        for (int at = from, step; at < from + count; at += step) {
            step = Math.min(from + count - at, numbers.nextRun());
            if (!numbers.isRepeat()) {
                siftPacked(numbers.array(), numbers.packedBit(), candidates, at, step);
            } else if (checked(single[(int) numbers.repeatedValue()]) == 0) {
                candidates.clearRange(at, step);
            }
            numbers.skip(step);
        }
    }

    private void join(int width) {
        bitWidth = width;
        perKey = 4 * width <= KEY_BITS ? 4 : 2 * width <= KEY_BITS ? 2 : 1;
        System.arraycopy(single, 0, joined, 0, perKey == 1 ? 0 : 1 << width);
        for (int number = 1; number < perKey; number++) {
            int known = 1 << (number * width);
            // Backwards, so that the keys known so far are overwritten last.
            for (int key = (known << width) - 1; key >= 0; key--) {
                int last = single[key >>> (number * width)];
                joined[key] = last == INVALID ? INVALID : (byte) (joined[key & (known - 1)] | last << number);
            }
        }
    }

    private void siftPacked(byte[] data, long firstBit, Bitmap candidates, int from, int count) {
        for (int done = 0; done < count; done += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - done);
            long bit = firstBit + (long) done * bitWidth;
            long open = candidates.get(from + done, length);
            long failed = 0;
            if (bitWidth <= WIDEST_IN_FOURS && Long.bitCount(open) * KEYS_PER_CANDIDATE * perKey > length) {
                int whole = length & -(4 * perKey);
                failed = ~passingOfAll(data, bit, whole) & Bytes.mask(whole);
                open &= ~Bytes.mask(whole);
            }
            candidates.clear(from + done, failed | failingAmong(open, data, bit));
        }
    }

    private long passingOfAll(byte[] data, long firstBit, int count) {
        byte[] table = perKey == 1 ? single : joined;
        int step = perKey;
        int keyBits = step * bitWidth;
        int mask = (1 << keyBits) - 1;
        long bit = firstBit;
        long passing = 0;
        int seen = 0;
        for (int done = 0; done < count; done += 4 * step, bit += 4L * keyBits) {
            long first = Bytes.getLong(data, (int) (bit >>> 3)) >>> (bit & 7);
            long second = first >>> keyBits;
            long third = second >>> keyBits;
            int four = table[(int) (third >>> keyBits) & mask] << step | table[(int) third & mask];
            four = (four << step | table[(int) second & mask]) << step | table[(int) first & mask];
            seen |= four;
            passing |= (long) four << done;
        }
        checked(seen);
        return passing;
    }

    private long failingAmong(long open, byte[] data, long firstBit) {
        byte[] table = single;
        int width = bitWidth;
        long mask = Bytes.mask(width);
        long failing = 0;
        int seen = 0;
        for (long left = open; left != 0; left &= left - 1) {
            long bit = firstBit + (long) Long.numberOfTrailingZeros(left) * width;
            int verdict = table[(int) (Bytes.getLong(data, (int) (bit >>> 3)) >>> (bit & 7) & mask)];
            seen |= verdict;
            failing |= left & -left & (verdict - 1L);
        }
        checked(seen);
        return failing;
    }

    private int checked(int verdicts) {
        if (verdicts < 0) {
            throw Failure.corrupt("a page holds a level or a dictionary index above " + (size - 1) + ", its highest");
        }
        return verdicts;
    }
}
