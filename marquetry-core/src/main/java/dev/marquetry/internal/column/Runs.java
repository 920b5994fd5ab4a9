package dev.marquetry.internal.column;

import java.util.Arrays;

/** Integers as runs of equal values. Few enough that their arrays live outside the budget. */
public final class Runs {
    /** Past this many runs, integers are packed. */
    public static final int LIMIT = 256;

    private int[] ends = new int[4];
    private long[] values = new long[4];
    private int count;

    Runs() {}

    public int count() {
        return count;
    }

    public long value(int run) {
        return values[run];
    }

    public int start(int run) {
        return run == 0 ? 0 : ends[run - 1];
    }

    public int end(int run) {
        return ends[run];
    }

    /** The run that holds the value at {@code index}. */
    public int find(int index) {
        int found = Arrays.binarySearch(ends, 0, count, index);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Adds a run, unless that would pass the limit. */
    boolean add(long value, int length) {
        if (count > 0 && values[count - 1] == value) {
            ends[count - 1] += length;
            return true;
        }
        if (count == LIMIT) {
            return false;
        }
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 4 * count);
            values = Arrays.copyOf(values, 4 * count);
        }
        ends[count] = start(count) + length;
        values[count++] = value;
        return true;
    }

    /** Adds all of a batch, or none of it if that would pass the limit. */
    boolean add(long[] batch, int length) {
        // Short runs give up early: they would reach the limit soon, and have to be expanded after all.
        if (exceeds(batch, length, Math.min(LIMIT - count, length >= 64 ? length / 8 : length))) {
            return false;
        }
        for (int start = 0, end = 1; start < length; start = end++) {
            while (end < length && batch[end] == batch[start]) {
                end++;
            }
            add(batch[start], end - start);
        }
        return true;
    }

    private static boolean exceeds(long[] batch, int length, int most) {
        int runs = 1;
        for (int i = 1; i < length && runs <= most; i++) {
            long change = batch[i] ^ batch[i - 1];
            runs += (int) ((change | -change) >>> 63);
        }
        return runs > most;
    }
}
