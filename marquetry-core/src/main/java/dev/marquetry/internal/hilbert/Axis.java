package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.NullRows;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.order.RowSorter;
import dev.marquetry.internal.order.SortedDictionary;
import dev.marquetry.internal.schema.SortOrder;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * One column's coordinate: the share of the sample that orders before a value. A frequent value lies in the middle of
 * its share, so that even two values spread over the whole axis. Nulls come last.
 */
final class Axis implements Serializable {
    private static final long serialVersionUID = 1;

    private final Quantiles quantiles;

    /** The coordinate of each of the quantiles' intervals, interleaved for the curve. */
    private final long[] coordinates;

    private final long nullCoordinate;

    Axis(int number, HilbertCurve curve, SortOrder order, Sample sample, Arena scratch) {
        Values values = sample.values(scratch);
        Vector vector = Vector.of(values, scratch);
        int size = values.size();
        Key key = Key.ascending(0, order);
        int[] sorted = RowSorter.indexes(List.of(key), List.of(vector), size, scratch);
        int rows = sample.rows();
        int stride = (rows + curve.side() - 1) / curve.side();
        int[] chosen = scratch.ints(curve.side());
        int[] ranks = scratch.ints(2L * curve.side() + 1);
        int count = 0;
        int previousEnd = 0;
        for (int start = 0, end = 1; start < size; start = end++) {
            while (end < size && key.compare(vector, sorted[start], vector, sorted[end]) == 0) {
                end++;
            }
            if (end / stride > start / stride) {
                ranks[2 * count] = (previousEnd + start) / 2;
                ranks[2 * count + 1] = (start + end) / 2;
                chosen[count++] = sorted[start];
                previousEnd = end;
            }
        }
        ranks[2 * count] = (previousEnd + size) / 2;
        this.quantiles = new Quantiles(order, values, new Selection.Indexes(chosen, 0, count));
        this.coordinates = new long[2 * count + 1];
        for (int i = 0; i < coordinates.length; i++) {
            coordinates[i] = coordinate(number, curve, ranks[i], rows);
        }
        this.nullCoordinate = coordinate(number, curve, (size + rows) / 2, rows);
    }

    private static long coordinate(int number, HilbertCurve curve, int rank, int rows) {
        return curve.interleave(number, Math.min(curve.side() - 1, rank * curve.side() / Math.max(1, rows)));
    }

    /** Reads the coordinates of a batch of rows. */
    interface Reader {
        void read(int from, int count, long[] target);
    }

    Reader reader(Vector vector, Arena arena) {
        Reader values = valueReader(vector.values(), arena);
        return (from, count, target) -> {
            int first = vector.valueStart(from);
            values.read(first, vector.valueStart(from + count) - first, target);
            NullRows.fill(vector, from, count, target, nullCoordinate);
        };
    }

    /** Where distinct values are cheap to find, only they are searched for. */
    private Reader valueReader(Values values, Arena arena) {
        if (!SortedDictionary.isCheap(values)) {
            return searcher(values, arena);
        }
        SortOrder any = values instanceof Integers ? SortOrder.SIGNED : SortOrder.BYTES;
        SortedDictionary dictionary =
                Objects.requireNonNull(SortedDictionary.of(values, any, Integer.MAX_VALUE, Long.MAX_VALUE, arena));
        int size = dictionary.entries().size();
        Reader entries = searcher(dictionary.entries(), arena);
        long[] table = arena.longs(size);
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < size; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, size - from);
            entries.read(from, count, batch);
            System.arraycopy(batch, 0, table, from, count);
        }
        return (from, count, target) -> {
            dictionary.readPlaces(from, count, target);
            for (int i = 0; i < count; i++) {
                target[i] = table[(int) target[i]];
            }
        };
    }

    private Reader searcher(Values values, Arena arena) {
        int[] intervals = arena.ints(Values.BATCH);
        return (from, count, target) -> {
            if (values instanceof Binaries binaries) {
                quantiles.find(binaries, from, count, target, intervals);
            } else {
                quantiles.find((Integers) values, from, count, target, intervals);
            }
            for (int i = 0; i < count; i++) {
                target[i] = coordinates[intervals[i]];
            }
        };
    }
}
