package dev.marquetry.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.CancelledException;
import dev.marquetry.Compression;
import dev.marquetry.CorruptDataException;
import dev.marquetry.Finding;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Phase;
import dev.marquetry.Result;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on one session of the oldest Spark, with its own codec libraries, judged by DuckDB. */
class SparkTest {
    private static final int ROWS = 200_000;

    @TempDir
    static Path shared;

    private static SparkSession session;
    private static DuckDb duckDb;
    private static Path input;

    @TempDir
    Path folder;

    private final List<SparkListenerTaskEnd> ends = new CopyOnWriteArrayList<>();
    private volatile Consumer<SparkListenerTaskStart> onStart = start -> {};
    private final SparkListener listener = new SparkListener() {
        @Override
        public void onTaskStart(SparkListenerTaskStart start) {
            onStart.accept(start);
        }

        @Override
        public void onTaskEnd(SparkListenerTaskEnd end) {
            ends.add(end);
        }
    };

    @BeforeAll
    static void start() throws SQLException {
        session = SparkSession.builder()
                .master("local[2,2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.local.dir", shared.toString())
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.kryo.registrationRequired", true)
                .config("spark.unsafe.exceptionOnMemoryLeak", true)
                .config("spark.hadoop.fs.shared.impl", SharedFileSystem.class.getName())
                .config("spark.marquetry.taskSize", "2MB")
                .getOrCreate();
        duckDb = new DuckDb();
        input = shared.resolve("in.parquet");
        duckDb.execute("""
                COPY (SELECT range AS id, nullif(hash(range) %% 500, 7) AS x, 'k' || range %% 3 AS k,
                             md5(range::VARCHAR) AS text, [range, NULL] AS list
                      FROM range(%d)) TO %s (ROW_GROUP_SIZE 20000)
                """.formatted(ROWS, DuckDb.literal(input)));
    }

    @AfterAll
    static void stop() throws SQLException {
        session.stop();
        duckDb.close();
    }

    @BeforeEach
    void listen() {
        session.sparkContext().addSparkListener(listener);
    }

    @AfterEach
    void stopListening() throws TimeoutException {
        ended();
        session.sparkContext().removeSparkListener(listener);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("marquetry-"));
    }

    @Test
    void sortsStablyAndShowsItsRowsAndBytes() throws SQLException, TimeoutException {
        Map<Phase, Long> progress = new HashMap<>();

        Result result = sort().progress((phase, done, total) -> progress.put(phase, done))
                .writeTo(folder.resolve("out"));

        assertSorted();
        assertThat(result.files()).hasSizeGreaterThan(2);
        assertThat(progress).containsEntry(Phase.READ, (long) ROWS).containsEntry(Phase.WRITE, (long) ROWS);
        assertThat(sum(metrics -> metrics.inputMetrics().recordsRead())).isEqualTo(ROWS);
        assertThat(sum(metrics -> metrics.outputMetrics().recordsWritten())).isEqualTo(ROWS);
        assertThat(sum(metrics -> metrics.outputMetrics().bytesWritten())).isEqualTo(result.bytes());
        assertThat(sum(metrics -> metrics.shuffleWriteMetrics().recordsWritten()))
                .isBetween(1L, ROWS / 100L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "lz4", "zstd", "zstd:9"})
    void compactsWithEachCodecAndNoShuffle(String codec) throws SQLException, TimeoutException {
        Marquetry.read(input)
                .on(Spark.cluster(session))
                .where("id < 30000")
                .compression(Compression.parse(codec))
                .verify(true)
                .writeTo(folder.resolve("out"));

        assertThat(duckDb.query("SELECT count(DISTINCT text) FROM " + output())).containsExactly("30000");
        assertThat(sum(metrics -> metrics.shuffleWriteMetrics().bytesWritten())).isZero();
    }

    @Test
    void partitionsThroughTheSessionsFileSystems() throws SQLException, IOException {
        Files.writeString(folder.resolve("list"), "shared://" + input);

        Marquetry.read("@file:" + folder.resolve("list"))
                .on(Spark.cluster(session))
                .partitionBy("k")
                .writeTo("shared://" + folder.resolve("out"));

        assertThat(duckDb.query(
                        "SELECT k || ' ' || min(id % 3) || ' ' || max(id % 3) || ' ' || count(DISTINCT id) FROM "
                                + output() + " GROUP BY k ORDER BY k"))
                .containsExactly("k0 0 0 66667", "k1 1 1 66667", "k2 2 2 66666");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("list", "out");
    }

    @Test
    void attemptsThatAreKilledLeaveNoRows() throws SQLException, TimeoutException {
        onStart = start -> {
            if (start.taskInfo().attemptNumber() == 0) {
                LockSupport.parkNanos(start.taskInfo().index() % 4 * 10_000_000L);
                session.sparkContext().killTaskAttempt(start.taskInfo().taskId(), true, "a test");
            }
        };

        sort().writeTo(folder.resolve("out"));

        assertSorted();
        assertThat(ended()).anyMatch(end -> end.taskInfo().killed());
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    void anInterruptKillsTheTasksAndLeavesNothing() throws TimeoutException {
        Thread caller = Thread.currentThread();
        AtomicBoolean interrupted = new AtomicBoolean();
        onStart = start -> {
            boolean reduces = ends.stream()
                    .anyMatch(end -> end.taskType().equals("ShuffleMapTask") && end.stageId() < start.stageId());
            if (reduces && !interrupted.getAndSet(true)) {
                caller.interrupt();
            }
        };
        Job job = sort().rowGroupRows(10);

        assertThatThrownBy(() -> job.writeTo(folder.resolve("out"))).isInstanceOf(CancelledException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended()).anyMatch(end -> end.taskInfo().killed());
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void cancellingTheJobGroupCancelsTheJob() {
        onStart = start -> session.sparkContext().cancelJobGroup("ours");
        Job job = sort().rowGroupRows(10);

        session.sparkContext().setJobGroup("ours", "", false);
        try {
            assertThatThrownBy(() -> job.writeTo(folder.resolve("out")))
                    .isInstanceOf(CancelledException.class)
                    .hasMessageContainingAll("stopped through Spark", "ours");
        } finally {
            session.sparkContext().clearJobGroup();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void damageFailsAsItDoesOnOneMachine() throws IOException {
        Path damaged = Files.copy(input, folder.resolve("damaged.parquet"));
        try (RandomAccessFile file = new RandomAccessFile(damaged.toFile(), "rw")) {
            file.seek(4);
            file.write(new byte[40]);
        }
        Job job = Marquetry.read(damaged).sortBy(SortKey.ascending("x"));
        Throwable local = catchThrowable(() -> job.writeTo(folder.resolve("out")));

        assertThatThrownBy(() -> job.on(Spark.cluster(session)).writeTo(folder.resolve("out")))
                .isInstanceOf(CorruptDataException.class)
                .hasMessage(local.getMessage());
        assertThat(folder.toFile().list()).containsExactly("damaged.parquet");
    }

    @Test
    void inspectsAndVerifies() {
        assertThat(sort().inspect("id").rows()).isEqualTo(ROWS);
        assertThat(sort().verifyAgainst(input).findings())
                .singleElement()
                .matches(finding -> finding.kind() == Finding.Kind.ORDER);
    }

    private static Job sort() {
        return Marquetry.read(input).on(Spark.cluster(session)).sortBy(SortKey.descending("x"));
    }

    private void assertSorted() throws SQLException {
        String rows = "SELECT md5(string_agg(concat_ws(' ', id, x, k, text, list::VARCHAR), ',' ORDER BY %s)) FROM %s";
        assertThat(duckDb.query(rows.formatted("filename, file_row_number", output())))
                .isEqualTo(duckDb.query(rows.formatted("x DESC NULLS LAST, id", DuckDb.scan(input))));
    }

    private String output() {
        return DuckDb.scan(folder.resolve("out/**/*.parquet"));
    }

    private List<SparkListenerTaskEnd> ended() throws TimeoutException {
        session.sparkContext().listenerBus().waitUntilEmpty(120_000);
        return ends;
    }

    private long sum(ToLongFunction<TaskMetrics> metric) throws TimeoutException {
        return ended().stream()
                .map(SparkListenerTaskEnd::taskMetrics)
                .mapToLong(metric)
                .sum();
    }
}
