package dev.marquetry.internal.order;

import java.util.Arrays;
import java.util.PriorityQueue;

/**
 * Short cuts for words that are almost in order, as those of time series are, and that all differ in the row that their
 * lowest bits hold. Each gives up early on other words, and leaves them as they were.
 */
final class NearOrder {
    /** Merging beats a radix sort only while words move at least this many at a time. */
    private static final int LEAST_STEP = 32;

    /** The steps that a merge may take before it is judged. */
    private static final int FREE_STEPS = 256;

    private static final int MOST_STRETCHES = 4096;

    private NearOrder() {}

    /** Sorts the words if their keys fall throughout, or rise in stretches that seldom overlap, and says whether it did. */
    static boolean trySort(long[] words, int size, int rowBits, long[] spare) {
        return tryReversing(words, size, rowBits) || tryMerging(words, size, spare);
    }

    /** Where words stop rising. */
    static int orderedUntil(long[] words, int from, int to) {
        int end = from + 1;
        while (end < to && words[end - 1] <= words[end]) {
            end++;
        }
        return end;
    }

    private static boolean tryReversing(long[] words, int size, int rowBits) {
        for (int i = 1; i < size; i++) {
            if (words[i - 1] >>> rowBits < words[i] >>> rowBits) {
                return false;
            }
        }
        // Once all are reversed, only the rows of equal keys still fall.
        reverse(words, 0, size);
        for (int start = 0, end = 1; end < size; start = end++) {
            while (end < size && words[end - 1] > words[end]) {
                end++;
            }
            reverse(words, start, end);
        }
        return true;
    }

    private static void reverse(long[] words, int from, int to) {
        for (int left = from, right = to - 1; left < right; left++, right--) {
            long word = words[left];
            words[left] = words[right];
            words[right] = word;
        }
    }

    private static boolean tryMerging(long[] words, int size, long[] spare) {
        PriorityQueue<Stretch> stretches = new PriorityQueue<>();
        for (int start = 0, end; start < size; start = end) {
            if (stretches.size() == MOST_STRETCHES || stretches.size() > LEAST_STEP + start / LEAST_STEP) {
                return false;
            }
            end = orderedUntil(words, start, size);
            stretches.add(new Stretch(words[start], start, end));
        }
        if (stretches.size() == 1) {
            return true;
        }
        for (int merged = 0, steps = 0; merged < size; steps++) {
            if (steps > FREE_STEPS + merged / LEAST_STEP) {
                return false;
            }
            Stretch least = stretches.remove();
            int end = stretches.isEmpty()
                    ? least.end
                    : ~Arrays.binarySearch(words, least.start, least.end, stretches.element().first);
            System.arraycopy(words, least.start, spare, merged, end - least.start);
            merged += end - least.start;
            if (end < least.end) {
                stretches.add(new Stretch(words[end], end, least.end));
            }
        }
        System.arraycopy(spare, 0, words, 0, size);
        return true;
    }

    /** Rising words that are still to be merged. */
    private record Stretch(long first, int start, int end) implements Comparable<Stretch> {
        @Override
        public int compareTo(Stretch other) {
            return Long.compare(first, other.first);
        }
    }
}
