package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.work.Workers;
import dev.marquetry.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ScanTest {
    private static final int ROWS = 400_000;

    @TempDir
    static Path shared;

    private static Path events;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeEvents() throws Exception {
        events = shared.resolve("events.parquet");
        copy(
                "SELECT i AS id, 'kind' || i % 7 AS kind, CASE WHEN i % 5 > 0 THEN md5(i::VARCHAR) END AS note,"
                        + " range(i % 4) AS parts, {'x': i / 2} AS point FROM range(" + ROWS + ") t(i)",
                events,
                "ROW_GROUP_SIZE 51200");
    }

    @AfterEach
    void noThreadIsLeft() {
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("marquetry-"));
    }

    @Test
    void theSummaryDescribesTheFiles() throws Exception {
        Path output = folder.resolve("by-kind");
        Result result = Marquetry.read(events)
                .where("id < 7000")
                .partitionBy("kind", "part=bucket(2,id)")
                .rowGroupRows(300)
                .writeTo(output);

        Dataset dataset = Marquetry.read(output).columns("id,kind,parts").open();

        assertThat(dataset.schema()).hasToString("id: int64, kind: string, parts: list<element: int64>");
        assertThat(dataset.rows()).isEqualTo(7000);
        assertThat(dataset.files()).hasSize(14).allMatch(file -> Files.exists(Path.of(file)));
        assertThat(dataset.bytes()).isEqualTo(result.bytes());
        assertThat(dataset.rowGroups()).isEqualTo(28).isEqualTo(result.rowGroups());
        assertThat(dataset.partitionKeys()).containsExactly("kind", "part=bucket(2,id)");
        assertThat(Marquetry.read(output).where("kind = 'kind3'").open().files())
                .hasSize(2);
    }

    @Test
    void aListenerMayCloseItsReaderButNotWaitForIt() {
        Map<Consumer<BatchReader>, Class<?>> calls =
                Map.of(BatchReader::close, CancelledException.class, BatchReader::next, UsageException.class);
        calls.forEach((call, thrown) -> {
            CompletableFuture<BatchReader> open = new CompletableFuture<>();
            Job job = Marquetry.read(events).progress((phase, done, total) -> {
                if (phase == Phase.READ && done == 0) {
                    call.accept(open.join());
                }
            });
            try (BatchReader reader = job.open().reader()) {
                open.complete(reader);
                assertThatThrownBy(reader::next).isInstanceOf(thrown);
            }
        });
    }

    @Test
    void aScanOfMoreColumnsThanFitSaysToChooseFewer() throws Exception {
        Path wide = folder.resolve("wide.parquet");
        String columns = IntStream.range(0, 2500).mapToObj(i -> "i AS c" + i).collect(Collectors.joining(", "));
        copy("SELECT " + columns + " FROM range(200) t(i)", wide, "ROW_GROUP_SIZE 51200");
        Job job = Marquetry.read(wide).memory(Size.megabytes(16));

        assertThatThrownBy(() -> job.open().scan(batch -> {}))
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContaining("each of its 2500 columns");
        assertThat(job.columns("c10*").open().scan(batch -> {})).isEqualTo(200);
    }

    @Test
    void aFilteredScanAgreesWithDuckDb() throws Exception {
        String condition = "kind IN ('kind1', 'kind4') AND id > 100000";
        LongAdder sum = new LongAdder();
        long rows = Marquetry.read(events)
                .columns("note,parts,point")
                .where(condition)
                .threads(3)
                .open()
                .scan(batch -> {
                    sum.add(batch.column("note").nullCount());
                    sum.add(batch.column("parts").asLists().offsets()[batch.rows()]);
                    double[] halves = batch.column("point")
                            .asStructs()
                            .member("x")
                            .asDoubles()
                            .values();
                    sum.add((long) (2 * Arrays.stream(halves, 0, batch.rows()).sum()));
                });

        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query(
                            "SELECT count(*) || ' ' || sum((note IS NULL)::INT + len(parts) + (2 * point.x)::BIGINT) FROM "
                                    + DuckDb.scan(events) + " WHERE " + condition))
                    .containsExactly(rows + " " + sum);
        }
    }

    @Test
    void aReaderKeepsTheOrderWhateverItsMeans() {
        for (Job job : List.of(
                Marquetry.read(events).threads(1),
                Marquetry.read(events).threads(4).memory(Size.megabytes(16)),
                Marquetry.read(events).threads(4).memory(Size.gigabytes(1)),
                Marquetry.read(events).threads(8).columns("id"))) {
            assertThat(readInOrder(job)).isEqualTo(ROWS);
        }
        assertThat(readInOrder(Marquetry.read(events).where("id < 0"))).isZero();
    }

    @Test
    void textStaysCodedAndArraysAreUsedAgain() {
        Set<long[]> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
        AtomicInteger batches = new AtomicInteger();
        Marquetry.read(events).columns("id,kind").threads(1).open().scan(batch -> {
            BinaryColumn kinds = batch.column("kind").asBinaries();
            long[] ids = batch.column("id").asLongs().values();
            assertThat(kinds.dictionary().size()).isEqualTo(7);
            assertThat(kinds.dictionary().getString(kinds.codes()[3])).isEqualTo("kind" + ids[3] % 7);
            arrays.add(ids);
            batches.incrementAndGet();
        });

        assertThat(arrays.size()).isLessThan(batches.get() / 2);
    }

    /** The footer's average says nothing of the 30 MB that lie in one batch. */
    @Test
    void aScanThatRunsOutOfMemoryGoesOnWithLess() {
        Path file = folder.resolve("skewed.parquet");
        Schema schema = Schema.builder()
                .required("id", Type.Kind.INT64)
                .required("text", Type.Kind.STRING)
                .build();
        String[] texts = new String[300_000];
        Arrays.setAll(texts, i -> i >= 150_000 && i < 153_000 ? i + "x".repeat(10_000) : "");
        try (Sink sink = Marquetry.write().rowGroupRows(50_000).openSink(schema, file)) {
            sink.write(Batch.of(
                    schema, LongColumn.of(LongStream.range(0, texts.length).toArray()), BinaryColumn.of(texts)));
            sink.commit();
        }
        Job job = Marquetry.read(file).memory(Size.megabytes(16)).threads(3);

        assertThat(readInOrder(job)).isEqualTo(texts.length);
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        long rows = job.open()
                .scan(batch -> Arrays.stream(batch.column(0).asLongs().values(), 0, batch.rows())
                        .forEach(seen::add));
        assertThat(rows).isEqualTo(texts.length).isEqualTo(seen.size());
    }

    @Test
    void aSlowReaderOnOneThreadGetsRowsOfWhichFewFit() throws InterruptedException {
        Path file = folder.resolve("long.parquet");
        Schema schema = Schema.builder().required("text", Type.Kind.STRING).build();
        try (Sink sink = Marquetry.write().openSink(schema, file)) {
            for (int row = 0; row < 8; row++) {
                sink.write(Batch.of(schema, BinaryColumn.of(row + "x".repeat(5_000_000))));
            }
            sink.commit();
        }
        long rows = 0;
        try (BatchReader reader = Marquetry.read(file)
                .memory(Size.megabytes(32))
                .threads(1)
                .open()
                .reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                Thread.sleep(rows == 0 ? 500 : 0);
                rows += batch.rows();
            }
        }
        assertThat(rows).isEqualTo(8);
    }

    @Test
    void whatAVisitorThrowsComesOutAsItIs() {
        Dataset dataset = Marquetry.read(events).threads(3).open();
        for (Throwable thrown : List.of(new IllegalStateException(), new AssertionError(), new IOException())) {
            assertThatThrownBy(() -> dataset.scan(batch -> {
                        throw Workers.rethrown(thrown);
                    }))
                    .isSameAs(thrown);
        }
    }

    @Test
    void anInterruptCancelsEitherFormAndStaysSet() {
        Dataset dataset = Marquetry.read(events).threads(2).open();
        Thread caller = Thread.currentThread();
        assertThatThrownBy(() -> dataset.scan(batch -> {
                    caller.interrupt();
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
                }))
                .isInstanceOf(CancelledException.class);
        assertThat(Thread.interrupted()).isTrue();

        try (BatchReader reader = dataset.reader()) {
            assertThat(reader.next()).isNotNull();
            caller.interrupt();
            assertThatThrownBy(reader::next).isInstanceOf(CancelledException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aReaderCanBeClosedEarly() {
        BatchReader reader = Marquetry.read(events).threads(4).open().reader();
        assertThat(reader.next()).isNotNull();
        reader.close();
        reader.close();

        assertThatThrownBy(reader::next).isInstanceOf(CancelledException.class);
    }

    @Test
    void exceptionsTellUsageCorruptionAndStorageApart() throws IOException {
        byte[] bytes = Files.readAllBytes(events);
        Arrays.fill(bytes, bytes.length / 2, bytes.length * 3 / 4, (byte) -1);
        Path damaged = Files.write(folder.resolve("damaged.parquet"), bytes);
        Dataset dataset = Marquetry.read(damaged).threads(3).open();

        assertThatThrownBy(() -> Marquetry.read(events).columns("nothing").open())
                .isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> dataset.scan(batch -> {}))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("damaged.parquet, row group");
        assertThatThrownBy(() -> readInOrder(Marquetry.read(damaged).threads(3)))
                .isInstanceOf(CorruptDataException.class);
        Files.delete(damaged);
        assertThatThrownBy(() -> dataset.scan(batch -> {})).isInstanceOf(StorageException.class);
    }

    @Test
    void jobsWorkOnTheCallersExecutor() {
        ExecutorService pool = Executors.newFixedThreadPool(3, task -> new Thread(task, "pool"));
        try {
            Set<String> names = ConcurrentHashMap.newKeySet();
            Job job = Marquetry.read(events)
                    .threads(3)
                    .executor(pool)
                    .progress((phase, done, total) ->
                            names.add(Thread.currentThread().getName()));

            runEveryJob(job);

            assertThat(names).contains("pool").isSubsetOf("pool", "marquetry-0");
            assertThat(pool.isShutdown()).isFalse();
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void noExecutorCanHangAJob() throws Exception {
        Job job = Marquetry.read(events).threads(4);
        ExecutorService single = Executors.newSingleThreadExecutor();
        single.submit(() -> runEveryJob(job.executor(single))).get();
        single.shutdown();
        runEveryJob(job.executor(single));
        runEveryJob(job.executor(Runnable::run));

        ConcurrentLinkedQueue<Runnable> late = new ConcurrentLinkedQueue<>();
        runEveryJob(job.executor(late::add));
        assertThat(late).isNotEmpty().allSatisfy(Runnable::run);
    }

    @Test
    void concurrentJobsFitASmallHeapAndLeaveNothing() throws Exception {
        ForkedJvm.run(folder, "-XX:+UseG1GC", "-Xmx128m", ConcurrentJobs.class.getName(), events.toString());

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("note.parquet", "kind.parquet");
    }

    /** Returns the rows, after checking that their ids count from 0. */
    static long readInOrder(Job job) {
        long next = 0;
        try (BatchReader reader = job.open().reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                assertThat(Arrays.copyOf(batch.column("id").asLongs().values(), batch.rows()))
                        .isEqualTo(LongStream.range(next, next + batch.rows()).toArray());
                next += batch.rows();
            }
            assertThat(reader.next()).isNull();
        }
        return next;
    }

    private void runEveryJob(Job any) {
        Job job = any.columns("id,kind");
        Path output = folder.resolve("sorted.parquet");
        Job sort = job.sortBy(SortKey.ascending("kind")).ifExists(IfExists.REPLACE);

        assertThat(readInOrder(job)).isEqualTo(ROWS);
        assertThat(job.open().scan(batch -> {})).isEqualTo(ROWS);
        assertThat(sort.verify(true).writeTo(output).rows()).isEqualTo(ROWS);
        assertThat(job.head(3)).hasSize(3);
        assertThat(job.inspect().rows()).isEqualTo(ROWS);
    }

    private static void copy(String query, Path file, String options) throws Exception {
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (" + query + ") TO " + DuckDb.literal(file) + " (" + options + ")");
        }
    }
}
