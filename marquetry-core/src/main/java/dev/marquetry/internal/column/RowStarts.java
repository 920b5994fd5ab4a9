package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

/**
 * Where each row of a vector starts among its entries and among its values, worked out from the levels. Both arrays end
 * with the total. {@code entries} is empty for a column that does not repeat.
 */
@SuppressWarnings("ArrayRecordComponent") // Pooled arrays; never compared.
record RowStarts(int[] entries, int[] values) {
    static RowStarts of(Vector vector, Arena arena) {
        boolean repeats = vector.shape().maxRepetition() > 0;
        int rows = vector.rows();
        int defined = vector.shape().maxDefinition();
        int[] entries = repeats ? arena.ints(rows + 1L) : new int[0];
        int[] values = arena.ints(rows + 1L);
        values[0] = 0;
        try (Arena scratch = arena.open()) {
            long[] definitions = scratch.longs(Values.BATCH);
            long[] repetitions = scratch.longs(Values.BATCH);
            int row = 0;
            int value = 0;
            for (int from = 0; from < vector.entries(); from += Values.BATCH) {
                int count = Math.min(Values.BATCH, vector.entries() - from);
                vector.definitions().read(from, count, definitions);
                if (!repeats) {
                    countValues(definitions, count, defined, values, from);
                    continue;
                }
                vector.repetitions().read(from, count, repetitions);
                for (int i = 0; i < count; i++) {
                    // Written for every entry and kept only by one that starts a row, so that no branch is needed.
                    entries[row] = from + i;
                    values[row] = value;
                    row += (int) ((repetitions[i] - 1) >>> 63);
                    value += isDefined(definitions[i], defined);
                }
            }
            if (repeats) {
                entries[rows] = vector.entries();
                values[rows] = value;
            }
        }
        return new RowStarts(entries, values);
    }

    private static void countValues(long[] definitions, int count, int defined, int[] values, int from) {
        int value = values[from];
        for (int i = 0; i < count; i++) {
            value += isDefined(definitions[i], defined);
            values[from + i + 1] = value;
        }
    }

    private static int isDefined(long definition, int defined) {
        return (int) ((defined - 1 - definition) >>> 63);
    }
}
