package dev.marquetry.internal.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BinaryWordsTest {
    @Test
    void decimalsAroundEveryPowerOfTwoOrderAsNumbersHoweverTheyArePadded() {
        List<BigInteger> numbers = new ArrayList<>();
        for (int bits = 0; bits < 130; bits++) {
            for (int step = -1; step <= 1; step++) {
                BigInteger number = BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(step));
                numbers.addAll(List.of(number, number.negate()));
            }
        }
        try (Arena arena = new Budget(1 << 20).open()) {
            Binaries shortest = spelled(numbers, 0, arena);
            Binaries padded = spelled(numbers, 3, arena);
            for (int left = 0; left < numbers.size(); left++) {
                int[] expected =
                        numbers.stream().mapToInt(numbers.get(left)::compareTo).toArray();
                int[] found = new int[numbers.size()];
                for (int right = 0; right < numbers.size(); right++) {
                    found[right] = BinaryWords.compare(SortOrder.DECIMAL, shortest, left, padded, right);
                }
                assertThat(found).as("%s", numbers.get(left)).isEqualTo(expected);
            }
        }
    }

    private static Binaries spelled(List<BigInteger> numbers, int padding, Arena arena) {
        Binaries values = new Binaries(0, numbers.size(), arena);
        for (BigInteger number : numbers) {
            byte[] digits = number.toByteArray();
            byte[] bytes = new byte[padding + digits.length];
            Arrays.fill(bytes, (byte) (number.signum() >> 1));
            System.arraycopy(digits, 0, bytes, padding, digits.length);
            values.append(bytes, 0, bytes.length);
        }
        return values;
    }
}
