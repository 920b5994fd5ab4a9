package dev.marquetry.internal.order;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stable most-significant-digit radix sort of signed words, each with its row. Every pass takes its digit from the
 * top of the range that its words really span, so narrow keys take one pass and shared prefixes none. It needs 12
 * bytes a row beside the words and rows themselves.
 */
final class RadixSort {
    /** Below this, counting costs more than inserting. */
    private static final int INSERTION_LIMIT = 20;

    /** The counters and the lines being written stay in cache. */
    private static final int DIGIT_BITS = 12;

    private final long[] words;
    private final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;
    private final Arena arena;
    private final List<int[]> countersByLevel = new ArrayList<>();

    RadixSort(long[] words, int[] rows, int size, Arena arena) {
        this.words = words;
        this.rows = rows;
        this.spareWords = arena.longs(size);
        this.spareRows = arena.ints(size);
        this.arena = arena;
    }

    /** Rows that the caller may overwrite between sorts. */
    int[] spareRows() {
        return spareRows;
    }

    /** Sorts a range. Unless {@code keepWords}, only the rows need end up in order. */
    void sort(int from, int to, boolean keepWords) {
        sort(from, to, keepWords, 0);
    }

    private void sort(int from, int to, boolean keepWords, int level) {
        if (to - from <= INSERTION_LIMIT) {
            insert(from, to);
            return;
        }
        int ordered = orderedUntil(from, to);
        if (ordered == to) {
            return;
        }
        long min = words[from];
        long max = words[ordered - 1];
        for (int i = ordered; i < to; i++) {
            long word = words[i];
            if (word < min) {
                min = word;
            }
            if (word > max) {
                max = word;
            }
        }
        int shift = Math.max(0, Bytes.bitWidth(max - min) - Math.min(DIGIT_BITS, Bytes.bitWidth(to - from)));
        int buckets = (int) ((max - min) >>> shift) + 1;
        int[] ends = counters(level);
        count(from, to, min, shift, ends, buckets);
        if (shift == 0 && !keepWords) {
            scatterRows(from, to, min, ends);
            return;
        }
        scatter(from, to, min, shift, ends);
        for (int bucket = 0, start = from; shift > 0 && bucket < buckets; start = ends[bucket++]) {
            if (ends[bucket] - start > 1) {
                sort(start, ends[bucket], keepWords, level + 1);
            }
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
    private void count(int from, int to, long min, int shift, int[] counters, int buckets) {
        Arrays.fill(counters, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            counters[(int) ((words[i] - min) >>> shift)]++;
        }
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = counters[bucket];
            counters[bucket] = start;
            start += count;
        }
    }

    private void scatter(int from, int to, long min, int shift, int[] positions) {
        for (int i = from; i < to; i++) {
            long word = words[i];
            int position = positions[(int) ((word - min) >>> shift)]++;
            spareWords[position] = word;
            spareRows[position] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void scatterRows(int from, int to, long min, int[] positions) {
        for (int i = from; i < to; i++) {
            spareRows[positions[(int) (words[i] - min)]++] = rows[i];
        }
        System.arraycopy(spareRows, from, rows, from, to - from);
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

    private int[] counters(int level) {
        if (level == countersByLevel.size()) {
            countersByLevel.add(arena.ints(1 << DIGIT_BITS));
        }
        return countersByLevel.get(level);
    }
}
