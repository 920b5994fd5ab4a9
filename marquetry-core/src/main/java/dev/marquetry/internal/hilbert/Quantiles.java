package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.schema.SortOrder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Distinct ascending boundaries, which cut all values into intervals: interval {@code 2i + 1} is boundary i itself,
 * and interval {@code 2i} is what lies just below it.
 */
final class Quantiles implements Serializable {
    private static final long serialVersionUID = 1;

    private final SortOrder order;
    private final Values boundaries;

    /** The bytes that all boundaries start with, which words leave out. */
    private final int prefix;

    private final WordSearch search;

    /** For each word, where the boundaries that share it end. */
    private final int[] tieEnds;

    Quantiles(SortOrder order, Values sample, Selection chosen) {
        // A bounded part of a bounded sample, which lives as long as this object and is left to the collector.
        Arena own = new Budget(Long.MAX_VALUE).open();
        int size = chosen.size();
        this.order = order;
        this.boundaries = sample.select(chosen, own);
        this.prefix = boundaries instanceof Binaries text && order == SortOrder.BYTES ? commonPrefix(text) : 0;
        long[] words = new long[size];
        this.tieEnds = new int[size];
        for (int i = size - 1; i >= 0; i--) {
            words[i] = boundaries instanceof Binaries binaries
                    ? BinaryWords.of(order, binaries, i, prefix)
                    : NumberWords.of(order, ((Integers) boundaries).get(i));
            tieEnds[i] = i + 1 < size && words[i] == words[i + 1] ? tieEnds[i + 1] : i + 1;
        }
        this.search = new WordSearch(words);
    }

    /** Finds the intervals of a batch of numbers. {@code batch} is scratch space. */
    void find(Integers values, int from, int count, long[] batch, int[] intervals) {
        values.read(from, count, batch);
        NumberWords.convert(order, batch, 0, count);
        search.countBelow(batch, count, intervals);
        int last = 2 * tieEnds.length;
        for (int i = 0; i < count; i++) {
            int below = intervals[i];
            long difference = search.word(below) ^ batch[i];
            intervals[i] = Math.min(last, 2 * below + 1 - (int) ((difference | -difference) >>> 63));
        }
    }

    /** Finds the intervals of a batch of binary values: by one word, and by whole values only where that ties. */
    void find(Binaries values, int from, int count, long[] batch, int[] intervals) {
        for (int i = 0; i < count; i++) {
            batch[i] = wordOf(values, from + i);
        }
        search.countBelow(batch, count, intervals);
        for (int i = 0; i < count; i++) {
            int below = intervals[i];
            boolean ties = below < tieEnds.length && search.word(below) == batch[i];
            intervals[i] = ties ? breakTie(values, from + i, below, tieEnds[below]) : 2 * below;
        }
    }

    private long wordOf(Binaries values, int index) {
        if (prefix > 0) {
            Binaries text = (Binaries) boundaries;
            int offset = values.offset(index);
            int side = Arrays.compareUnsigned(
                    values.data(),
                    offset,
                    offset + Math.min(prefix, values.length(index)),
                    text.data(),
                    text.offset(0),
                    text.offset(0) + prefix);
            if (side != 0) {
                return side < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            }
        }
        return BinaryWords.of(order, values, index, prefix);
    }

    private int breakTie(Binaries values, int index, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int side = BinaryWords.compare(order, values, index, (Binaries) boundaries, middle);
            if (side == 0) {
                return 2 * middle + 1;
            }
            if (side < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return 2 * low;
    }

    private static int commonPrefix(Binaries sorted) {
        int last = sorted.size() - 1;
        return last < 1
                ? 0
                : Arrays.mismatch(
                        sorted.data(),
                        sorted.offset(0),
                        sorted.start(1),
                        sorted.data(),
                        sorted.offset(last),
                        sorted.start(last + 1));
    }

    private Object writeReplace() {
        Vector vector = Vector.of(boundaries, new Budget(Long.MAX_VALUE).open());
        List<Scalar> values = new ArrayList<>();
        for (int i = 0; i < boundaries.size(); i++) {
            values.add(Scalar.ofValue(vector, i));
        }
        return new Sent(order, vector.shape(), values);
    }

    private record Sent(SortOrder order, Shape shape, List<Scalar> boundaries) implements Serializable {
        private Object readResolve() {
            Vector vector = new Vector(shape, boundaries.size(), new Budget(Long.MAX_VALUE).open());
            boundaries.forEach(value -> Scalar.appendRows(value, 1, vector));
            return new Quantiles(order, vector.values(), Selection.range(0, boundaries.size()));
        }
    }
}
