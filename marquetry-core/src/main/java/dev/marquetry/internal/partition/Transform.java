package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * How a column's values become those of its folders.
 *
 * @param steps applied in turn; the earlier ones should be cheap, since they may run on every row
 * @param spelling the text of what the last step gives
 */
record Transform(List<Step> steps, Function<Scalar, String> spelling) {
    /** Maps numbers or bytes, never codes, to as many new values. */
    interface Step {
        Values apply(Values values, Arena arena);
    }

    /** A number that is computed from bytes. */
    interface BytesFunction {
        long apply(byte[] data, int offset, int length);
    }

    static Step ofNumbers(LongUnaryOperator function) {
        return (values, arena) -> map(values.size(), arena, (from, count, batch) -> {
            ((Integers) values).read(from, count, batch);
            for (int i = 0; i < count; i++) {
                batch[i] = function.applyAsLong(batch[i]);
            }
        });
    }

    static Step ofBytes(BytesFunction function) {
        return (values, arena) -> map(values.size(), arena, (from, count, batch) -> {
            Binaries binaries = (Binaries) values;
            for (int i = 0; i < count; i++) {
                batch[i] = function.apply(binaries.data(), binaries.offset(from + i), binaries.length(from + i));
            }
        });
    }

    static long bits(Scalar value) {
        return ((Scalar.Word) value).bits();
    }

    static Failure wrongType(String function, Column column, String wanted) {
        return Failure.usage(function + " takes " + wanted + ", but column " + ColumnNames.quote(column.path()) + " is "
                + column.element().describe() + "; choose another column or transform");
    }

    private interface Batches {
        void read(int from, int count, long[] batch);
    }

    private static Integers map(int size, Arena arena, Batches batches) {
        Integers results = new Integers(size, arena);
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < size; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, size - from);
            batches.read(from, count, batch);
            results.append(batch, count);
        }
        return results;
    }
}
