package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.rewrite.Rewrite.KB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever stops a spilling sort, the old output is intact and nothing is left behind. */
class SafeFailureTest {
    private static final byte[] OLD = {'o', 'l', 'd'};
    private static final Layout LAYOUT =
            Layout.DEFAULT.rowGroupRows(2000).with(properties -> properties.withDictionaryEncoding(false));

    private final Random random = new Random(3);
    private final Table table = Table.flat(
            "required int32 k; required int64 a; required int64 b;",
            14_000,
            row -> int32(random.nextInt()),
            row -> int64(random.nextLong()),
            row -> int64(random.nextLong()));

    @TempDir
    Path folder;

    private Path input;
    private Path output;

    @BeforeEach
    void writeFiles() throws IOException {
        input = ParquetJava.write(table, LAYOUT, folder.resolve("input.parquet"));
        output = Files.write(folder.resolve("output.parquet"), OLD);
    }

    /** A fault after the rename finds the new file in place, which is as good. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachStorageCallFailsInTurn(boolean inPlace) throws IOException {
        Path target = inPlace ? input : output;
        byte[] old = Files.readAllBytes(target);
        FaultyStorage recorder = FaultyStorage.recording();
        assertThat(sort(target).storage(recorder.storage()).runAndCheck(table).bytesSpilled())
                .isPositive();
        byte[] sorted = Files.readAllBytes(target);
        for (int call = 0; call < recorder.calls().size(); call++) {
            Files.write(target, old);
            FaultyStorage faulty = FaultyStorage.failingAt(call);
            boolean failed = failsWithTheFault(sort(target).storage(faulty.storage()));
            boolean committed = faulty
                    .calls()
                    .subList(0, Math.min(call, faulty.calls().size()))
                    .stream()
                    .anyMatch(earlier -> earlier.startsWith("rename "));
            assertThat(Arrays.equals(Files.readAllBytes(target), failed && !committed ? old : sorted))
                    .as("the output is whole after a fault in call %d of %s", call, faulty.calls())
                    .isTrue();
            if (!committed) {
                // Looking for what killed jobs left is the one thing that a job can do without.
                assertThat(failed || faulty.calls().get(call).startsWith("list "))
                        .as("a fault in %s is reported", faulty.calls().get(call))
                        .isTrue();
                Leftovers.assertNone(folder, "input.parquet", "output.parquet");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 11, 23, 47, 95})
    void aFaultStopsAllThreads(int percent) {
        FaultyStorage recorder = FaultyStorage.recording();
        sort(output)
                .threads(4)
                .memory(64 * Rewrite.MB)
                .rowGroupRows(500)
                .storage(recorder.storage())
                .run();
        byte[] before = ParquetJava.bytesOf(output);
        int lastWrite = recorder.calls().lastIndexOf("append");
        FaultyStorage faulty = FaultyStorage.failingAt(lastWrite * percent / 100);
        Rewrite rewrite = sort(output).threads(4).memory(64 * Rewrite.MB).rowGroupRows(499);
        assertThat(rewrite.storage(faulty.storage()).failure()).hasMessageContaining(FaultyStorage.MESSAGE);
        assertThat(output).hasBinaryContent(before);
        Leftovers.assertNone(folder, "input.parquet", "output.parquet");
    }

    @ParameterizedTest
    @EnumSource(names = {"READ", "MERGE", "WRITE"})
    void anInterruptCancelsTheJob(Meter.Phase phase) {
        Thread caller = Thread.currentThread();
        Meter interrupting = atStartOf(phase, () -> {
            caller.interrupt();
            while (caller.isInterrupted() || caller.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(1_000_000);
            }
        });
        Failure failure = sort(output).threads(3).meter(interrupting).failure();
        assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.CANCELLED);
        assertOldOutputAlone();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 13_999})
    void anInputThatChangesUnderTheJobStopsIt(int newRows) {
        Meter changing = atStartOf(Meter.Phase.READ, () -> ParquetJava.write(table.slice(0, newRows), LAYOUT, input));
        Failure failure = sort(output).meter(changing).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.STORAGE);
        assertThat(failure).hasMessageContainingAll("input.parquet", "changed");
        assertOldOutputAlone();
    }

    @Test
    void anInputThatChangesAfterItWasReadIsNotReplaced() {
        Table newer = table.slice(0, 100);
        Meter changing = atStartOf(Meter.Phase.WRITE, () -> ParquetJava.write(newer, input));
        assertThat(sort(input).meter(changing).failure()).hasMessageContainingAll("input.parquet", "changed");
        ParquetJava.read(input).assertSameRows(newer);
        assertOldOutputAlone();
    }

    @Test
    void aDamagedSpillIsNoticed() {
        Storage local = new LocalStorage();
        Storage damaging = (Storage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(local, arguments);
                    return result instanceof ScratchFile file ? new OneBitLost(file, new AtomicBoolean()) : result;
                });
        Failure failure = sort(output).storage(damaging).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.STORAGE);
        assertThat(failure).hasMessageContainingAll("spill file", "damaged", "--temp-dir");
        assertOldOutputAlone();
    }

    /** One thread, so that the calls come in the same order each time. */
    private Rewrite sort(Path target) {
        return new Rewrite(input, target)
                .sortBy(table.schema(), OrderBy.ascending(0))
                .threads(1)
                .memory(400 * KB);
    }

    private void assertOldOutputAlone() {
        assertThat(output).hasBinaryContent(OLD);
        Leftovers.assertNone(folder, "input.parquet", "output.parquet");
    }

    private static boolean failsWithTheFault(Rewrite rewrite) {
        try {
            rewrite.run();
            return false;
        } catch (Failure failure) {
            assertThat(failure).hasMessageContaining(FaultyStorage.MESSAGE);
            return true;
        }
    }

    private static Meter atStartOf(Meter.Phase chosen, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        return new Meter() {
            @Override
            public void begin(Phase phase, long total) {
                if (phase == chosen && !done.getAndSet(true)) {
                    action.run();
                }
            }

            @Override
            public void advance(long count) {}
        };
    }

    private record OneBitLost(ScratchFile file, AtomicBoolean lost) implements ScratchFile {
        @Override
        public void write(long position, byte[] source, int offset, int length) {
            byte[] written = Arrays.copyOfRange(source, offset, offset + length);
            if (!lost.getAndSet(true)) {
                written[length / 2] ^= 1;
            }
            file.write(position, written, 0, length);
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            file.read(position, target, offset, length);
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
