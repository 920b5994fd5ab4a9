package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.NullRows;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.SortedDictionary;
import dev.marquetry.internal.schema.SortOrder;
import java.util.List;

/**
 * A small number for each row of a block, equal exactly where a transform gives equal values. The label of a value is
 * its index in {@link #distinct}; null's comes after those. Every label has a row.
 */
final class Labels {
    private final Vector vector;
    private final SortedDictionary dictionary;
    private final Values distinct;

    /** The label at each place of the dictionary, then null's. */
    private final int[] table;

    private final int places;

    /** Steps run on every row only until distinct values are cheap to find, and from there on only on those. */
    Labels(Vector vector, List<Transform.Step> steps, Arena arena) {
        Values values = vector.values();
        int step = 0;
        while (step < steps.size() && !SortedDictionary.isCheap(values)) {
            values = steps.get(step++).apply(values, arena);
        }
        this.vector = vector;
        this.dictionary = dictionaryOf(values, arena);
        this.places = dictionary.entries().size();
        this.table = arena.ints(places + 1L);
        if (step == steps.size()) {
            this.distinct = dictionary.entries();
            for (int place = 0; place < places; place++) {
                table[place] = place;
            }
        } else {
            Values results = steps.get(step).apply(dictionary.entries(), arena);
            Labels merged = new Labels(Vector.of(results, arena), steps.subList(step + 1, steps.size()), arena);
            this.distinct = merged.distinct;
            long[] batch = arena.longs(Values.BATCH);
            for (int from = 0; from < places; from += Values.BATCH) {
                int count = Math.min(Values.BATCH, places - from);
                merged.read(from, count, batch);
                for (int i = 0; i < count; i++) {
                    table[from + i] = (int) batch[i];
                }
            }
        }
        table[places] = distinct.size();
    }

    /** Labels the pairs of two labels. A distinct value is {@code left * right.count() + right}. */
    static Labels ofPairs(Labels left, Labels right, Arena arena) {
        int rows = left.vector.rows();
        long stride = right.count();
        Integers pairs = new Integers(rows, arena);
        pairs.admit(0, left.count() * stride - 1);
        long[] batch = arena.longs(Values.BATCH);
        long[] other = arena.longs(Values.BATCH);
        for (int from = 0; from < rows; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, rows - from);
            left.read(from, count, batch);
            right.read(from, count, other);
            for (int i = 0; i < count; i++) {
                batch[i] = batch[i] * stride + other[i];
            }
            pairs.appendAdmitted(batch, count);
        }
        return new Labels(Vector.of(pairs, arena), List.of(), arena);
    }

    Values distinct() {
        return distinct;
    }

    int count() {
        return distinct.size() + (vector.isDense() ? 0 : 1);
    }

    /** Gives each row the number at its label, in {@code target}. The labels cannot be read afterwards. */
    Integers replaceWith(int[] numbers, Arena target, Arena scratch) {
        int rows = vector.rows();
        Integers result = new Integers(rows, target);
        for (int place = vector.isDense() ? places - 1 : places; place >= 0; place--) {
            table[place] = numbers[table[place]];
            result.admit(table[place], table[place]);
        }
        long[] batch = scratch.longs(Values.BATCH);
        for (int from = 0; from < rows; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, rows - from);
            read(from, count, batch);
            result.appendAdmitted(batch, count);
        }
        return result;
    }

    private void read(int from, int count, long[] target) {
        int first = vector.valueStart(from);
        dictionary.readPlaces(first, vector.valueStart(from + count) - first, target);
        NullRows.fill(vector, from, count, target, places);
        int[] labels = table;
        for (int i = 0; i < count; i++) {
            target[i] = labels[(int) target[i]];
        }
    }

    /** Tells values apart by their bits, whatever their type. */
    private static SortedDictionary dictionaryOf(Values values, Arena arena) {
        SortOrder order = values instanceof Integers ? SortOrder.SIGNED : SortOrder.BYTES;
        return SortedDictionary.of(values, order, arena);
    }
}
