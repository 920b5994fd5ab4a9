package dev.marquetry.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class StatisticsAuditTest {
    private static final byte[] ALPHABET = {0, 1, -1};
    private static final Column BYTES = new Column(
            0,
            List.of("b"),
            new SchemaElement(PhysicalType.BYTE_ARRAY, null, null, "b", null, null, null, null, null, null),
            0,
            0);

    /** Bounds and values are cut from one string and changed in one byte, so they part at every depth. */
    @Test
    void boundsOfBytesAreJudgedAsTheJdkComparesThem() {
        SplittableRandom random = new SplittableRandom(1);
        Budget budget = new Budget(Long.MAX_VALUE);
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] stem = new byte[random.nextInt(60)];
            for (int i = 0; i < stem.length; i++) {
                stem[i] = ALPHABET[random.nextInt(ALPHABET.length)];
            }
            byte[] min = vary(stem, random);
            byte[] max = vary(stem, random);
            byte[] value = vary(stem, random);
            try (Arena arena = budget.open()) {
                Binaries values = new Binaries(0, 1, arena);
                values.append(value, 0, value.length);
                StatisticsAudit audit =
                        new StatisticsAudit(BYTES, new Statistics(min, max, false, false, -1, -1), arena);
                audit.see(values, 0, 1);
                assertThat(audit.falsehood() != null)
                        .as("trial %d", trial)
                        .isEqualTo(Arrays.compareUnsigned(value, min) < 0 || Arrays.compareUnsigned(value, max) > 0);
            }
        }
    }

    private static byte[] vary(byte[] stem, SplittableRandom random) {
        byte[] varied = Arrays.copyOf(stem, random.nextBoolean() ? stem.length : random.nextInt(stem.length + 3));
        if (varied.length > 0 && random.nextBoolean()) {
            varied[random.nextInt(varied.length)] = ALPHABET[random.nextInt(ALPHABET.length)];
        }
        return varied;
    }
}
