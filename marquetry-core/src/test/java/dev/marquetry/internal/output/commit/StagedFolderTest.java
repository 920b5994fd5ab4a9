package dev.marquetry.internal.output.commit;

import static dev.marquetry.internal.output.commit.ExistingOutput.APPEND;
import static dev.marquetry.internal.output.commit.ExistingOutput.FAIL;
import static dev.marquetry.internal.output.commit.ExistingOutput.REPLACE;
import static dev.marquetry.internal.output.commit.ExistingOutput.REPLACE_PARTITIONS;
import static dev.marquetry.internal.output.commit.FolderJob.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.internal.storage.Disk;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class StagedFolderTest {
    private Path home;
    private Path out;

    @BeforeEach
    void setUp(@TempDir Path temporary) throws IOException {
        home = temporary.toRealPath();
        out = home.resolve("out");
    }

    private Path old(String path) {
        return Disk.write(out.resolve(path), "old");
    }

    private FolderJob job(ExistingOutput existing) {
        return new FolderJob(out, existing);
    }

    private void assertFiles(String... paths) {
        assertThat(FolderJob.files(out)).containsOnlyKeys(paths);
        assertThat(Disk.snapshot(home).keySet()).noneMatch(path -> path.contains(".marquetry"));
    }

    private void assertRefused(FolderJob job, String message, String... partitions) {
        Map<String, String> before = Disk.snapshot(home);
        assertThatThrownBy(() -> job.run(partitions)).hasMessageContaining(message);
        assertThat(Disk.snapshot(home)).isEqualTo(before);
    }

    @Test
    void aNewFolderIsStagedOutOfSightAndAppearsInOneUnflushedStep() {
        FaultyStorage recorder = FaultyStorage.recording();
        StagedFolder folder = job(FAIL).keys("k", "j").stage(recorder.storage(), "k=1/j=1", "k=1/j=2", "k=1/j=2");
        assertThat(out).doesNotExist();
        assertThat(Disk.snapshot(home).keySet()).noneMatch(path -> path.endsWith(".parquet"));
        assertThat(Path.of(folder.parts().get(0).stagedEntry().location())).hasContent("new");
        assertThat(FolderJob.commit(folder).added()).hasSize(3).isSorted();
        assertFiles("k=1/j=1/part-0.parquet", "k=1/j=2/part-0.parquet", "k=1/j=2/part-1.parquet");
        assertThat(recorder.calls()).noneMatch(call -> call.startsWith("sync") || call.startsWith("publish"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewPartitionOfADatasetIsFlushedUpToTheRoot(boolean folderExists) throws IOException {
        old("k=1/j=1/i=1/part-0.parquet");
        Path target = out.resolve("k=2/j=1");
        if (folderExists) {
            Files.createDirectories(target);
        }
        FaultyStorage recorder = FaultyStorage.recording();
        FolderJob.commit(new FolderJob(target, FAIL).keys("i").stage(recorder.storage(), "i=1"));

        String tree = home + "/.marquetry-out.staging/files/tree";
        assertThat(recorder.calls())
                .containsSubsequence(
                        "sync " + tree + "/i=1/part-0.parquet~",
                        "sync " + (folderExists ? target : tree) + "/i=1",
                        "sync " + out + "/k=2",
                        "sync " + out)
                .contains("sync " + (folderExists ? target : tree));
    }

    @Test
    void threadsShareFoldersAndASuspendedFileGoesOn() {
        StagedFolder folder = job(FAIL).stage(LOCAL);
        IntStream.range(0, 200).parallel().forEach(i -> {
            StagedPart part = folder.create("k=" + i / 8, i + ".parquet");
            part.append(new byte[] {'a'}, 0, 1);
            part.suspend();
            part.append(new byte[] {'b'}, 0, 1);
            part.seal();
        });
        FolderJob.commit(folder);
        assertThat(FolderJob.files(out).values()).hasSize(200).containsOnly("ab");
    }

    @Test
    void failTakesAFolderWithoutDataButNoOther() throws IOException {
        old("_SUCCESS");
        StagedFolder late = job(FAIL).stage(LOCAL, "k=1");
        Path theirs = old("k=2/theirs.parquet");
        assertThatThrownBy(() -> FolderJob.commit(late)).hasMessageContaining("already exists");
        Files.delete(theirs);
        job(FAIL).run("k=1");
        assertFiles("_SUCCESS", "k=1/part-0.parquet");
        assertRefused(job(FAIL), "--if-exists append", "k=2");
        assertRefused(new FolderJob(out.resolve("_SUCCESS"), REPLACE), "is a file");
    }

    @Test
    void appendedFilesTakeNoLiveNameAndSortAfterEarlierOnes() {
        old("k=1/part-1.parquet");
        old("notes.txt");
        job(APPEND).run("k=1", "k=1", "k=1", "k=2");
        job(APPEND).run("k=1");
        assertThat(FolderJob.files(out).keySet())
                .containsExactly(
                        "k=1/part-1.parquet",
                        "k=1/part-g000001-0.parquet",
                        "k=1/part-g000001-1.parquet",
                        "k=1/part-g000001-2.parquet",
                        "k=1/part-g000002-0.parquet",
                        "k=2/part-0.parquet",
                        "notes.txt");
    }

    @Test
    void aNameOfTheUsersIsKeptUnlessItIsLive() {
        old("monday-0.parquet");
        old("Data.parquet");
        try (StagedFolder folder = job(APPEND).keys().stage(LOCAL)) {
            assertThat(folder.create("", "tuesday-0.parquet").location()).endsWith("/tuesday-0.parquet");
            assertThat(folder.create("", "data.parquet").location()).endsWith("/g000001-data.parquet");
            assertThatThrownBy(() -> folder.create("", "data.parquet")).hasMessageContaining("two files were named");
            assertThatThrownBy(() -> folder.create("", "../a.parquet")).hasMessageContaining("--file-name");
            assertThatThrownBy(() -> folder.create("", "x".repeat(255))).hasMessageContaining("too long");
            assertThatThrownBy(() -> folder.create("k=" + "é".repeat(127), "a")).hasMessageContaining("truncate(");
        }
    }

    @Test
    void replacePartitionsReplacesThoseWrittenAsAWholeUnderAnySpelling() {
        old("k=a%20b/1.parquet");
        old("k=a b/2.parquet");
        old("k=c/3.parquet");
        old("k=c/notes.txt");
        assertThat(job(REPLACE_PARTITIONS).run("k=a b").removed()).hasSize(2);
        assertFiles("k=a b/part-0.parquet", "k=c/3.parquet", "k=c/notes.txt");
        assertThat(out.resolve("k=a%20b")).doesNotExist();
        assertRefused(job(REPLACE_PARTITIONS), "notes.txt", "k=c");
    }

    @Test
    void appendJoinsAPartitionUnderItsOwnSpelling() {
        old("k=a%20b/j=1/a.parquet");
        job(APPEND).keys("k", "j").run("k=a b/j=2");
        assertFiles("k=a%20b/j=1/a.parquet", "k=a%20b/j=2/part-0.parquet");
    }

    @Test
    void replaceDeletesListedDataWithItsChecksumsAndLeavesMarkersAndLaterArrivals() {
        old("j=1/a.parquet");
        old("j=1/.a.parquet.crc");
        Disk.write(out.resolve("j=2/000000_0"), "PAR1");
        old("_metadata");
        old("_SUCCESS");
        old("_temporary/0/b.parquet");
        StagedFolder folder = job(REPLACE).stage(LOCAL, "k=1");
        old("j=2/late.parquet");
        FolderJob.commit(folder);
        assertFiles("_SUCCESS", "_temporary/0/b.parquet", "j=2/late.parquet", "k=1/part-0.parquet");
        assertThat(out.resolve("j=1")).doesNotExist();
    }

    @Test
    void aChangedOldFileStopsTheCommit() {
        Path file = old("k=1/a.parquet");
        StagedFolder folder = job(REPLACE).stage(LOCAL, "k=1");
        Disk.write(file, "changed");
        assertThatThrownBy(() -> FolderJob.commit(folder)).hasMessageContaining("was changed");
        assertFiles("k=1/a.parquet");
    }

    @Test
    void replaceRefusesStrangersAndOtherDatasets() throws IOException {
        for (String stranger : List.of("notes.txt", "k=1/Makefile", "other/a.parquet")) {
            Path file = old(stranger);
            assertRefused(job(REPLACE), stranger, "k=1");
            Files.delete(file);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "REPLACE_PARTITIONS"})
    void otherPartitionKeysAreRefusedUpToTheRoot(ExistingOutput existing) {
        Path file = old("k=1/a.parquet");
        assertRefused(job(existing).keys("j"), "partitioned by k and the job's files by j", "j=1");
        assertRefused(new FolderJob(out.resolve("j=1"), existing).keys(), "partitioned by k", "");
        FolderRequest request =
                new FolderJob(out.resolve("k=2"), existing).keys().request();
        assertThat(StagedFolder.plan(LOCAL, request).neighbours()).isEqualTo(FolderJob.entries(file));
    }

    @Test
    void inPlaceReplacesOnlyWhatWasRead() throws IOException {
        old("k=1/a.parquet");
        Path other = old("k=1/b.parquet");
        Path viaLink = Files.createSymbolicLink(home.resolve("link"), out).resolve("k=1/a.parquet");
        assertRefused(job(REPLACE).keys("j").reading(viaLink), "partitioned by k", "j=1");
        job(REPLACE).reading(viaLink).run("k=1");
        assertFiles("k=1/b.parquet", "k=1/part-0.parquet");
        job(REPLACE).leaving(other).loss(false, true).run();
        assertFiles("k=1/b.parquet", "k=1/part-0.parquet");
    }

    @Test
    void lossNeedsLeave() {
        Path file = old("k=1/a.parquet");
        assertRefused(job(REPLACE).reading(file).loss(true, false), "--allow-loss", "k=1");
        assertRefused(job(REPLACE), "replaced with nothing");
        job(REPLACE).reading(file).loss(true, true).run("k=1");
        job(REPLACE).loss(false, true).run();
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void overlapIsRefusedUnlessItIsARewrite() {
        Path first = old("k=1/a.parquet");
        Path second = old("k=2/a.parquet");
        assertRefused(job(APPEND).reading(first), "own input", "k=1");
        assertRefused(job(REPLACE_PARTITIONS).reading(out, first), "own input", "k=1");
        assertRefused(new FolderJob(out.resolve("sub"), FAIL).reading(out, first), "inside the input");
        FolderJob partition = new FolderJob(out.resolve("k=1"), REPLACE).keys();
        assertRefused(partition.reading(out, first, second), "inside the input");
        partition.reading(out, first).run("");
        assertFiles("k=1/part-0.parquet", "k=2/a.parquet");
    }

    @Test
    void tablesAndBucketsAreRefused() {
        Path bucket = old("part-00000-7b3c_00003.c000.snappy.parquet");
        assertRefused(job(REPLACE).keys().reading(bucket), "bucketed table", "");
        old("k=1/_delta_log/0.json");
        assertRefused(job(APPEND), "Delta Lake", "k=2");
        old(".hoodie/hoodie.properties");
        assertRefused(new FolderJob(out.resolve("k=2"), FAIL), "Hudi", "");
    }

    @Test
    void nothingIsDeletedOrWrittenThroughALink() throws IOException {
        Path theirs = Disk.write(home.resolve("theirs/a.parquet"), "theirs");
        Files.createSymbolicLink(Files.createDirectories(out.resolve("k=1")).resolve("a.parquet"), theirs);
        job(REPLACE).run("k=1");
        assertThat(Disk.snapshot(out)).containsOnlyKeys("k=1", "k=1/part-0.parquet");

        StagedFolder folder = job(APPEND).stage(LOCAL, "k=2");
        Files.createSymbolicLink(out.resolve("k=2"), theirs.getParent());
        assertThatThrownBy(() -> FolderJob.commit(folder)).hasMessageContaining("has become a link");
        for (ExistingOutput existing : List.of(APPEND, REPLACE_PARTITIONS, REPLACE)) {
            assertRefused(job(existing), "k=2, which is not", "k=2");
        }
        assertThat(Disk.snapshot(theirs.getParent())).isEqualTo(Map.of("a.parquet", "theirs"));
    }

    @Test
    void eachPartitionKeepsItsPermissions() throws IOException {
        Disk.chmod(old("k=1/a.parquet"), "rw-r-----");
        Disk.chmod(old("k=1/b.parquet"), "rw-rw-r--");
        Disk.chmod(old("k=2/a.parquet"), "rw-rw-r--");
        job(REPLACE).run("k=1", "k=2", "k=3");
        assertThat(Disk.mode(out.resolve("k=1/part-0.parquet"))).isEqualTo("rw-r-----");
        assertThat(Disk.mode(out.resolve("k=2/part-0.parquet"))).isEqualTo("rw-rw-r--");
        assertThat(Disk.mode(out.resolve("k=3/part-0.parquet"))).isEqualTo("rw-r-----");
    }

    @Test
    void rowsThatLeaveAPrivateFolderStayPrivate() throws IOException {
        Disk.chmod(Disk.chmod(old("j=1/a.parquet"), "rw-r--r--").getParent(), "rwx------");
        job(REPLACE).run("k=1");
        assertThat(Disk.mode(out.resolve("k=1"))).isEqualTo("rwx------");
        assertThat(Disk.mode(out.resolve("k=1/part-0.parquet"))).isEqualTo("rw-------");
    }

    @Test
    void aSharedAccessControlListIsKeptAndDifferingOnesAreRefused() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")));
        assumeTrue(grant(old("k=1/a.parquet")) == 0);
        Path second = old("k=1/b.parquet");
        assertThatThrownBy(() -> job(REPLACE).stage(LOCAL)).hasMessageContaining("could let more people read it");
        grant(second);
        job(REPLACE).run("k=1");
        Process getfacl = new ProcessBuilder("getfacl", "-n", out + "/k=1/part-0.parquet").start();
        assertThat(getfacl.inputReader().lines()).contains("user:1234:r--");
    }

    private static int grant(Path file) throws Exception {
        return new ProcessBuilder("setfacl", "-m", "u:1234:r", file.toString())
                .start()
                .waitFor();
    }

    @Test
    void valuesThatADiskCannotTellApartAreRefused() {
        Storage ignoresCase = intercept((name, arguments) -> {
            if (arguments[0] instanceof String location) {
                arguments[0] = location.replace("k=A", "k=a");
            }
            return null;
        });
        assertThatThrownBy(() -> job(FAIL).stage(ignoresCase, "k=a", "k=A")).hasMessageContaining("only in case");
        old("k=a/a.parquet");
        assertThatThrownBy(() -> job(APPEND).stage(ignoresCase, "k=A")).hasMessageContaining("only in case");
    }

    @Test
    void stagesInsideARootThatCanHaveNoSibling() {
        old("k=1/a.parquet");
        Storage mounted = intercept(
                (name, arguments) -> (name.equals("canMove") && arguments[0].equals(home.toString())) ? false : null);
        StagedFolder folder = job(REPLACE).stage(mounted, "k=1");
        assertThat(folder.scratchFolder()).hasParentRaw(out.resolve(".marquetry.staging"));
        assertRefused(new FolderJob(out.resolve("k=2"), APPEND), "another job is writing to " + out + ".");
        FolderJob.commit(folder);
        assertFiles("k=1/part-0.parquet");
    }

    /** Local storage, but for what the interceptor changes in the arguments or answers itself. */
    private static Storage intercept(BiFunction<String, Object[], Object> interceptor) {
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    Object answer = interceptor.apply(method.getName(), arguments);
                    return answer != null ? answer : method.invoke(LOCAL, arguments);
                });
    }

    @Test
    void aPlanOnlyLooks() {
        Path file = old("k=a%20b/a.parquet");
        old("k=c/a.parquet");
        FaultyStorage recorder = FaultyStorage.recording();
        FolderPlan plan =
                StagedFolder.plan(recorder.storage(), job(REPLACE_PARTITIONS).request());
        assertThat(plan.replaced(List.of("k=a b"))).isEqualTo(FolderJob.entries(file));
        assertThat(recorder.calls()).allMatch(call -> call.matches("(stat|list|resolve) .*"));
    }
}
