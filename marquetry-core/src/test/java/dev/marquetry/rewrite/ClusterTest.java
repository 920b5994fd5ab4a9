package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.float64;
import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.oracle.RandomTable.oneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.ChangedPartition;
import dev.marquetry.Cluster;
import dev.marquetry.IfExists;
import dev.marquetry.Inspection;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.Result;
import dev.marquetry.SortKey;
import dev.marquetry.UsageException;
import dev.marquetry.Verdict;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on a cluster that repeats every task, against the same jobs in one process and against a naive sort. */
class ClusterTest {
    private static final int ROWS = 40_000;
    private static final long SMALL_TASKS = 150_000;

    @TempDir
    Path folder;

    private UnsteadyCluster cluster;
    private int outputs;

    static IntStream seeds() {
        return IntStream.range(0, 5);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anySchemaIsSortedStably(int seed) {
        Random random = new Random(seed * 7919L);
        MessageType schema = seed == 0 ? RandomSchema.everyType() : RandomSchema.of(random, 6);
        Table table = RandomTable.of(random, schema, 1500);
        for (int file = 0; file < 3; file++) {
            Folders.write(
                    table.slice(500 * file, 500 * file + 500),
                    Layout.random(random, 500),
                    folder.resolve("in/" + file + ".parquet"));
        }
        List<OrderBy> order = new ArrayList<>();
        List<SortKey> keys = new ArrayList<>();
        for (int i = 0; i < 2 && !OrderBy.sortable(schema).isEmpty(); i++) {
            OrderBy key =
                    new OrderBy(oneOf(random, OrderBy.sortable(schema)), random.nextBoolean(), random.nextBoolean());
            order.add(key);
            keys.addAll(SortKey.parse(String.join(".", schema.getPaths().get(key.column()))
                    + (key.descending() ? ":desc" : "")
                    + (key.nullsFirst() ? ":nulls-first" : "")));
        }

        Result result = on(input(), 2, 1).sortBy(keys).verify(true).writeTo(folder.resolve("out"));

        Table expected = table.sorted(order);
        int next = 0;
        for (String file : Folders.files(folder.resolve("out"))) {
            Table written = ParquetJava.read(folder.resolve("out").resolve(file));
            written.assertSameRows(expected.slice(next, next + written.rows()));
            next += written.rows();
        }
        assertThat(next).isEqualTo(table.rows());
        assertThat(result.files()).hasSizeGreaterThan(1);
        Leftovers.assertNone(folder, "in", "out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x:desc:nulls-first", "k,x", "long", "hilbert(x,k)", "hot,hilbert(long,n)"})
    void sortsAsOneProcessDoes(String keys) {
        writeEvents("in/a.parquet", 0, ROWS);

        Result result = compare(input().sortBy(SortKey.parse(keys)));

        assertThat(result.files()).hasSizeGreaterThan(2);
    }

    @Test
    void filtersProjectsAndAddsTheSourceAsOneProcessDoes() {
        writeEvents("in/a.parquet", 0, ROWS / 2);
        writeEvents("in/b.parquet", ROWS / 2, ROWS);

        compare(input().where("n < 60 AND k <> 'k3'")
                .columns("id", "x", "n")
                .sourceColumn("from")
                .sortBy(SortKey.parse("hilbert(x,n),from:desc")));
    }

    @Test
    void aHotKeyIsSpreadOverEvenTasks() {
        writeEvents("in/a.parquet", 0, ROWS);

        Result result = compare(input().sortBy(SortKey.ascending("hot")));

        assertThat(result.files()).hasSizeGreaterThan(5).allMatch(file -> file.rows() < ROWS / 4);
    }

    @Test
    void onlyAHugePartitionGetsSeveralFiles() {
        writeEvents("in/a.parquet", 0, ROWS);

        Result result = compare(input().partitionBy("hot"));

        Map<String, Long> files = result.files().stream()
                .collect(Collectors.groupingBy(file -> file.keys().get("hot"), Collectors.counting()));
        assertThat(files.remove("0")).isGreaterThan(4);
        assertThat(files)
                .hasSize(20)
                .allSatisfy((path, count) -> assertThat(count).isOne());
    }

    @Test
    void transformsSortKeysAndNotesOfPartitionsAreThoseOfOneProcess() {
        writeEvents("in/a.parquet", 0, ROWS);

        Result result = compare(input().partitionBy("k", "bucket(2,n)")
                .sortBy(SortKey.descending("x"))
                .maxFileRows(1000)
                .maxOpenFiles(1)
                .verify(true));

        assertThat(result.notes()).anyMatch(note -> note.contains("empty text"));
        assertThatThrownBy(() -> on(input(), 2, SMALL_TASKS)
                        .partitionBy("id")
                        .maxPartitions(ROWS - 1)
                        .writeTo(folder.resolve("many")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("more than " + (ROWS - 1) + " partitions");
    }

    @Test
    void compactionAndSortingWithinSmallFoldersNeedNoShuffle() {
        for (int file = 0; file < 24; file++) {
            writeEvents("in/" + file / 12 + "/day=" + file % 12 + "/a.parquet", 1000 * file, 1000 * file + 1000);
        }
        Job both = Marquetry.read(folder.resolve("in/0"), folder.resolve("in/1"));

        for (Job job : List.of(both, both.sortBy(SortKey.ascending("x")), both.where("day > 3 AND n < 9"))) {
            Result result = compare(job);

            assertThat(cluster.shuffles).isEmpty();
            assertThat(result.files()).hasSameSizeAs(result.partitions());
            assertThat(result.limits().get("write_tasks")).isGreaterThan(1);
        }
    }

    @Test
    void foldersThatSpellOnePartitionAreSortedTogether() {
        writeEvents("in/day=1/a.parquet", 0, 3000);
        writeEvents("in/day=NULL/a.parquet", 3000, 6000);
        writeEvents("in/day=__HIVE_DEFAULT_PARTITION__/a.parquet", 6000, 9000);

        assertThat(compare(input().sortBy(SortKey.ascending("x"))).partitions()).hasSize(2);
    }

    @Test
    void aFewLargePartitionsNeedNoShuffle() {
        writeEvents("in/a.parquet", 0, ROWS);

        Result result = compare(input().partitionBy("truncate(50,n)"));

        assertThat(cluster.shuffles).isEmpty();
        assertThat(result.files()).hasSizeBetween(4, 12);
    }

    @Test
    void mapTasksOfManyBlocksMergeThemForManyReduceTasks() {
        Folders.write(
                Table.flat(
                        "required int32 id; required int32 n;",
                        700_000,
                        Plain::int32,
                        row -> int32(new SplittableRandom(row).nextInt(50))),
                Layout.DEFAULT.rowGroupRows(10_000),
                folder.resolve("in/a.parquet"));
        Job job = input().sortBy(SortKey.descending("n"));

        on(job, 1, 250_000).writeTo(folder.resolve("out"));

        job.writeTo(folder.resolve("local"));
        assertThat(Folders.idsByPartition(folder.resolve("out")).get("").toArray())
                .isEqualTo(
                        Folders.idsByPartition(folder.resolve("local")).get("").toArray());
    }

    @Test
    void everyWayOfMeetingOldDataCommitsOnce() {
        writeEvents("in/a.parquet", 0, 6000);
        Path out = folder.resolve("out");
        Job job = on(input(), 2, 50_000).partitionBy("hot");
        job.writeTo(out);

        assertThatThrownBy(() -> job.writeTo(out)).isInstanceOf(MarquetryException.class);
        job.ifExists(IfExists.APPEND).writeTo(out);
        assertThat(rows(out)).isEqualTo(12_000);

        Job some = job.where("hot = 0").ifExists(IfExists.REPLACE_PARTITIONS);
        assertThat(some.dryRun(out).filesToDelete()).isNotEmpty().allMatch(file -> file.contains("hot=0"));
        ChangedPartition hot = some.writeTo(out).partitions().get(0);
        assertThat(hot.rowsRemoved()).isEqualTo(2 * hot.rowsWritten());
        assertThat(rows(out)).isEqualTo(12_000 - hot.rowsWritten());

        job.ifExists(IfExists.REPLACE).writeTo(out);
        Map<String, List<Integer>> before = Folders.idsByPartition(out);
        Result inPlace =
                on(Marquetry.read(out), 2, 1 << 30).ifExists(IfExists.REPLACE).writeTo(out);
        assertThat(inPlace.filesLeftAlone()).isEqualTo(20);
        assertThat(Folders.idsByPartition(out)).isEqualTo(before);
        assertThat(Folders.files(out)).hasSize(21);
        Leftovers.assertNone(folder, "in", "out");
    }

    /** HDFS takes a file's erasure coding from that folder. */
    @Test
    void tasksTellTheStorageWhichFolderTheirFilesAreBoundFor() throws IOException {
        writeEvents("in/a.parquet", 0, 3000);
        Path out = folder.toRealPath().resolve("out");

        on(input(), 2, SMALL_TASKS).partitionBy("bucket(2,n)").writeTo(out);

        assertThat(cluster.destinations.stream().map(file -> Path.of(file).getParent()))
                .containsExactlyInAnyOrder(out.resolve("n_bucket=0"), out.resolve("n_bucket=1"));
    }

    /** Spark keeps a job group in what a thread inherits, and marks the thread that submits. */
    @Test
    void theClusterIsNotCalledFromTheThreadsOfAnExecutor() {
        writeEvents("in/a.parquet", 0, 3000);
        List<Runnable> offered = new CopyOnWriteArrayList<>();

        Result result = on(input(), 2, SMALL_TASKS).executor(offered::add).writeTo(folder.resolve("out"));

        assertThat(result.rows()).isEqualTo(3000);
        assertThat(offered).isEmpty();
    }

    @Test
    void filesThatDifferInTheirColumnsAreSortedAsOneProcessDoes() {
        writeEvents("in/a.parquet", 0, 9000);
        Folders.write(
                Table.flat(
                        "required int64 n; required int32 id; required binary extra (STRING);",
                        9000,
                        row -> Plain.int64(row % 70),
                        row -> int32(9000 + row),
                        row -> text("e" + row % 5)),
                Layout.DEFAULT.rowGroupRows(2000),
                folder.resolve("in/b.parquet"));

        compare(input().sortBy(SortKey.parse("extra:desc,n")));
        assertThat(cluster.shuffles).contains("Order rows and write files");
        compare(input().partitionBy("k").sortBy(SortKey.parse("x:nulls-first")));
    }

    @Test
    void keysThatAreLongerThanTheirSamplesKeepTheirOrder() {
        String prefix = "p".repeat(9000);
        Folders.write(
                Table.flat(
                        "required int32 id; required binary k (STRING);",
                        600,
                        Plain::int32,
                        row -> text(row % 3 + prefix + row * 7 % 11)),
                Layout.DEFAULT.rowGroupRows(50),
                folder.resolve("in/a.parquet"));

        assertThat(compare(input().sortBy(SortKey.ascending("k"))).files()).hasSizeGreaterThan(1);
        assertThat(compare(input().sortBy(SortKey.descending("k"))).files()).hasSizeGreaterThan(1);
    }

    @Test
    void noRowsMakeNoFiles() {
        writeEvents("in/a.parquet", 0, 6000);
        writeEvents("empty.parquet", 0, 0);

        assertThat(compare(input().where("n < 0").sortBy(SortKey.ascending("x")))
                        .rows())
                .isZero();
        assertThat(compare(Marquetry.read(folder.resolve("empty.parquet"))
                                .partitionBy("k")
                                .sortBy(SortKey.parse("hilbert(x,n)")))
                        .rows())
                .isZero();
    }

    @Test
    void oneFileAsTheOutputIsRefused() {
        assertThatThrownBy(() -> on(input(), 2, SMALL_TASKS).writeTo(folder.resolve("out.parquet")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("a cluster writes a folder");
    }

    @Test
    void verificationFindsWhatOneProcessFinds() {
        writeEvents("in/a.parquet", 0, 9000);
        writeEvents("changed/a.parquet", 1, 9001);
        writeEvents("swapped/a.parquet", 3000, 9000);
        writeEvents("swapped/b.parquet", 0, 3000);

        for (String other : List.of("in", "changed", "swapped")) {
            for (String key : List.of("id", "x")) {
                Job job = input().sortBy(SortKey.ascending(key));
                Verdict verdict = on(job, 3, 100_000).verifyAgainst(folder.resolve(other));

                assertThat(verdict).usingRecursiveComparison().isEqualTo(job.verifyAgainst(folder.resolve(other)));
                assertThat(verdict.passed()).isEqualTo(other.equals("in") && key.equals("id"));
            }
        }
    }

    @Test
    void inspectionIsThatOfOneProcessAlsoWhenTasksMergeResults() throws IOException {
        for (int file = 0; file < 40; file++) {
            writeEvents("in/day=" + file % 4 + "/" + file + ".parquet", 50 * file, 50 * file + 50);
        }
        Files.writeString(folder.resolve("in/day=0/damaged.parquet"), "not Parquet");
        Job job = input().where("day > 0 AND id < 900");

        Inspection found = on(job, 15, SMALL_TASKS).inspect("id", "k");

        assertThat(found).usingRecursiveComparison().isEqualTo(job.inspect("id", "k"));
        assertThat(found.damaged()).hasSize(1);
        assertThat(cluster.shuffles).contains("Read footers");
    }

    @Test
    void whatTheDriverGetsOfFootersDoesNotGrowWithThem() {
        Folders.write(events(0, 2000), Layout.DEFAULT.rowGroupRows(4), folder.resolve("in/a.parquet"));

        on(input(), 1, SMALL_TASKS).head(1);

        assertThat(ParquetJava.bytesOf(folder.resolve("in/a.parquet")).length
                        - ParquetJava.footerStart(ParquetJava.bytesOf(folder.resolve("in/a.parquet"))))
                .isGreaterThan(200_000);
        assertThat(cluster.largestResult).isBetween(1L, 5000L);
    }

    /** Runs a job in both ways, and demands the same ids in the same order in each partition. */
    private Result compare(Job job) {
        Path local = folder.resolve("local" + outputs);
        Path spread = folder.resolve("spread" + outputs++);
        Result expected = job.writeTo(local);
        Result result = on(job, 3, SMALL_TASKS).writeTo(spread);
        assertThat(Folders.idsByPartition(spread)).isEqualTo(Folders.idsByPartition(local));
        assertThat(result.notes()).isEqualTo(expected.notes());
        assertThat(result.rows()).isEqualTo(expected.rows());
        if (result.rows() > 0) {
            assertThat(Marquetry.read(local).verifyAgainst(spread).findings()).isEmpty();
        }
        return result;
    }

    private Job input() {
        return Marquetry.read(folder.resolve("in"));
    }

    /** With {@code taskBytes} at 1, tasks are so small that there are several. */
    private Job on(Job job, int slots, long taskBytes) {
        cluster = new UnsteadyCluster(
                folder, slots, taskBytes > 1 ? taskBytes : job.inspect().decodedBytes() / 3 + 1);
        return job.on(Cluster.of(cluster));
    }

    private static long rows(Path output) {
        return Folders.idsByPartition(output).values().stream()
                .mapToLong(List::size)
                .sum();
    }

    private void writeEvents(String name, int from, int to) {
        Folders.write(events(from, to), Layout.DEFAULT.rowGroupRows(7000), folder.resolve(name));
    }

    /** Nine rows in ten have the same {@code hot}, and {@code long} differs only after a long prefix. */
    private static Table events(int from, int to) {
        IntUnaryOperator mixed = row -> new SplittableRandom(from + row).nextInt(1000);
        return Table.flat(
                "required int32 id; optional double x; optional binary k (STRING); required int32 n; required int32 hot;"
                        + " required binary long (STRING);",
                to - from,
                row -> int32(from + row),
                row -> mixed.applyAsInt(row) % 7 == 0
                        ? null
                        : float64(mixed.applyAsInt(row) % 7 == 1 ? Double.NaN : mixed.applyAsInt(row) - 500.0),
                row -> mixed.applyAsInt(row) % 9 == 0
                        ? null
                        : text(mixed.applyAsInt(row) % 9 == 1 ? "" : "k" + mixed.applyAsInt(row) % 9),
                row -> int32(mixed.applyAsInt(row) / 10),
                row -> int32((from + row) % 10 > 0 ? 0 : 1 + (from + row) / 10 % 20),
                row -> text("the same prefix " + mixed.applyAsInt(row)));
    }
}
