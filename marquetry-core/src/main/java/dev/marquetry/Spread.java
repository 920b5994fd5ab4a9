package dev.marquetry;

import dev.marquetry.internal.inspect.Histogram;
import java.util.Collections;
import java.util.Map;

/**
 * How some sizes are distributed. With no sizes, every figure is 0.
 *
 * @param median one of the sizes, at most a sixteenth above the true median
 * @param histogram how many sizes each bucket holds, by the least size that it takes, ascending. There are sixteen
 *     buckets to a doubling, and empty ones are left out
 */
public record Spread(long min, long median, long max, Map<Long, Long> histogram) {
    static Spread of(Histogram sizes) {
        return new Spread(
                sizes.smallest(), sizes.median(), sizes.largest(), Collections.unmodifiableMap(sizes.counts()));
    }
}
