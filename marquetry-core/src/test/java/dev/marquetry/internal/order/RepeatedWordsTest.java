package dev.marquetry.internal.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedWordsTest {
    private static final int SIZE = 5000;
    private static final int FROM = 100;

    @ParameterizedTest
    @CsvSource({
        "1, 100000000, true",
        "2000, 100000000, true",
        "5000, 100000000, false",
        "100, 1000000, true",
        "2000, 1000000, false"
    })
    void sortsStablyOrLeavesAllAsItWas(int distinct, long budget, boolean sorts) {
        Random random = new Random(distinct);
        long[] pool = random.longs(distinct).toArray();
        long[] original = random.ints(SIZE, 0, distinct).mapToLong(i -> pool[i]).toArray();
        long[] words = original.clone();
        int[] rows = IntStream.range(0, SIZE).toArray();

        try (Arena arena = new Budget(budget).open()) {
            assertThat(new RepeatedWords(words, rows, new long[SIZE], SIZE, arena).trySort(FROM, SIZE))
                    .isEqualTo(sorts);
        }

        Comparator<Integer> order =
                Comparator.comparingLong(row -> sorts && row >= FROM ? original[row] : Long.MIN_VALUE);
        assertThat(rows)
                .isEqualTo(IntStream.range(0, SIZE)
                        .boxed()
                        .sorted(order)
                        .mapToInt(row -> row)
                        .toArray());
        assertThat(words)
                .isEqualTo(Arrays.stream(rows).mapToLong(row -> original[row]).toArray());
    }
}
