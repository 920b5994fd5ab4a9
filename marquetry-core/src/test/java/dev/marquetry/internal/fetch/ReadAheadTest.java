package dev.marquetry.internal.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storages;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
    private static final int LENGTH = 6 << 20;
    private static final int LONGEST_READ = 300_000;

    /** A damaged footer can declare chunks that overlap, and a reader may go anywhere. */
    @ParameterizedTest
    @ValueSource(ints = {3, 6, 12, 100})
    void anyReadsUnderAnyPlanGiveTheFilesBytesWithinTheShare(int megabytes, @TempDir Path folder) throws IOException {
        Random random = new Random(megabytes);
        byte[] bytes = new byte[LENGTH];
        random.nextBytes(bytes);
        Storage storage = new Storages();
        FileEntry entry =
                storage.stat(Files.write(folder.resolve("file"), bytes).toString());
        Budget budget = new Budget((long) megabytes << 20);

        try (Codecs codecs = new Codecs()) {
            Workers.run(4, workers -> {
                Resources resources = new Resources(storage, budget, workers, codecs, Meter.SILENT);
                try (RemoteFile file = FileQueue.forData(List.of(), resources).take(entry, true)) {
                    ReadAhead readAhead = new ReadAhead(plan(file, random), resources);
                    try (readAhead) {
                        workers.forEach(16, task -> readAround(file, bytes, new Random(task)));
                    }
                }
                return true;
            });
        } finally {
            storage.close();
        }

        // Rounding to the pool's lengths may double the share; the rest is the tail and what small reads keep.
        assertThat(budget.peak()).isBetween(400_000L, budget.limit() / 3 + (576 << 10));
    }

    private static List<List<Wanted>> plan(RemoteFile file, Random random) {
        List<List<Wanted>> columns = new ArrayList<>();
        for (int column = 0; column < 8; column++) {
            List<Wanted> chunks = new ArrayList<>();
            for (int chunk = 0; chunk < 5; chunk++) {
                long start = random.nextInt(LENGTH);
                long end = Math.min(LENGTH, start + random.nextInt(1 << (10 + random.nextInt(12))));
                chunks.add(new Wanted(file, List.of(new Wanted.Span(start, end))));
            }
            columns.add(chunks);
        }
        return columns;
    }

    private static void readAround(RemoteFile file, byte[] expected, Random random) {
        byte[] target = new byte[LONGEST_READ + 1];
        int position = 0;
        for (int read = 0; read < 40; read++) {
            position = position == LENGTH || read % 5 == 0 ? random.nextInt(LENGTH) : position;
            int length = Math.min(LENGTH - position, random.nextInt(random.nextBoolean() ? 2000 : LONGEST_READ));
            file.read(position, target, 1, length);
            assertThat(Arrays.mismatch(target, 1, 1 + length, expected, position, position + length))
                    .isEqualTo(-1);
            position += length;
        }
    }
}
