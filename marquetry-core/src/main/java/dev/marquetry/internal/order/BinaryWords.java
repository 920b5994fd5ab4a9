package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.WideNumbers;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;

/**
 * Turns a binary value into a series of words that order as the value does under signed comparison. A word carries
 * {@link #STEP} bytes from some depth of the value; its lowest byte counts them, or says that more follow.
 */
public final class BinaryWords {
    /** A shorter prefix that many values share does not repay the pass that finds it. */
    public static final int LEAST_PREFIX = 4;

    /** The bytes of a value in one word. */
    static final int STEP = 7;

    private static final int MORE = STEP + 1;

    private static final long SMALL_DECIMAL = 1L << 54;

    private BinaryWords() {}

    /** Whether values that share this word can still differ. */
    public static boolean continues(long word) {
        return (word & 0xFF) == MORE;
    }

    /** The word at a depth, which is 0 or follows a word that continues. */
    public static long of(SortOrder order, Binaries values, int index, int depth) {
        byte[] data = values.data();
        int offset = values.offset(index);
        int length = values.length(index);
        if (order == SortOrder.DECIMAL) {
            return ofDecimal(data, offset, length, depth);
        }
        return order == SortOrder.INT96 ? ofInt96(data, offset, depth) : ofBytes(data, offset + depth, length - depth);
    }

    public static int compare(SortOrder order, Binaries left, int leftIndex, Binaries right, int rightIndex) {
        if (isBytewise(order)) {
            return Integer.signum(Arrays.compareUnsigned(
                    left.data(),
                    left.offset(leftIndex),
                    left.start(leftIndex + 1),
                    right.data(),
                    right.offset(rightIndex),
                    right.start(rightIndex + 1)));
        }
        for (int depth = 0; ; depth += STEP) {
            long leftWord = of(order, left, leftIndex, depth);
            long rightWord = of(order, right, rightIndex, depth);
            if (leftWord != rightWord || !continues(leftWord)) {
                return Long.compare(leftWord, rightWord);
            }
        }
    }

    /** How many bytes, up to {@code most}, two values start with alike. The first {@code known} are not compared. */
    public static int commonLength(Binaries values, int left, int right, int known, int most) {
        int end = Math.min(most, values.length(right));
        return Bytes.mismatch(values.data(), values.offset(left), values.offset(right), known, end);
    }

    /** Whether a depth is simply an offset into the value. Values without an order are arranged so too. */
    public static boolean isBytewise(SortOrder order) {
        return order != SortOrder.DECIMAL && order != SortOrder.INT96;
    }

    /** The word of some bytes, for a loop that knows its order to be bytewise. */
    public static long ofBytes(byte[] data, int offset, int length) {
        long kept = ~(-1L >>> (Math.min(length, STEP) * Byte.SIZE));
        return ((Long.reverseBytes(Bytes.getLong(data, offset)) & kept) | Math.min(length, MORE)) ^ Long.MIN_VALUE;
    }

    /**
     * A number within 55 bits, as nearly all are, is its own first word. Any other lies beyond those, and without the
     * bytes that only repeat its sign, a longer one is further from zero; then the bytes decide.
     */
    private static long ofDecimal(byte[] data, int offset, int length, int depth) {
        long number = WideNumbers.ofDecimal(data, offset, length);
        if (number >= -SMALL_DECIMAL && number < SMALL_DECIMAL) {
            return number << Byte.SIZE;
        }
        int sign = data[offset] >> 7;
        int end = offset + length;
        int first = offset;
        while (first < end - STEP && data[first] == sign) {
            first++;
        }
        int significant = end - first;
        if (depth == 0) {
            return (((SMALL_DECIMAL + significant) ^ sign) << Byte.SIZE) | MORE;
        }
        return ofBytes(data, first + depth - STEP, significant - (depth - STEP));
    }

    /** The signed day, then the signed nanoseconds. */
    private static long ofInt96(byte[] data, int offset, int depth) {
        long nanoseconds = Bytes.getLong(data, offset);
        if (depth == 0) {
            return ((long) Bytes.getInt(data, offset + Long.BYTES) << Byte.SIZE) | MORE;
        }
        return depth == STEP ? (nanoseconds & ~0xFFL) | MORE : (nanoseconds & 0xFF) << Byte.SIZE;
    }
}
