package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stable order of some rows. It sorts by their {@link RowPrefixes}, then each group of ties by the next word
 * or key, so later keys cost only where they decide. No value moves. Beside the result it borrows 20 bytes a row while
 * it works, and for text the table of {@link RepeatedWords}.
 */
public final class RowSorter {
    /** The bytes a row that sorting borrows, the result included. */
    public static final int BYTES_PER_ROW = 24;

    private final KeyWords[] keys;
    private final int[] rows;
    private final long[] words;
    private final RadixSort radix;

    /** Null if no key is text. */
    private final @Nullable RepeatedWords repeated;

    private RowSorter(List<Key> keys, List<Vector> vectors, int[] rows, int size, Arena scratch) {
        this.keys = new KeyWords[keys.size()];
        boolean text = false;
        for (int i = 0; i < keys.size(); i++) {
            this.keys[i] = new KeyWords(keys.get(i), vectors.get(i), scratch);
            text |= !this.keys[i].isOneWord();
        }
        this.rows = rows;
        this.words = scratch.longs(size);
        this.radix = new RadixSort(words, rows, size, scratch);
        this.repeated = text ? new RepeatedWords(words, rows, radix.spareWords(), size, scratch) : null;
    }

    /** The order of {@code size} rows, given one vector for each key. Rows that stay together come back as ranges. */
    public static Selection order(List<Key> keys, List<Vector> vectors, int size, Arena arena) {
        if (keys.isEmpty() || size < 2) {
            return Selection.range(0, size);
        }
        Vector first = vectors.get(0);
        if (keys.size() == 1 && first.isDense() && first.values() instanceof Integers numbers) {
            Runs runs = numbers.runs();
            if (runs != null) {
                return orderRuns(keys, runs, size, arena);
            }
        }
        int[] rows = indexes(keys, vectors, size, arena);
        return asRangesIfLong(rows, size, arena);
    }

    /** The order of {@code size} rows, one by one. */
    public static int[] indexes(List<Key> keys, List<Vector> vectors, int size, Arena arena) {
        int[] rows = arena.ints(size);
        try (Arena scratch = arena.open()) {
            new RowSorter(keys, vectors, rows, size, scratch).sort(size, scratch.longs(Values.BATCH));
        }
        return rows;
    }

    private static Selection orderRuns(List<Key> keys, Runs runs, int size, Arena arena) {
        Integers values = new Integers(runs.count(), arena);
        for (int run = 0; run < runs.count(); run++) {
            values.appendRun(runs.value(run), 1);
        }
        int[] starts = indexes(keys, List.of(Vector.of(values, arena)), runs.count(), arena);
        int[] lengths = arena.ints(runs.count());
        for (int i = 0; i < runs.count(); i++) {
            lengths[i] = runs.end(starts[i]) - runs.start(starts[i]);
            starts[i] = runs.start(starts[i]);
        }
        return new Selection.Ranges(starts, lengths, runs.count(), size);
    }

    private static Selection asRangesIfLong(int[] rows, int size, Arena arena) {
        int limit = size / (2 * Selection.LONG_RANGE) + 1;
        int count = 1;
        for (int from = 1; from < size && count <= limit; from += Values.BATCH) {
            count += countBreaks(rows, from, Math.min(size, from + Values.BATCH));
        }
        if (count > limit) {
            return new Selection.Indexes(rows, 0, size);
        }
        int[] starts = arena.ints(count);
        int[] lengths = arena.ints(count);
        for (int range = 0, start = 0, end; start < size; start = end) {
            end = nextBreak(rows, start, size);
            starts[range] = rows[start];
            lengths[range++] = end - start;
        }
        arena.release(rows);
        return new Selection.Ranges(starts, lengths, count, size);
    }

    private static int countBreaks(int[] rows, int from, int to) {
        int breaks = 0;
        for (int i = from; i < to; i++) {
            breaks += rows[i] == rows[i - 1] + 1 ? 0 : 1;
        }
        return breaks;
    }

    private static int nextBreak(int[] rows, int start, int size) {
        int end = start + 1;
        while (end < size && rows[end] == rows[end - 1] + 1) {
            end++;
        }
        return end;
    }

    private void sort(int size, long[] batch) {
        RowPrefixes prefixes = new RowPrefixes(keys, size, batch);
        int rowBits = prefixes.rowBits();
        prefixes.write(words, batch);
        if (prefixes.tellApart() && !NearOrder.trySort(words, size, rowBits, radix.spareWords())) {
            radix.sort(0, size, rowBits);
        }
        for (int from = 0; from < size; from += Values.BATCH) {
            takeRows(from, Math.min(size, from + Values.BATCH), (1 << rowBits) - 1);
        }
        if (prefixes.wholeKeys() < keys.length) {
            for (int start = nextTie(0, size, rowBits), end; start < size; start = nextTie(end, size, rowBits)) {
                end = endOfTie(start, size, rowBits);
                sortByKey(start, end, prefixes.wholeKeys());
            }
        }
    }

    private void takeRows(int from, int to, int mask) {
        for (int i = from; i < to; i++) {
            rows[i] = (int) words[i] & mask;
        }
    }

    /** The first of two words that are equal above their lowest {@code rowBits}, or else {@code to}. */
    private int nextTie(int from, int to, int rowBits) {
        for (int i = from + 1; i < to; i++) {
            if ((words[i - 1] ^ words[i]) >>> rowBits == 0) {
                return i - 1;
            }
        }
        return to;
    }

    private int endOfTie(int start, int to, int rowBits) {
        long word = words[start];
        int end = start + 2;
        while (end < to && (words[end] ^ word) >>> rowBits == 0) {
            end++;
        }
        return end;
    }

    private void sortByKey(int from, int to, int key) {
        if (to - from < 2 || key == keys.length) {
            return;
        }
        if (!keys[key].hasNulls()) {
            sortByValue(from, to, key, 0);
        } else if (keys[key].nullsFirst()) {
            int middle = separateNulls(from, to, keys[key]);
            sortByKey(from, middle, key + 1);
            sortByValue(middle, to, key, 0);
        } else {
            int middle = separateNulls(from, to, keys[key]);
            sortByValue(from, middle, key, 0);
            sortByKey(middle, to, key + 1);
        }
    }

    /** Moves the nulls to their end of the range, keeping the order on both sides, and returns where the sides meet. */
    private int separateNulls(int from, int to, KeyWords key) {
        int[] later = radix.spareRows();
        int middle = from;
        int laterEnd = from;
        for (int i = from; i < to; i++) {
            int row = rows[i];
            int early = key.isNull(row) == key.nullsFirst() ? 1 : 0;
            rows[middle] = row;
            later[laterEnd] = row;
            middle += early;
            laterEnd += 1 - early;
        }
        System.arraycopy(later, from, rows, middle, to - middle);
        return middle;
    }

    /** Loops on a group of ties that is most of its range and recurses on the others, so the stack stays shallow. */
    private void sortByValue(int firstRow, int endRow, int key, int firstDepth) {
        KeyWords source = keys[key];
        boolean decidesAll = source.isOneWord() && key == keys.length - 1;
        int from = firstRow;
        int to = endRow;
        int depth = firstDepth;
        while (to - from > 1) {
            depth = source.skipCommonPrefix(rows, from, to, depth);
            if (depth == KeyWords.NOWHERE) {
                sortByKey(from, to, key + 1);
                return;
            }
            source.load(rows, from, to, depth, words, radix.spareRows());
            if (repeated == null || source.isOneWord() || !repeated.trySort(from, to)) {
                radix.sort(from, to);
            }
            if (decidesAll) {
                return;
            }
            int nextFrom = 0;
            int nextTo = 0;
            for (int start = nextTie(from, to, 0), end; start < to; start = nextTie(end, to, 0)) {
                long word = words[start];
                end = endOfTie(start, to, 0);
                if (!source.continues(word)) {
                    sortByKey(start, end, key + 1);
                } else if (end - start > (to - from) / 2) {
                    nextFrom = start;
                    nextTo = end;
                } else {
                    sortByValue(start, end, key, depth + BinaryWords.STEP);
                }
            }
            depth += BinaryWords.STEP;
            from = nextFrom;
            to = nextTo;
        }
    }
}
