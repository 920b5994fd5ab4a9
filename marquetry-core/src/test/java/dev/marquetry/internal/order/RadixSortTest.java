package dev.marquetry.internal.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RadixSortTest {
    /** Words lie in clusters, which decides how deep the sort goes. */
    @Property(tries = 200, seed = "1")
    void agreesWithAStableSort(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 20_000) int size,
            @ForAll @IntRange(min = 1, max = 300) int clusters,
            @ForAll @IntRange(min = 0, max = 63) int centreShift,
            @ForAll @IntRange(min = 1, max = 63) int spreadShift) {
        Random random = new Random(seed);
        long[] centres = random.longs(clusters).map(word -> word >> centreShift).toArray();
        long[] original = random.longs(size)
                .map(word -> centres[random.nextInt(clusters)] + (word >>> spreadShift))
                .toArray();
        int[] expected = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingLong(row -> original[row]))
                .mapToInt(row -> row)
                .toArray();
        long[] words = original.clone();
        int[] rows = IntStream.range(0, size).toArray();

        try (Arena arena = new Budget(1 << 24).open()) {
            new RadixSort(words, rows, size, arena).sort(0, size);
        }

        assertThat(rows).isEqualTo(expected);
        assertThat(words).isEqualTo(Arrays.stream(original).sorted().toArray());
    }
}
