package dev.marquetry.internal.parquet.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each fuzz target on the same blind mutations of its seeds every time, with no need of Jazzer. */
class FuzzReplayTest {
    private static final int MUTANTS = 3000;
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource
    void seedsParseAndTheirMutantsParseOrAreRefused(FuzzTarget target) throws IOException {
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).allMatch(target::accepts);
        int accepted = 0;
        for (int i = 0; i < MUTANTS; i++) {
            byte[] input = mutate(seeds.get(i % seeds.size()));
            try {
                accepted += target.accepts(input) ? 1 : 0;
            } catch (RuntimeException | AssertionError finding) {
                throw new AssertionError("on " + HexFormat.of().formatHex(input), finding);
            }
        }
        assertThat(accepted).isStrictlyBetween(0, MUTANTS);
    }

    private byte[] mutate(byte[] seed) {
        byte[] input = Arrays.copyOf(seed, random.nextInt(8) == 0 ? 1 + random.nextInt(seed.length) : seed.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            // Half of the changes go to the start, where the headers are.
            int at = random.nextInt(random.nextBoolean() ? input.length : Math.min(input.length, 24));
            switch (random.nextInt(3)) {
                case 0 -> input[at] = (byte) random.nextInt();
                case 1 -> input[at] = (byte) (input[at] ^ 1 << random.nextInt(Byte.SIZE));
                default -> {
                    int end = Math.min(input.length, at + 1 + random.nextInt(5));
                    Arrays.fill(input, at, end, EDGES[random.nextInt(EDGES.length)]);
                }
            }
        }
        return input;
    }
}
