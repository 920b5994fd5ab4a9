package dev.marquetry.internal.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BinariesTest {
    /** Values are copied in whole words past their ends, as far as the longest, which here may be a rare one. */
    @Property(tries = 300, seed = "1")
    void selectsValuesOfAnyLengths(
            @ForAll long seed, @ForAll @IntRange(max = 90) int usual, @ForAll @IntRange(max = 70) int rare) {
        Random random = new Random(seed);
        try (Arena arena = new Budget(1 << 24).open()) {
            byte[][] values = new byte[200][];
            Binaries source = new Binaries(0, 0, arena);
            for (int i = 0; i < values.length; i++) {
                values[i] = new byte[i % 50 == 0 ? rare : random.nextInt(usual + 1)];
                random.nextBytes(values[i]);
                source.append(values[i], 0, values[i].length);
            }
            int[] indexes = random.ints(1500, 0, values.length).toArray();

            Binaries selected = source.select(new Selection.Indexes(indexes, 0, indexes.length), arena);

            byte[][] found = new byte[selected.size()][];
            Arrays.setAll(found, i -> Arrays.copyOfRange(selected.data(), selected.offset(i), selected.start(i + 1)));
            assertThat(found)
                    .isEqualTo(Arrays.stream(indexes).mapToObj(i -> values[i]).toArray(byte[][]::new));
        }
    }
}
