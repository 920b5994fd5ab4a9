package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Encoding;

/** Writes ranges of a chunk's values as the value section of pages, and finds their extremes on the way. */
sealed interface ValueEncoder permits NumberEncoder, BinaryEncoder, DictionaryEncoder {
    Encoding encoding();

    /** How the extremes that {@link #encode} returns become statistics. */
    Bounds bounds();

    /** About how many bytes a range takes, for cutting pages. */
    long size(int from, int to);

    Extremes encode(int from, int to, ByteSink page);

    /** The least and greatest of some values, in the terms of a {@link Bounds}. Meaningless if there are none. */
    record Extremes(long min, long max, int nanCount) {}
}
