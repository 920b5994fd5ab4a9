package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/** Turns repetitive bytes that arrived without a dictionary into shared codes, which are far cheaper to move. */
public final class Recoding {
    private static final int MAX_ENTRIES = 16 * 1024;
    private static final int MAX_BYTES = 1 << 20;

    private Recoding() {}

    /** Recodes a vector's values in place, if they are few and the dictionary has room. */
    public static void tryCodes(Vector vector, @Nullable SharedDictionary dictionary, Arena arena) {
        int maxEntries = Math.min(MAX_ENTRIES, vector.valueCount() / 2);
        if (dictionary == null
                || dictionary.isFull()
                || maxEntries == 0
                || !(vector.values() instanceof Binaries values)
                || DistinctEstimate.of(values, arena) > maxEntries) {
            return;
        }
        try (Arena scratch = arena.open()) {
            SortedDictionary own = SortedDictionary.of(values, SortOrder.BYTES, maxEntries, MAX_BYTES, scratch);
            long[] shared = own == null ? null : dictionary.merge((Binaries) own.entries(), scratch);
            if (own == null || shared == null) {
                return;
            }
            Integers codes = new Integers(values.size(), arena);
            long[] batch = scratch.longs(Values.BATCH);
            for (int from = 0; from < values.size(); from += Values.BATCH) {
                int count = Math.min(Values.BATCH, values.size() - from);
                own.readPlaces(from, count, batch);
                for (int i = 0; i < count; i++) {
                    batch[i] = shared[(int) batch[i]];
                }
                codes.append(batch, count);
            }
            vector.replaceValues(new Coded(codes, dictionary));
        }
    }
}
