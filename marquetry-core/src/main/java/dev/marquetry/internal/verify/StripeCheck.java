package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.StripeReader;
import java.util.Map;
import java.util.Set;

/**
 * A check of one stripe that looks at the blocks that are decoded to be hashed. The stripe's columns pass in groups,
 * each from the first row to the last. A check sees to it that what it is never shown is read in another way.
 */
interface StripeCheck extends AutoCloseable {
    /** Starts checks. A stripe that lacks memory is checked again from its start. */
    interface Opener {
        StripeCheck open(int stripe, StripeReader reader, int blockRows, Arena arena);
    }

    /** Says which columns the next blocks will hold. */
    void startGroup(Set<Integer> columns);

    /** The most rows that the next block may have. */
    default long rowsWanted() {
        return Long.MAX_VALUE;
    }

    /** The next rows of each column of the group, by its number. They must not be changed. */
    void see(Map<Integer, Vector> block, int rows);

    /** Called after the last group, when no column is open. */
    void finish();

    @Override
    default void close() {}
}
