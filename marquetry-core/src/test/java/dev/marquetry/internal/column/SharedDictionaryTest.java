package dev.marquetry.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedDictionaryTest {
    private final Budget budget = new Budget(1 << 28);
    private final SharedDictionary dictionary = SharedDictionary.ofBytes(0, new AtomicLong(1 << 26), budget);

    @Test
    void threadsShareADictionaryOfManyRepeatedValues() {
        IntStream.range(0, 8).parallel().forEach(seed -> {
            try (Arena arena = budget.open()) {
                Binaries values = labels(new Random(seed).ints(100_000, 0, 100_000), arena);
                Integers codes = new Integers(values.size(), arena);
                codes.append(dictionary.merge(values, arena), values.size());

                assertThat(plain((Binaries) dictionary.decode(codes, arena))).isEqualTo(plain(values));
                assertThat(codes.max()).isLessThan(100_000);
            }
        });

        assertThat(dictionary.isFull()).isFalse();
    }

    @Test
    void valuesThatNeverRepeatFillItEarly() {
        try (Arena arena = budget.open()) {
            dictionary.merge(labels(IntStream.range(0, 140_000), arena), arena);

            assertThat(dictionary.merge(labels(IntStream.of(1), arena), arena)).isNull();
        }
    }

    private static Binaries labels(IntStream numbers, Arena arena) {
        Binaries labels = new Binaries(0, 0, arena);
        numbers.mapToObj(number -> ("label " + number).getBytes(UTF_8))
                .forEach(label -> labels.append(label, 0, label.length));
        return labels;
    }

    private static byte[] plain(Binaries values) {
        return Arrays.copyOf(values.data(), values.start(values.size()));
    }
}
