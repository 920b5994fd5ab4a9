package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Folders.contents;
import static dev.marquetry.rewrite.Folders.files;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.keyed;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.ChangedPartition;
import dev.marquetry.DryRun;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.Result;
import dev.marquetry.SortKey;
import dev.marquetry.StorageException;
import dev.marquetry.UsageException;
import dev.marquetry.internal.storage.Disk;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for replacing data, over whole jobs. A dry run goes before each, and must agree with it. */
class ReplacingTest {
    @TempDir
    Path folder;

    private Path lake;
    private int inputs;

    @BeforeEach
    void writeLake() {
        lake = folder.resolve("lake");
        byK(keyed(0, "a", "a", "b", "b")).maxFileRows(1).writeTo(lake);
    }

    @Test
    void existingDataIsRefusedByDefault() {
        assertRefused(byK(keyed(4, "c")), lake, "--if-exists");
    }

    @Test
    void appendAddsRowsAfterThoseThatAreThere() {
        run(byK(keyed(4, "a", "c")).ifExists(IfExists.APPEND), lake);

        assertLake(Map.of("k=a", List.of(0, 1, 4), "k=b", List.of(2, 3), "k=c", List.of(5)));
    }

    @Test
    void aPartitionIsReplacedAsAWholeAndTheOthersStay() {
        Result result = run(byK(keyed(4, "a", "c")).ifExists(IfExists.REPLACE_PARTITIONS), lake);

        assertLake(Map.of("k=a", List.of(4), "k=b", List.of(2, 3), "k=c", List.of(5)));
        assertThat(result.partitions())
                .containsExactly(new ChangedPartition("k=a", 1, 2), new ChangedPartition("k=c", 1, 0));
    }

    @Test
    void onlyPartitionsThatPassTheFilterAreReplaced() {
        run(byK(keyed(4, "a", "b")).where("id = 5").ifExists(IfExists.REPLACE_PARTITIONS), lake);
        run(
                Marquetry.read(input(ids(6, 8))).where("id < 0").ifExists(IfExists.REPLACE_PARTITIONS),
                lake.resolve("k=a"));

        assertLake(Map.of("k=a", List.of(0, 1), "k=b", List.of(5)));
    }

    @Test
    void aPartitionIsOneUnderEverySpelling() {
        write(keyed(9, "a b"), lake.resolve("k=a%20b/old.parquet"));
        Result result = run(byK(keyed(4, "a b")).ifExists(IfExists.REPLACE_PARTITIONS), lake);

        assertThat(idsByPartition(lake).values()).containsExactlyInAnyOrder(List.of(0, 1), List.of(2, 3), List.of(4));
        assertThat(result.partitions())
                .singleElement()
                .returns(1L, ChangedPartition::rowsWritten)
                .returns(1L, ChangedPartition::rowsRemoved);
    }

    @Test
    void replaceRemovesEveryPartitionWithItsChecksumsAndLeavesMarkers() {
        for (String name : List.of("_SUCCESS", "_temporary/0/x", "_metadata", "k=b/.part-00000.parquet.crc")) {
            Disk.write(lake.resolve(name), "x");
        }
        Result result = run(byK(keyed(4, "a")).ifExists(IfExists.REPLACE), lake);

        assertThat(files(lake)).containsExactly("_SUCCESS", "_temporary/0/x", "k=a/part-g000001-00000.parquet");
        assertThat(result.partitions())
                .containsExactly(new ChangedPartition("k=a", 1, 2), new ChangedPartition("k=b", 0, 2));
    }

    @Test
    void strangersAndTableFormatsAreRefused() {
        Disk.write(lake.resolve("k=a/notes.txt"), "mine");
        assertRefused(byK(keyed(4, "a")).ifExists(IfExists.REPLACE), lake, "notes.txt");
        assertRefused(byK(keyed(4, "a")).ifExists(IfExists.REPLACE_PARTITIONS), lake, "notes.txt");

        Disk.write(lake.resolve("_delta_log/00000000000000000000.json"), "{}");
        assertRefused(byK(keyed(4, "b")).ifExists(IfExists.APPEND), lake.resolve("k=b"), "Delta");
        assertRefused(Marquetry.read(lake.resolve("k=b")), folder.resolve("copy"), "Delta");
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "REPLACE_PARTITIONS"})
    void otherKeysAndClashingSchemasAreRefused(IfExists mode) {
        Table textIds = Table.flat(
                "optional binary k (STRING); required binary id (STRING);", 1, row -> text("c"), row -> text("x"));
        Table numberKeys = Table.flat("required int32 k; required int32 id;", 1, Plain::int32, Plain::int32);

        assertRefused(byK(keyed(4, "c")).partitionBy("id").ifExists(mode), lake, "partitioned by k");
        assertRefused(byK(textIds).ifExists(mode), lake, "column id");
        assertRefused(byK(textIds).ifExists(mode), lake.resolve("k=c"), "column id");
        assertRefused(byK(numberKeys).ifExists(mode), lake, "column k");
    }

    @Test
    void anotherTransformUnderTheSameFolderNameIsRefused() {
        Path buckets = folder.resolve("buckets");
        Job job = Marquetry.read(input(ids(0, 9))).ifExists(IfExists.APPEND);
        run(job.partitionBy("bucket(2,id)"), buckets);
        run(job.partitionBy("bucket(2,id)"), buckets);

        assertRefused(job.partitionBy("bucket(3,id)"), buckets, "bucket(2,id)");
        assertRefused(
                Marquetry.read(buckets.resolve("id_bucket=0"))
                        .partitionBy("bucket(3,id)")
                        .ifExists(IfExists.REPLACE),
                buckets,
                "bucket(2,id)");
    }

    @Test
    void keysInTheOutputsPathAreNotRepeatedAndMustBeTrue() {
        run(byK(keyed(4, "c")), lake.resolve("k=c"));
        run(Marquetry.read(input(keyed(5, "d"))), lake.resolve("k=d"));
        run(inPlace(lake.resolve("k=a")).sortBy(SortKey.descending("id")), lake.resolve("k=a"));

        assertLake(Map.of("k=a", List.of(1, 0), "k=b", List.of(2, 3), "k=c", List.of(4), "k=d", List.of(5)));
        assertThat(files(lake))
                .allMatch(file -> !ParquetJava.read(lake.resolve(file)).schema().containsField("k"));
        for (Job job : List.of(byK(keyed(6, "e", "f")), Marquetry.read(input(keyed(6, "f"))))) {
            assertThatThrownBy(() -> job.writeTo(lake.resolve("k=e")))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("k=f");
        }
    }

    @Test
    void sortAndCompactKeepThePartitionsAndOnlyPartitionChangesThem() {
        run(Marquetry.read(lake).sortBy(SortKey.descending("k"), SortKey.descending("id")), folder.resolve("sorted"));
        run(Marquetry.read(lake.resolve("k=b")), folder.resolve("part"));
        assertThat(idsByPartition(folder.resolve("sorted")))
                .isEqualTo(Map.of("k=a", List.of(1, 0), "k=b", List.of(3, 2)));
        assertThat(files(folder.resolve("part"))).containsExactly("k=b/part-00000.parquet");

        run(inPlace(lake).partitionBy("truncate(3,id)"), lake);
        run(inPlace(lake).sortBy(SortKey.descending("id")), lake);
        assertLake(Map.of("id_trunc=0", List.of(2, 1, 0), "id_trunc=3", List.of(3)));

        run(inPlace(lake).partitionBy(), lake);
        assertThat(Marquetry.read(lake).head(1)).containsExactly(Map.of("k", "b", "id", 2L));
        assertThat(lake.toFile().list()).hasSize(1);
    }

    @Test
    void inPlaceAGlobOrAFilterOnKeysChoosesWhatIsRewritten() {
        run(Marquetry.read(lake + "/k=a/*.parquet").ifExists(IfExists.REPLACE).sortBy(SortKey.descending("id")), lake);
        assertLake(Map.of("k=a", List.of(1, 0), "k=b", List.of(2, 3)));

        Result result = run(inPlace(lake).where("k = 'b'").sortBy(SortKey.descending("id")), lake);
        run(inPlace(lake).where("k = 'none'"), lake);
        assertLake(Map.of("k=a", List.of(1, 0), "k=b", List.of(3, 2)));
        assertThat(result.filesLeftAlone()).isOne();
        assertRefused(inPlace(lake).where("k = 'b'").partitionBy("id"), lake, "partitioned by k");
    }

    @Test
    void lossNeedsLeave() {
        assertRefused(inPlace(lake).where("id > 0"), lake, "--allow-loss");
        assertRefused(inPlace(lake).columns("k"), lake, "--allow-loss");
        assertRefused(byK(keyed(0)).ifExists(IfExists.REPLACE), lake, "--allow-loss");
        assertRefused(
                byK(keyed(4, "a", "b")).where("id <> 4 AND id <> 5").ifExists(IfExists.REPLACE), lake, "--allow-loss");

        run(inPlace(lake).where("k = 'a' AND id > 0").allowLoss(true), lake);
        assertLake(Map.of("k=a", List.of(1), "k=b", List.of(2, 3)));
        run(byK(keyed(0)).ifExists(IfExists.REPLACE).allowLoss(true), lake);
        assertLake(Map.of());
    }

    @Test
    void anOutputInsideTheInputIsRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), lake);

        assertRefused(Marquetry.read(lake), lake.resolve("sorted"), "inside the input");
        assertRefused(Marquetry.read(lake), lake.resolve("all.parquet"), "inside the input");
        assertRefused(Marquetry.read(lake).ifExists(IfExists.APPEND), link, "own input");
    }

    @Test
    void aPartitionThatIsAlreadyRightMayBeNamedAsTheOutput() {
        Job job = inPlace(lake).where("k = 'a'");
        run(job, lake.resolve("k=a"));

        assertThat(run(job, lake.resolve("k=a")).filesRemoved()).isZero();
        assertLake(Map.of("k=a", List.of(0, 1), "k=b", List.of(2, 3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"first.parquet", "the-last.parquet"})
    void aLinkToAFileOfTheSameDatasetIsRefusedInPlace(String name) throws IOException {
        Files.createSymbolicLink(lake.resolve("k=a/" + name), lake.resolve("k=a/part-00000.parquet"));

        assertRefused(inPlace(lake).sortBy(SortKey.descending("id")), lake, "Remove the link");
    }

    @Test
    void aFailureMidwayLeavesTheOldData() {
        Map<String, Integer> before = contents(lake);
        Job job = byK(keyed(4, "a", "a", "a"))
                .maxFileRows(1)
                .ifExists(IfExists.REPLACE)
                .fileName((keys, number) -> number + ".parquet".substring(number / 2));

        assertThatThrownBy(() -> job.writeTo(lake)).isInstanceOf(UsageException.class);
        assertThat(contents(lake)).isEqualTo(before);
        Leftovers.assertNone(folder, "inputs", "lake");
    }

    @Test
    void aSecondJobIsRefusedAndALaterArrivalStays() {
        Job second = byK(keyed(5, "b")).ifExists(IfExists.APPEND);
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        byK(keyed(4, "a"))
                .ifExists(IfExists.REPLACE)
                .fileName((keys, number) -> {
                    refusals.add(catchThrowable(() -> second.writeTo(lake.resolve("k=b"))));
                    write(keyed(6, "b"), lake.resolve("k=b/late.parquet"));
                    return "new.parquet";
                })
                .writeTo(lake);

        assertThat(refusals.get(0)).isInstanceOf(StorageException.class).hasMessageContaining("another job");
        assertLake(Map.of("k=a", List.of(4), "k=b", List.of(6)));
    }

    @Test
    void aFileInAFolderOfParquetFilesIsStagedOutsideIt() {
        Path flat = folder.resolve("flat");
        Path file = write(ids(0, 3), flat.resolve("a.parquet"));
        Set<String> seen = ConcurrentHashMap.newKeySet();
        inPlace(file)
                .sortBy(SortKey.descending("id"))
                .progress((phase, done, total) ->
                        seen.addAll(List.of(flat.toFile().list())))
                .writeTo(file);

        assertThat(seen).containsExactly("a.parquet");
        assertThat(ids(file)).containsExactly(2, 1, 0);
        Leftovers.assertNone(folder, "inputs", "lake", "flat");
    }

    private Path input(Table table) {
        return write(table, folder.resolve("inputs/" + inputs++ + ".parquet"));
    }

    private Job byK(Table table) {
        return Marquetry.read(input(table)).partitionBy("k");
    }

    private static Job inPlace(Path input) {
        return Marquetry.read(input).ifExists(IfExists.REPLACE);
    }

    private Result run(Job job, Path output) {
        Map<String, Integer> before = contents(folder);
        DryRun plan = job.dryRun(output);
        assertThat(contents(folder)).isEqualTo(before);

        Result result = job.verify(true).writeTo(output);
        assertThat(plan.filesToDelete())
                .containsExactlyInAnyOrderElementsOf(before.keySet().stream()
                        .map(folder::resolve)
                        .filter(Files::notExists)
                        .map(Path::toString)
                        .toList());
        return result;
    }

    private void assertRefused(Job job, Path output, String message) {
        Map<String, Integer> before = contents(folder);
        assertThatThrownBy(() -> job.writeTo(output))
                .isInstanceOf(MarquetryException.class)
                .hasMessageContaining(message);
        assertThatThrownBy(() -> job.dryRun(output), "the dry run")
                .isInstanceOf(MarquetryException.class)
                .hasMessageContaining(message);
        assertThat(contents(folder)).isEqualTo(before);
    }

    private void assertLake(Map<String, List<Integer>> expected) {
        assertThat(idsByPartition(lake)).isEqualTo(expected);
    }
}
