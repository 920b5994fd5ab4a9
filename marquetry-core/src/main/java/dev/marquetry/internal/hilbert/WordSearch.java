package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * Searches ascending words for a batch of others. A table over equal parts of their range gives each search a start,
 * and as many halving steps follow as the fullest part needs: one or two for even data, all of them for the most skewed.
 */
final class WordSearch {
    private static final int PART_BITS = 13;

    /** The words, then the greatest word as far as any step can reach. */
    private final long[] words;

    private final long first;
    private final long last;
    private final int shift;
    private final char[] starts = new char[1 << PART_BITS];
    private final int firstStep;

    WordSearch(long[] ascending) {
        int size = ascending.length;
        this.first = size == 0 ? 0 : ascending[0];
        this.last = size == 0 ? 0 : ascending[size - 1];
        this.shift = Math.max(0, Bytes.bitWidth(last - first) - PART_BITS);
        int fullest = 0;
        for (int part = 0, next = 0; part < starts.length; part++) {
            starts[part] = (char) next;
            while (next < size && partOf(ascending[next]) == part) {
                next++;
            }
            fullest = Math.max(fullest, next - starts[part]);
        }
        this.firstStep = Integer.highestOneBit(fullest);
        this.words = Arrays.copyOf(ascending, size + firstStep + 1);
        Arrays.fill(words, size, words.length, Long.MAX_VALUE);
    }

    /** The word at an index; just past the last, the greatest word. */
    long word(int index) {
        return words[index];
    }

    /** Counts the words below each of a batch. Each step is taken for the whole batch, so no load waits for another. */
    void countBelow(long[] batch, int count, int[] below) {
        for (int i = 0; i < count; i++) {
            below[i] = starts[partOf(batch[i])];
        }
        for (int step = firstStep; step > 0; step /= 2) {
            advance(step, batch, count, below);
        }
    }

    private int partOf(long word) {
        return (int) ((Math.max(first, Math.min(last, word)) - first) >>> shift);
    }

    private void advance(int step, long[] batch, int count, int[] below) {
        long[] known = words;
        for (int i = 0; i < count; i++) {
            long word = known[below[i] + step - 1];
            long difference = word - batch[i];
            // The sign of the difference, mended for overflow: a branch here would be wrong half of the time.
            long less = (difference ^ ((word ^ batch[i]) & (difference ^ word))) >> 63;
            below[i] += step & (int) less;
        }
    }
}
