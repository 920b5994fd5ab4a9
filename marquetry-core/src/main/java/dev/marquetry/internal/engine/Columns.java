package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.column.WideNumbers;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.engine.run.SliceReader;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Estimate;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The columns that move through the engine: their shapes, shared dictionaries and expected bytes a row. */
final class Columns implements AutoCloseable {
    /** The dictionaries of bytes together take at most this part of the budget, and those of numbers the next. */
    private static final int DICTIONARY_PART = 10;

    private static final int NUMBER_DICTIONARY_PART = 40;

    /** Groups are kept near this size, so that a tape that is still being written is small. */
    private static final int GROUP_BYTES = 4 << 20;

    /** Enough groups for the columns of a single block to keep threads busy. */
    private static final int GROUPS_PER_THREAD = 4;

    private final Shape[] shapes;
    private final @Nullable SharedDictionary[] dictionaries;
    private final double[] entriesPerRow;
    private final double[] bytesPerRow;
    private final int sourceCount;
    private final int[] keyInputs;
    private final int[] leading;
    private final int[] following;
    private final int[] outputs;

    Columns(Estimate source, Plan plan, Budget budget) {
        sourceCount = source.schema().columns().size();
        int count = sourceCount + plan.derived().size();
        shapes = new Shape[count];
        dictionaries = new SharedDictionary[count];
        entriesPerRow = new double[count];
        bytesPerRow = new double[count];
        weigh(source);
        BitSet derivedFrom = new BitSet();
        for (int column = 0; column < count; column++) {
            if (column < sourceCount) {
                shapes[column] = Shape.of(source.schema().column(column));
            } else {
                DerivedColumn derived = plan.derived().get(column - sourceCount);
                derived.inputs().forEach(derivedFrom::set);
                shapes[column] = derived.shape();
                entriesPerRow[column] = 1;
                bytesPerRow[column] = derived.shape().width();
            }
        }
        addDictionaries(source.schema(), derivedFrom, budget);
        BitSet written = new BitSet();
        plan.outputs().forEach(output -> written.set(output.column()));
        BitSet inputs = (BitSet) derivedFrom.clone();
        BitSet keys = (BitSet) derivedFrom.clone();
        keys.and(written);
        for (Key key : plan.keys()) {
            keys.set(key.column());
            inputs.set(key.column());
        }
        keyInputs = toArray(inputs.get(0, sourceCount));
        leading = toArray(keys);
        outputs = toArray(written);
        written.andNot(keys);
        following = toArray(written);
    }

    /** Derived columns and their inputs are coded only as listed bytes, as those are all the codes that deriving knows. */
    private void addDictionaries(Schema schema, BitSet derivedFrom, Budget budget) {
        AtomicLong forBytes = new AtomicLong(budget.limit() / DICTIONARY_PART);
        AtomicLong forNumbers = new AtomicLong(budget.limit() / NUMBER_DICTIONARY_PART);
        for (int column = 0; column < shapes.length; column++) {
            Shape shape = shapes[column];
            boolean codesNumbers = column < sourceCount && !derivedFrom.get(column);
            if (shape.binary()) {
                SharedDictionary computed = codesNumbers ? WideNumbers.of(schema.column(column)) : null;
                dictionaries[column] =
                        computed != null ? computed : SharedDictionary.ofBytes(shape.width(), forBytes, budget);
            } else if (codesNumbers) {
                dictionaries[column] = SharedDictionary.ofNumbers(forNumbers, budget);
            }
        }
    }

    /** Expects the source columns to be like those of some rows from now on. Call it between loops. */
    void weigh(Estimate like) {
        double rows = Math.max(1, like.rows());
        for (int column = 0; column < sourceCount; column++) {
            ColumnWeight weight = like.weight(column);
            entriesPerRow[column] = Math.max(1, weight.entries() / rows);
            bytesPerRow[column] = Math.max(0.25, weight.decodedBytes() / rows);
        }
    }

    int count() {
        return shapes.length;
    }

    int sourceCount() {
        return sourceCount;
    }

    Shape shape(int column) {
        return shapes[column];
    }

    @Nullable
    SharedDictionary dictionary(int column) {
        return dictionaries[column];
    }

    /** Whether a column's codes stand for listed bytes, which stay short all the way to a dictionary page. */
    boolean mayListBytes(int column) {
        SharedDictionary dictionary = dictionaries[column];
        return shapes[column].binary() && dictionary != null && !dictionary.isComputed();
    }

    double entriesPerRow(int column) {
        return entriesPerRow[column];
    }

    double bytesPerRow(int column) {
        return bytesPerRow[column];
    }

    double bytesPerRow(int[] columns) {
        return ColumnGroups.weigh(columns, bytesPerRow);
    }

    /** The source columns that must be read before a block can be ordered. */
    int[] keyInputs() {
        return keyInputs;
    }

    int[] outputs() {
        return outputs;
    }

    /** Groups for blocks of some rows: the keys and what was read with them, then the rest. */
    ColumnGroups storedGroups(long rows, int threads) {
        return ColumnGroups.of(leading, following, bytesPerRow, groupWeight(rows, threads));
    }

    /** Like {@link #storedGroups}, with every other column on its own. */
    ColumnGroups singleGroups() {
        return ColumnGroups.of(leading, following, bytesPerRow, 0);
    }

    /** Groups of just the output's columns, from group 1 on. */
    ColumnGroups outputGroups(long rows, int threads) {
        return ColumnGroups.of(new int[0], outputs, bytesPerRow, groupWeight(rows, threads));
    }

    /** An empty vector, sized for some rows. */
    Vector newVector(int column, int rows, Arena arena) {
        double entries = shapes[column].maxRepetition() == 0 ? rows : rows * entriesPerRow[column] * 1.02;
        return new Vector(shapes[column], (int) Math.min(Arena.MAX_LENGTH, entries), arena)
                .expectBytes((long) (rows * bytesPerRow[column] * 1.02));
    }

    SliceReader reader(int column, Arena arena) {
        return new SliceReader(column, shapes[column], dictionaries[column], arena);
    }

    Vector join(int column, List<Slice> slices, Arena arena) {
        try (SliceReader reader = reader(column, arena)) {
            return reader.join(slices, arena);
        }
    }

    @Override
    public void close() {
        for (SharedDictionary dictionary : dictionaries) {
            if (dictionary != null) {
                dictionary.close();
            }
        }
    }

    private double groupWeight(long rows, int threads) {
        return Math.min((double) GROUP_BYTES / rows, bytesPerRow(outputs) / GROUPS_PER_THREAD / threads);
    }

    private static int[] toArray(BitSet columns) {
        int[] array = new int[columns.cardinality()];
        for (int i = 0, column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            array[i++] = column;
        }
        return array;
    }
}
