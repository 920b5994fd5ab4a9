package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * A stable radix sort of signed words, each with its row. It sorts by up to two digits from the top of the range that
 * the words really span, the lower digit first, and then does the same for each group that is still out of order. So
 * narrow keys take one pass and shared prefixes none. It needs 12 bytes a row beside the words and rows themselves.
 */
final class RadixSort {
    /** Below this, counting costs more than inserting. */
    private static final int INSERTION_LIMIT = 24;

    /** The counters and the lines being written stay in cache. */
    private static final int DIGIT_BITS = 12;

    /** With this many bits beyond those that count the words, few words still tie. */
    private static final int SPARE_BITS = 3;

    private final long[] words;
    private final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;
    private final int[] counters;

    RadixSort(long[] words, int[] rows, int size, Arena arena) {
        this.words = words;
        this.rows = rows;
        this.spareWords = arena.longs(size);
        this.spareRows = arena.ints(size);
        this.counters = arena.ints(1 << DIGIT_BITS);
    }

    /** Rows that the caller may overwrite between sorts. */
    int[] spareRows() {
        return spareRows;
    }

    /** Sorts a range. Unless {@code keepWords}, only the rows need end up in order. */
    void sort(int from, int to, boolean keepWords) {

        if (to - from <= INSERTION_LIMIT) {
            insert(from, to);
            return;
        }
        int ordered = orderedUntil(from, to);
        if (ordered == to) {
            return;
        }
        Extent extent = new Extent(words[from], words[ordered - 1]).including(words, ordered, to);
        long min = extent.min();
        int rangeBits = Bytes.bitWidth(extent.max() - min);
        int digitBits = Math.min(DIGIT_BITS, Bytes.bitWidth(to - from));
        if (rangeBits <= digitBits) {
            sortByOneDigit(from, to, min, rangeBits, keepWords);
            return;
        }
        int bits = Math.min(Math.min(rangeBits, 2 * digitBits), Bytes.bitWidth(to - from) + SPARE_BITS);
        int shift = rangeBits - bits;
        int lowBits = bits / 2;
        count(words, from, to, min, shift, lowBits);
        scatter(words, rows, from, to, min, shift, lowBits, spareWords, spareRows);
        count(spareWords, from, to, min, shift + lowBits, bits - lowBits);
        scatter(spareWords, spareRows, from, to, min, shift + lowBits, bits - lowBits, words, rows);
        if (shift > 0) {
            settle(from, to, min, shift, keepWords);
        }
    }

    private void sortByOneDigit(int from, int to, long min, int bits, boolean keepWords) {
        count(words, from, to, min, 0, bits);
        if (keepWords) {
            scatter(words, rows, from, to, min, 0, bits, spareWords, spareRows);
            System.arraycopy(spareWords, from, words, from, to - from);
        } else {
            scatterRows(from, to, min);
        }
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    /** Sorts each group of words that agree above {@code shift}. Only a word below its neighbour shows one to need it. */
    private void settle(int from, int to, long min, int shift, boolean keepWords) {
        for (int next = orderedUntil(from, to); next < to; ) {
            long top = (words[next] - min) >>> shift;
            int start = next - 1;
            int end = next + 1;
            while (start > from && (words[start - 1] - min) >>> shift == top) {
                start--;
            }
            while (end < to && (words[end] - min) >>> shift == top) {
                end++;
            }
            sort(start, end, keepWords);
            next = end == to ? to : orderedUntil(end, to);
        }
    }

    private int orderedUntil(int from, int to) {
        int end = from + 1;
        while (end < to && words[end - 1] <= words[end]) {
            end++;
        }
        return end;
    }

    /** Leaves each bucket's first position in its counter. */
    private void count(long[] source, int from, int to, long min, int shift, int bits) {
        int[] counts = counters;
        int mask = (1 << bits) - 1;
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            counts[(int) ((source[i] - min) >>> shift) & mask]++;
        }
        for (int bucket = 0, start = from; bucket <= mask; bucket++) {
            int count = counts[bucket];
            counts[bucket] = start;
            start += count;
        }
    }

    private void scatter(
            long[] source,
            int[] sourceRows,
            int from,
            int to,
            long min,
            int shift,
            int bits,
            long[] target,
            int[] targetRows) {
        int[] positions = counters;
        int mask = (1 << bits) - 1;
        for (int i = from; i < to; i++) {
            long word = source[i];
            int position = positions[(int) ((word - min) >>> shift) & mask]++;
            target[position] = word;
            targetRows[position] = sourceRows[i];
        }
    }

    private void scatterRows(int from, int to, long min) {
        for (int i = from; i < to; i++) {
            spareRows[counters[(int) (words[i] - min)]++] = rows[i];
        }
    }

    private void insert(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int position = i;
            for (; position > from && words[position - 1] > word; position--) {
                words[position] = words[position - 1];
                rows[position] = rows[position - 1];
            }
            words[position] = word;
            rows[position] = row;
        }
    }
}
