package dev.marquetry.internal.parquet.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code .ci/fuzz} runs. Jazzer finds the two {@code fuzzer} methods by their names. */
public final class JazzerEntry {
    private static FuzzTarget target;

    private JazzerEntry() {}

    /** Writes the seeds of each target into a folder of the target's name, under the folder that is given. */
    public static void main(String[] arguments) throws IOException {
        for (FuzzTarget each : FuzzTarget.values()) {
            Path corpus = Files.createDirectories(Path.of(arguments[0], each.name()));
            List<byte[]> seeds = each.seeds();
            for (int i = 0; i < seeds.size(); i++) {
                Files.write(corpus.resolve("seed-" + i), seeds.get(i));
            }
        }
    }

    public static void fuzzerInitialize(String[] arguments) {
        target = FuzzTarget.valueOf(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        target.accepts(input);
    }
}
