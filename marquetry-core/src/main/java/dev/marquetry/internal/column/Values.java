package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

/** The non-null values of a column, in order. */
public sealed interface Values permits Integers, Binaries, Coded {
    /** How many values kernels handle at a time: a batch of words stays in the first-level cache. */
    int BATCH = 1024;

    int size();

    /** A copy of the selected values, in the selection's order. */
    Values select(Selection selection, Arena arena);

    /** Empties this, and keeps its memory. */
    void clear();
}
