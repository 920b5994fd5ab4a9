package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Values;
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

    /** Some bits of a word's distance from {@code min}. */
    private record Digit(long min, int shift, int bits) {}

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

    /** Likewise, words. */
    long[] spareWords() {
        return spareWords;
    }

    /** Sorts a range of words with their rows. */
    void sort(int from, int to) {
        sort(from, to, 0);
    }

    /**
     * Sorts words whose lowest {@code rowBits} hold rows that already rise, so that those bits need no pass and the
     * array of rows does not move. With none, it does.
     */
    void sort(int from, int to, int rowBits) {
        if (to - from <= INSERTION_LIMIT) {
            insert(from, to);
            return;
        }
        int ordered = NearOrder.orderedUntil(words, from, to);
        if (ordered == to) {
            return;
        }
        Extent extent = new Extent(words[from], words[ordered - 1]).including(words, ordered, to);
        long min = extent.min() & ~Bytes.mask(rowBits);
        int rangeBits = Bytes.bitWidth(extent.max() - min) - rowBits;
        int digitBits = Math.min(DIGIT_BITS, Bytes.bitWidth(to - from));
        boolean movesRows = rowBits == 0;
        if (rangeBits <= digitBits) {
            pass(from, to, new Digit(min, rowBits, rangeBits), movesRows, false);
            System.arraycopy(spareWords, from, words, from, to - from);
            System.arraycopy(spareRows, from, rows, from, movesRows ? to - from : 0);
            return;
        }
        int bits = Math.min(Math.min(rangeBits, 2 * digitBits), Bytes.bitWidth(to - from) + SPARE_BITS);
        int shift = rowBits + rangeBits - bits;
        pass(from, to, new Digit(min, shift, bits / 2), movesRows, false);
        pass(from, to, new Digit(min, shift + bits / 2, bits - bits / 2), movesRows, true);
        if (shift > rowBits) {
            settle(from, to, min, shift, rowBits);
        }
    }

    /** Sorts each group of words that agree above {@code shift}. Only a word below its neighbour shows one to need it. */
    private void settle(int from, int to, long min, int shift, int rowBits) {
        for (int next = NearOrder.orderedUntil(words, from, to); next < to; ) {
            long top = (words[next] - min) >>> shift;
            int start = next - 1;
            int end = next + 1;
            while (start > from && (words[start - 1] - min) >>> shift == top) {
                start--;
            }
            while (end < to && (words[end] - min) >>> shift == top) {
                end++;
            }
            sort(start, end, rowBits);
            next = end == to ? to : NearOrder.orderedUntil(words, end, to);
        }
    }

    /** Orders a range by one digit, into the spare arrays or {@code back} out of them. */
    private void pass(int from, int to, Digit digit, boolean movesRows, boolean back) {
        long[] source = back ? spareWords : words;
        long[] target = back ? words : spareWords;
        Arrays.fill(counters, 0, 1 << digit.bits, 0);
        for (int start = from; start < to; start += Values.BATCH) {
            count(source, start, Math.min(to, start + Values.BATCH), digit);
        }
        placeBuckets(1 << digit.bits, from);
        for (int start = from; start < to; start += Values.BATCH) {
            int end = Math.min(to, start + Values.BATCH);
            if (movesRows) {
                scatter(source, back ? spareRows : rows, start, end, digit, target, back ? rows : spareRows);
            } else {
                scatter(source, start, end, digit, target);
            }
        }
    }

    private void count(long[] source, int from, int to, Digit digit) {
        int[] counts = counters;
        long min = digit.min;
        int shift = digit.shift;
        int mask = (1 << digit.bits) - 1;
        for (int i = from; i < to; i++) {
            counts[(int) ((source[i] - min) >>> shift) & mask]++;
        }
    }

    /** Turns each bucket's count into its first position. */
    private void placeBuckets(int buckets, int from) {
        int[] counts = counters;
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = counts[bucket];
            counts[bucket] = start;
            start += count;
        }
    }

    private void scatter(long[] source, int from, int to, Digit digit, long[] target) {
        int[] positions = counters;
        long min = digit.min;
        int shift = digit.shift;
        int mask = (1 << digit.bits) - 1;
        for (int i = from; i < to; i++) {
            long word = source[i];
            target[positions[(int) ((word - min) >>> shift) & mask]++] = word;
        }
    }

    private void scatter(
            long[] source, int[] sourceRows, int from, int to, Digit digit, long[] target, int[] targetRows) {
        int[] positions = counters;
        long min = digit.min;
        int shift = digit.shift;
        int mask = (1 << digit.bits) - 1;
        for (int i = from; i < to; i++) {
            long word = source[i];
            int position = positions[(int) ((word - min) >>> shift) & mask]++;
            target[position] = word;
            targetRows[position] = sourceRows[i];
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
