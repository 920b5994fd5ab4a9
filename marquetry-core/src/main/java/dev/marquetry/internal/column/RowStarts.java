package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import org.jspecify.annotations.Nullable;

/**
 * Where each row of a vector starts among its entries and among its values. Both arrays end with the total, and either
 * is null where every row has exactly one. Where no entry is null they are the same array.
 */
@SuppressWarnings("ArrayRecordComponent") // Pooled arrays; never compared.
record RowStarts(int @Nullable [] entries, int @Nullable [] values) {
    /** Works the starts out from the levels. The loops have no branch on a level, as those follow no pattern. */
    static RowStarts of(Vector vector, Arena arena) {
        int rows = vector.rows();
        int count = vector.entries();
        int[] entries = count == rows ? null : arena.ints(rows + 1L);
        int[] values = vector.valueCount() == count ? entries : arena.ints(rows + 1L);
        int defined = vector.shape().maxDefinition();
        try (Arena scratch = arena.open()) {
            if (entries != null) {
                byte[] repetitions = vector.repetitions().levels(scratch);
                for (int from = 0, row = 0; from < count; from += Values.BATCH) {
                    row = findRows(repetitions, from, Math.min(count, from + Values.BATCH), entries, row);
                }
                entries[rows] = count;
            }
            if (values != null && values != entries) {
                byte[] definitions = vector.definitions().levels(scratch);
                int[] before = entries == null ? values : scratch.ints(count + 1L);
                before[0] = 0;
                for (int from = 0; from < count; from += Values.BATCH) {
                    countValues(definitions, from, Math.min(count, from + Values.BATCH), defined, before);
                }
                if (entries != null) {
                    lookUp(before, entries, rows + 1, values);
                }
            }
        }
        return new RowStarts(entries, values);
    }

    void release(Arena arena) {
        if (entries != null) {
            arena.release(entries);
        }
        if (values != null) {
            arena.release(values);
        }
    }

    /** Every entry is written as the next row's start, and is overwritten unless it is one. */
    private static int findRows(byte[] repetitions, int from, int to, int[] starts, int firstRow) {
        int row = firstRow;
        for (int entry = from; entry < to; entry++) {
            starts[row] = entry;
            row += (repetitions[entry] - 1) >>> 31;
        }
        return row;
    }

    private static void countValues(byte[] definitions, int from, int to, int defined, int[] before) {
        int count = before[from];
        for (int entry = from; entry < to; entry++) {
            count += (defined - 1 - definitions[entry]) >>> 31;
            before[entry + 1] = count;
        }
    }

    private static void lookUp(int[] table, int[] indexes, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = table[indexes[i]];
        }
    }
}
