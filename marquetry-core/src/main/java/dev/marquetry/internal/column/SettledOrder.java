package dev.marquetry.internal.column;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rank of each entry of a shared dictionary, kept so that every block and chunk need not sort its own share of the
 * entries again. It is worked out only once the dictionary has stood still while as many values were sorted as it has
 * entries, so one that keeps growing costs nothing. Its array is within what the dictionary charges for an entry.
 */
final class SettledOrder {
    private int[] ranks = {};
    private int lastSize;
    private long usesSinceGrowth;

    /** Counts values that are about to be sorted, and returns the ranks if they cover the entries. */
    synchronized int @Nullable [] ranks(Binaries entries, int uses, Function<Binaries, int[]> sorter) {
        int size = entries.size();
        usesSinceGrowth = size == lastSize ? usesSinceGrowth + uses : 0;
        lastSize = size;
        if (ranks.length < size && usesSinceGrowth >= size) {
            int[] sorted = sorter.apply(entries);
            ranks = new int[size];
            for (int rank = 0; rank < size; rank++) {
                ranks[sorted[rank]] = rank;
            }
        }
        return ranks.length == size ? ranks : null;
    }
}
