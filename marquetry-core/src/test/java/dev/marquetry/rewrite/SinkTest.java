package dev.marquetry.rewrite;

import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.range;
import static dev.marquetry.rewrite.Folders.rowGroupRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Batch;
import dev.marquetry.BinaryColumn;
import dev.marquetry.CancelledException;
import dev.marquetry.Column;
import dev.marquetry.Field;
import dev.marquetry.IfExists;
import dev.marquetry.InsufficientMemoryException;
import dev.marquetry.IntColumn;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Schema;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.Type;
import dev.marquetry.UsageException;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.ParquetJava;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class SinkTest {
    private static final Schema SCHEMA = Schema.builder()
            .add(Field.required("id", Type.of(Type.Kind.INT32)).withId(7))
            .required("k", Type.Kind.INT32)
            .optional("note", Type.Kind.STRING)
            .footerKey("origin", "test")
            .build();

    private static final Job TIGHT =
            Marquetry.write().memory(Size.megabytes(16)).threads(2);

    private Path folder;
    private Path file;
    private Path lake;

    @BeforeEach
    void nameOutputs(@TempDir Path temporary) {
        folder = temporary;
        file = folder.resolve("out.parquet");
        lake = folder.resolve("lake");
    }

    @Test
    void noRowsGiveAFileWithTheSchemaItsIdsAndItsKeys() {
        assertThat(write(Marquetry.write(), file, rows(0, 0)).rows()).isZero();

        assertThat(ParquetJava.read(file).schema().getType("id").getId().intValue())
                .isEqualTo(7);
        assertThat(ParquetJava.footer(file).getKey_value_metadata()).contains(new KeyValue("origin").setValue("test"));
        Leftovers.assertNone(folder, "out.parquet");
    }

    @Test
    void singleRowsInReusedArraysFillWholeRowGroups() {
        int[] id = new int[1];
        Batch batch = Batch.of(SCHEMA, IntColumn.of(id), IntColumn.of(0), BinaryColumn.of("same"));
        try (Sink sink = TIGHT.rowGroupRows(20_000).openSink(SCHEMA, file)) {
            for (; id[0] < 50_000; id[0]++) {
                sink.write(batch);
            }
            sink.commit();
        }
        assertThat(ids(file)).isEqualTo(range(0, 50_000));
        assertThat(rowGroupRows(file)).containsExactly(20_000L, 20_000L, 10_000L);
    }

    @Test
    void aBatchLargerThanTheBudgetStreamsWithoutKeysAndSpillsWithThem() throws SQLException {
        Batch huge = rows(0, 300_000, id -> padded(id, 80));
        Path sorted = folder.resolve("sorted.parquet");

        Result plain = write(TIGHT, file, huge);
        Result sort = write(TIGHT.sortBy(SortKey.descending("k")), sorted, huge);

        assertThat(plain.bytesFlushedAtEnd()).isLessThan(plain.bytes() / 3);
        assertThat(plain.bytesSpilled()).isLessThan(sort.bytesSpilled() / 3);
        try (DuckDb duckDb = new DuckDb()) {
            String all = "SELECT hash(id, k, note) FROM ";
            String made = "(SELECT range::int id, (id % 3)::int k, lpad(id::text, 80, '0') note FROM range(300000))";
            assertThat(duckDb.query(all + DuckDb.scan(file))).isEqualTo(duckDb.query(all + made + " ORDER BY id"));
            assertThat(duckDb.query(all + DuckDb.scan(sorted)))
                    .isEqualTo(duckDb.query(all + made + " ORDER BY k DESC, id"));
        }
        Leftovers.assertNone(folder, "out.parquet", "sorted.parquet");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sizesFollowRowsThatChange(boolean sorted) {
        Job job = TIGHT.rowGroupSize(Size.megabytes(2));
        write(
                sorted ? job.sortBy(SortKey.ascending("id")) : job,
                file,
                rows(0, 100_000, id -> null),
                rows(100_000, 100_400, id -> padded(id, 50_000)),
                rows(100_400, 100_403, id -> padded(id, 900_000)),
                rows(100_403, 400_000, id -> null));

        assertThat(ids(file)).isEqualTo(range(0, 400_000));
        assertThat(ParquetJava.footer(file).getRow_groups())
                .hasSizeLessThan(100)
                .allMatch(rowGroup -> rowGroup.getTotal_byte_size() <= 2_000_000);
    }

    @Test
    void longTextOfFewValuesDoesNotShrinkRowGroups() {
        List<String> notes = List.of(padded(1, 500), padded(2, 500));
        write(TIGHT.rowGroupSize(Size.megabytes(1)), file, rows(0, 40_000, id -> notes.get(id % 2)));

        assertThat(rowGroupRows(file)).containsExactly(40_000L);
    }

    @Test
    void partitionsRollTheirFilesWhileRowsArrive() {
        write(TIGHT.partitionBy("k").maxFileRows(30_000), lake, rows(0, 70_001), rows(70_001, 240_000));

        assertThat(Folders.files(lake)).hasSize(9);
        assertThat(idsByPartition(lake).get("k=1"))
                .isEqualTo(range(0, 240_000).stream().filter(id -> id % 3 == 1).toList());
    }

    @Test
    void choiceFilterCurveAndVerificationAreThoseOfAFileJob() {
        Batch rows = rows(0, 30_000, id -> id % 5 == 0 ? null : "note " + id % 11);
        write(Marquetry.write(), file, rows);
        Path read = folder.resolve("read");

        clustered(Marquetry.read(file)).writeTo(read);
        Result result = write(clustered(TIGHT), lake.resolve("k=2"), rows);

        assertThat(result.rows()).isEqualTo(7273);
        assertThat(idsByPartition(lake)).isEqualTo(idsByPartition(read));
    }

    private static Job clustered(Job job) {
        return job.columns("k,id")
                .where("k = 2 AND note <> 'note 3'")
                .partitionBy("k")
                .sortBy(SortKey.hilbert("id", "k"))
                .verify(true);
    }

    @Test
    void anAppendJoinsItsNeighboursOrIsRefusedAtOnce() {
        Job append = Marquetry.write().partitionBy("k").ifExists(IfExists.APPEND);
        write(append, lake, rows(0, 2));
        write(append, lake, rows(3, 4));
        Schema clashing = Schema.builder()
                .required("id", Type.Kind.STRING)
                .required("k", Type.Kind.INT32)
                .build();

        assertThatThrownBy(() -> append.openSink(clashing, lake)).hasMessageContaining("id");
        assertThat(idsByPartition(lake)).isEqualTo(Map.of("k=0", List.of(0, 3), "k=1", List.of(1)));
    }

    @Test
    void whatCannotWorkIsRefusedBeforeAnyRow() {
        write(TIGHT, file, rows(0, 1));
        Map<String, Job> refused = Map.of(
                "nowhere", TIGHT.sortBy(SortKey.ascending("nowhere")),
                "leaves out", TIGHT.columns("k").bloomFilters("id"),
                "twice", TIGHT.sortBy(SortKey.hilbert("id", "id")),
                "--source-column", TIGHT.sourceColumn("from"),
                "Marquetry.write()", Marquetry.read(file));

        refused.forEach((words, job) -> assertThatThrownBy(() -> job.openSink(SCHEMA, lake))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(words));
        assertThatThrownBy(() -> TIGHT.openSink(SCHEMA, file)).hasMessageContaining("exists");
        assertThatThrownBy(() -> TIGHT.writeTo(lake)).hasMessageContaining("openSink");
        Leftovers.assertNone(folder, "out.parquet");
    }

    @Test
    void closingWithoutACommitLeavesWhatWasThere() {
        write(TIGHT, file, rows(0, 5));
        for (Job job : List.of(TIGHT, TIGHT.sortBy(SortKey.ascending("k")))) {
            Sink sink = job.ifExists(IfExists.REPLACE).openSink(SCHEMA, file);
            sink.write(rows(0, 2000, id -> padded(id, 10_000)));
            sink.close();

            assertThatThrownBy(sink::commit).isInstanceOf(CancelledException.class);
            Leftovers.assertNone(folder, "out.parquet");
        }
        assertThat(ids(file)).isEqualTo(range(0, 5));
    }

    @Test
    void aBatchOfOtherFieldsIsRefusedAndTheSinkGoesOn() {
        Schema other = Schema.builder().required("id", Type.Kind.INT32).build();
        try (Sink sink = TIGHT.openSink(SCHEMA, file)) {
            assertThatThrownBy(() -> sink.write(Batch.of(other, IntColumn.of(1))))
                    .isInstanceOf(UsageException.class);
            sink.write(rows(0, 2));
            sink.commit();
            assertThatThrownBy(() -> sink.write(rows(2, 3))).hasMessageContaining("committed");
        }
        assertThat(ids(file)).containsExactly(0, 1);
    }

    @Test
    void aBatchThatBreaksTheSchemaCannotBeFollowedByACommit() {
        Batch broken = Batch.of(SCHEMA, IntColumn.of(1), IntColumn.of(1).withNulls(row -> true), BinaryColumn.of("a"));
        try (Sink sink = TIGHT.openSink(SCHEMA, file)) {
            assertThatThrownBy(() -> sink.write(broken)).hasMessageContaining("column k");
            Leftovers.assertNone(folder);
            assertThatThrownBy(sink::commit).isInstanceOf(UsageException.class).hasMessageContaining("column k");
        }
    }

    @Test
    void aRowThatPassesTheBudgetIsRefused() {
        assertThatThrownBy(() -> write(TIGHT, file, rows(0, 9), rows(9, 10, id -> padded(id, 20_000_000))))
                .isInstanceOf(InsufficientMemoryException.class);
        Leftovers.assertNone(folder);
    }

    @Test
    void aFailureOfTheEngineEndsTheWriting() {
        Batch batch = rows(0, 10_000);
        try (Sink sink = TIGHT.partitionBy("id").maxPartitions(5).openSink(SCHEMA, lake)) {
            assertThatThrownBy(() -> IntStream.range(0, 1000).forEach(i -> sink.write(batch)))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("--max-partitions");
            Leftovers.assertNone(folder);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriterWaitsForAStuckEngineUntilItIsCancelled(boolean byInterrupt) throws InterruptedException {
        Semaphore stuck = new Semaphore(0);
        Job job = TIGHT.progress((phase, done, total) -> {
            if (done > 0) {
                stuck.acquireUninterruptibly();
                stuck.release();
            }
        });
        Batch batch = rows(0, 100, id -> padded(id, 1000));
        AtomicInteger written = new AtomicInteger();
        CompletableFuture<RuntimeException> ended = new CompletableFuture<>();
        Sink sink = job.openSink(SCHEMA, file);
        Thread writer = new Thread(() -> {
            try {
                for (; written.get() < 10_000; written.incrementAndGet()) {
                    sink.write(batch);
                }
            } catch (RuntimeException e) {
                ended.complete(e);
            }
        });
        writer.start();
        while (!stuck.hasQueuedThreads() || writer.getState() != Thread.State.WAITING) {
            Thread.sleep(5);
        }
        assertThat(written.get() * 100_000L).isLessThan(16_000_000);

        Thread canceller = new Thread(byInterrupt ? writer::interrupt : sink::close);
        canceller.start();
        stuck.release();
        canceller.join();
        writer.join();

        assertThat(ended.getNow(null)).isInstanceOf(CancelledException.class);
        Leftovers.assertNone(folder);
    }

    /** With {@code verify}, the listener is also called on the writer's thread. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aListenerMayCloseItsSinkButNotWaitForIt(boolean verify) {
        Map<Consumer<Sink>, Class<?>> calls = Map.of(
                Sink::close,
                CancelledException.class,
                Sink::commit,
                UsageException.class,
                sink -> sink.write(rows(0, 1)),
                UsageException.class);
        Batch batch = rows(0, 10_000);
        calls.forEach((call, thrown) -> {
            AtomicReference<Sink> open = new AtomicReference<>();
            Job job = TIGHT.verify(verify).progress((phase, done, total) -> {
                if (done > 0) {
                    call.accept(open.get());
                }
            });
            try (Sink sink = job.openSink(SCHEMA, file)) {
                open.set(sink);
                assertThatThrownBy(() -> IntStream.range(0, 1000).forEach(i -> sink.write(batch)))
                        .isInstanceOf(thrown);
            }
            Leftovers.assertNone(folder);
        });
    }

    @Test
    void batchesOfSeveralThreadsStayWhole() {
        try (Sink sink = TIGHT.openSink(SCHEMA, file)) {
            IntStream.range(0, 40).parallel().forEach(i -> sink.write(rows(1000 * i, 1000 * i + 1000)));
            sink.commit();
        }
        List<Integer> ids = new ArrayList<>(ids(file));
        for (int row = 0; row < ids.size(); row += 1000) {
            assertThat(ids.subList(row, row + 1000)).isEqualTo(range(ids.get(row), ids.get(row) + 1000));
        }
        ids.sort(null);
        assertThat(ids).isEqualTo(range(0, 40_000));
    }

    @Test
    void aWideTableFitsASmallBudget() throws SQLException {
        Schema.Builder builder = Schema.builder();
        List<Column> columns = new ArrayList<>();
        for (int column = 0; column < 1500; column++) {
            builder.optional("c" + column, column % 2 == 0 ? Type.Kind.INT32 : Type.Kind.STRING);
            columns.add(rows(column, column + 1000).column(column % 2 == 0 ? "id" : "note"));
        }
        Schema wide = builder.build();
        try (Sink sink = TIGHT.sortBy(SortKey.descending("c0")).openSink(wide, file)) {
            sink.write(Batch.of(wide, columns));
            sink.commit();
        }
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT c1499 FROM " + DuckDb.scan(file)))
                    .hasSize(1000)
                    .startsWith("note 2498")
                    .endsWith("note 1499");
        }
    }

    @Test
    void codedTextWeighsWhatItStandsFor() throws SQLException {
        BinaryColumn notes = BinaryColumn.coded(new int[3000], BinaryColumn.of(padded(1, 10_000)), 3000);
        Batch plain = rows(0, 3000);
        write(TIGHT, file, Batch.of(SCHEMA, plain.column(0), plain.column(1), notes));

        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT sum(length(note)) FROM " + DuckDb.scan(file)))
                    .containsExactly("30000000");
        }
    }

    @Test
    void aSinkWorksOnTheExecutorThatItsWriterOccupies() throws Exception {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        try {
            executor.submit(() -> write(TIGHT.executor(executor), file, rows(0, 100_000)))
                    .get();
        } finally {
            executor.shutdown();
        }
        assertThat(ids(file)).isEqualTo(range(0, 100_000));
    }

    private static Result write(Job job, Path output, Batch... batches) {
        try (Sink sink = job.openSink(SCHEMA, output)) {
            Arrays.stream(batches).forEach(sink::write);
            return sink.commit();
        }
    }

    private static Batch rows(int from, int to) {
        return rows(from, to, id -> "note " + id);
    }

    private static Batch rows(int from, int to, IntFunction<String> note) {
        return Batch.of(
                SCHEMA,
                IntColumn.of(IntStream.range(from, to).toArray()),
                IntColumn.of(IntStream.range(from, to).map(id -> id % 3).toArray()),
                BinaryColumn.of(IntStream.range(from, to).mapToObj(note).toArray(String[]::new)));
    }

    private static String padded(int id, int length) {
        return "0".repeat(length - Integer.toString(id).length()) + id;
    }
}
