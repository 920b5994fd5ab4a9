package dev.marquetry.internal.source;

import dev.marquetry.internal.memory.Arena;

/** Consecutive rows of a source. A small description until it is opened; it may be opened more than once. */
public interface Stripe {
    /** Its rows before any filter. */
    long rows();

    /** Opens its files. Their footers stay in memory until the reader is closed. */
    StripeReader open(Arena arena);

    /** A quick look that spares filtering it all: if true, a filter leaves out some of its rows. False proves nothing. */
    default boolean isSeenToLoseRows(Arena arena) {
        return false;
    }

    /** Says that it will not be opened again, so that rows that are held for it can go. */
    default void release() {}
}
