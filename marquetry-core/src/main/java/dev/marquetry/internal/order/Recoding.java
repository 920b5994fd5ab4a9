package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import org.jspecify.annotations.Nullable;

/** Turns bytes that arrived without a dictionary into shared codes, which are far cheaper to move. */
public final class Recoding {

    private Recoding() {}

    /** Recodes a vector's values in place, if their codes can be computed, or they are few and there is room. */
    public static void tryCodes(Vector vector, @Nullable SharedDictionary dictionary, Arena arena) {
        int maxEntries = Math.min(SharedDictionary.MAX_ENTRIES / 4, vector.valueCount() / 2);
        if (dictionary == null
                || dictionary.isFull()
                || vector.valueCount() == 0
                || !(vector.values() instanceof Binaries values)
                || (!dictionary.isComputed() && (maxEntries == 0 || DistinctEstimate.of(values, arena) > maxEntries))) {
            return;
        }
        try (Arena scratch = arena.open()) {
            long[] shared = dictionary.merge(values, scratch);
            if (shared != null) {
                Integers codes = new Integers(values.size(), arena);
                codes.append(shared, values.size());
                vector.replaceValues(new Coded(codes, dictionary));
            }
        }
    }
}
