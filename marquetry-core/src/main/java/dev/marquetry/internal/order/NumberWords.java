package dev.marquetry.internal.order;

import dev.marquetry.internal.schema.SortOrder;

/**
 * Turns the sign-extended bits of a number into a word that orders as the number does under signed comparison. Both
 * zeros are equal; every NaN is equal, and above every number.
 */
public final class NumberWords {
    /** The word of a NaN. */
    public static final long NAN = Long.MAX_VALUE;

    private NumberWords() {}

    public static long of(SortOrder order, long bits) {
        if (order.isFloatingPoint()) {
            return ofFloat(bits, magnitudeMask(order), infinity(order));
        }
        return order == SortOrder.UNSIGNED ? bits ^ Long.MIN_VALUE : bits;
    }

    /** Turns a range of numbers into their words, in place. */
    public static void convert(SortOrder order, long[] values, int from, int to) {
        if (order.isFloatingPoint()) {
            long mask = magnitudeMask(order);
            long infinity = infinity(order);
            for (int i = from; i < to; i++) {
                values[i] = ofFloat(values[i], mask, infinity);
            }
        } else if (order == SortOrder.UNSIGNED) {
            for (int i = from; i < to; i++) {
                values[i] ^= Long.MIN_VALUE;
            }
        }
    }

    /** The number that a word, not of a NaN, stands for. A floating-point zero comes back with the chosen sign. */
    public static long toBits(SortOrder order, long word, boolean negativeZero) {
        if (order.isFloatingPoint()) {
            return word < 0 || (word == 0 && negativeZero) ? -word | ~magnitudeMask(order) : word;
        }
        return of(order, word);
    }

    private static long ofFloat(long bits, long magnitudeMask, long infinity) {
        long magnitude = bits & magnitudeMask;
        long sign = bits >> 63;
        return magnitude > infinity ? NAN : (magnitude ^ sign) - sign;
    }

    private static long magnitudeMask(SortOrder order) {
        return order == SortOrder.DOUBLE ? Long.MAX_VALUE : order == SortOrder.FLOAT ? Integer.MAX_VALUE : 0x7FFF;
    }

    private static long infinity(SortOrder order) {
        return order == SortOrder.DOUBLE ? 0x7FF0_0000_0000_0000L : order == SortOrder.FLOAT ? 0x7F80_0000 : 0x7C00;
    }
}
