package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Encoding;

/**
 * Writes ranges of a chunk's values as the value section of pages, and finds their extremes on the way. Each range is of
 * values that were selected from the encoder's {@link #source}.
 */
sealed interface ValueEncoder permits NumberEncoder, BinaryEncoder, DictionaryEncoder {
    Encoding encoding();

    /** All of the chunk's values, or what stands for them, in the order that they came in. */
    Values source();

    /** How the extremes that {@link #encode} returns become statistics. */
    Bounds bounds();

    /** About how many bytes a range takes, for cutting pages. */
    long size(Values values, int from, int to);

    Extremes encode(Values values, int from, int to, ByteSink page);

    /** The least and greatest of some values, in the terms of a {@link Bounds}. Meaningless if there are none. */
    record Extremes(long min, long max, int nanCount) {}
}
