package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Guesses how many distinct values a sequence has, so that no time goes into a dictionary that cannot pay. It uses
 * Chao's estimator, which looks at how many sampled values came up once and how many twice, on a fixed sample.
 */
public final class DistinctEstimate {
    private DistinctEstimate() {}

    /** The guess for values that are not empty. */
    public static long of(Values values, Arena arena) {
        if (values instanceof Coded coded) {
            return of(coded.codes(), arena);
        }
        // Enough to expect about 18 repeats even if all values differ.
        int size = (int) Math.min(values.size(), 6 * Math.sqrt(values.size()));
        try (Arena scratch = arena.open()) {
            int[] positions = scratch.ints(size);
            draw(positions, size, values.size());
            Values sample = values.select(new Selection.Indexes(positions, 0, size), scratch);
            Values found = sample instanceof Binaries binaries
                    ? new Binaries(binaries.width(), size, scratch)
                    : new Integers(size, scratch);
            long[] codes = scratch.longs(size);
            new DistinctValues(found, size, scratch).encode(sample, 0, size, codes);
            return found.size() + unseen(codes, size, positions);
        }
    }

    private static void draw(int[] positions, int size, int bound) {
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < size; i++) {
            positions[i] = random.nextInt(bound);
        }
    }

    private static long unseen(long[] codes, int size, int[] counts) {
        Arrays.fill(counts, 0, size, 0);
        long once = 0;
        long twice = 0;
        for (int i = 0; i < size; i++) {
            int count = ++counts[(int) codes[i]];
            once += count == 1 ? 1 : count == 2 ? -1 : 0;
            twice += count == 2 ? 1 : count == 3 ? -1 : 0;
        }
        return once * (once - 1) / (2 * (twice + 1));
    }
}
