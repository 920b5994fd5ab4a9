package dev.marquetry.internal.output.commit;

import static dev.marquetry.internal.output.commit.ExistingOutput.APPEND;
import static dev.marquetry.internal.output.commit.ExistingOutput.FAIL;
import static dev.marquetry.internal.output.commit.ExistingOutput.REPLACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.internal.storage.Disk;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class StagedFileTest {
    private static final Storage LOCAL = new LocalStorage();

    private Path folder;
    private Path target;

    @BeforeEach
    void setUp(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.toRealPath().resolve("flat"));
        target = folder.resolve("out.parquet");
    }

    private static StagedFile stage(Storage storage, Path target, ExistingOutput existing, Path... inputs) {
        List<FileEntry> entries = new ArrayList<>();
        for (Path input : inputs) {
            entries.add(LOCAL.stat(input.toString()));
        }
        return StagedFile.begin(
                storage, new FilePlan(storage, target.toString(), existing, entries, new LossPolicy(false, false)));
    }

    private static void commit(StagedFile staged) {
        try (staged) {
            staged.output().append("new".getBytes(UTF_8), 0, 3);
            staged.commit();
        }
    }

    @Test
    void writesANewFileWithoutFlushing() {
        FaultyStorage recorder = FaultyStorage.recording();
        commit(stage(recorder.storage(), folder.resolve("a/out.parquet"), FAIL));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("a", "/", "a/out.parquet", "new"));
        assertThat(recorder.calls()).noneMatch(call -> call.startsWith("sync"));
    }

    @Test
    void flushesANewFileThatJoinsADatasetWithEachFolderAboveIt() {
        Disk.write(folder.resolve("k=1/j=1/old.parquet"), "old");
        FaultyStorage recorder = FaultyStorage.recording();
        commit(stage(recorder.storage(), folder.resolve("k=2/j=1/out.parquet"), FAIL));
        String staged = folder.getParent() + "/.marquetry-flat.staging/files/output";
        assertThat(recorder.calls())
                .containsSubsequence(
                        "sync " + staged,
                        "publish " + staged,
                        "sync " + folder + "/k=2/j=1",
                        "sync " + folder + "/k=2",
                        "sync " + folder);
    }

    @Test
    void flushesTheNewFileBeforeTheOldGoesWithItsChecksum() {
        Disk.write(target, "old");
        Disk.write(folder.resolve(".out.parquet.crc"), "crc");
        FaultyStorage recorder = FaultyStorage.recording();
        commit(stage(recorder.storage(), target, REPLACE, target));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("out.parquet", "new"));
        String staged = folder.getParent() + "/.marquetry-flat-out.parquet.staging/files/output";
        assertThat(recorder.calls()).containsSubsequence("sync " + staged, "rename " + staged, "sync " + folder);
    }

    @Test
    void refusesEarly() {
        Disk.write(target, "old");
        Path data = Disk.write(folder.resolve("in.parquet/a.parquet"), "a");
        Path input = data.getParent();
        Disk.write(folder.resolve("table/_delta_log/0.json"), "");
        Map<String, String> before = Disk.snapshot(folder);
        assertThatThrownBy(() -> stage(LOCAL, target, FAIL)).hasMessageContaining("--if-exists replace");
        assertThatThrownBy(() -> stage(LOCAL, target, APPEND)).hasMessageContaining("need a folder");
        assertThatThrownBy(() -> stage(LOCAL, input, REPLACE)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> stage(LOCAL, target.resolve("x.parquet"), FAIL))
                .hasMessageContaining("not a folder");
        assertThatThrownBy(() -> stage(LOCAL, input.resolve("all.parquet"), FAIL, input, data))
                .hasMessageContaining("inside the input");
        assertThatThrownBy(() -> stage(LOCAL, folder.resolve("table/k=1/a.parquet"), FAIL))
                .hasMessageContaining("Delta Lake");
        assertThat(Disk.snapshot(folder)).isEqualTo(before);
    }

    @Test
    void leavesAFileThatAppearedOrChangedMeanwhile() {
        StagedFile fresh = stage(LOCAL, target, FAIL);
        Disk.write(target, "theirs");
        assertThatThrownBy(() -> commit(fresh)).hasMessageContaining("appeared while the job ran");
        StagedFile replacement = stage(LOCAL, target, REPLACE);
        Disk.write(target, "theirs again");
        assertThatThrownBy(() -> commit(replacement)).hasMessageContaining("was changed");
        StagedFile copy = stage(LOCAL, folder.resolve("copy.parquet"), FAIL, target);
        Disk.write(target, "last");
        assertThatThrownBy(() -> commit(copy)).hasMessageContaining(target + " was changed");
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("out.parquet", "last"));
    }

    @Test
    void keepsTheModeAndStagesInPrivate() throws IOException {
        Disk.chmod(Disk.write(target, "old"), "rw-rw-r--");
        try (StagedFile staged = stage(LOCAL, target, REPLACE)) {
            assertThat(Disk.mode(Path.of(staged.seal().location()).getParent())).isEqualTo("rwx------");
            Disk.chmod(target, "r--r-----");
            staged.commit();
        }
        assertThat(Disk.mode(target)).isEqualTo("r--r-----");
    }

    @Test
    void keepsOwnerAndGroup() throws IOException {
        assumeTrue(
                Files.getAttribute(Disk.write(target, "old"), "unix:uid").equals(0), "only root may give files away");
        Files.setAttribute(target, "unix:uid", 1234);
        Files.setAttribute(target, "unix:gid", 5678);
        commit(stage(LOCAL, target, REPLACE));
        assertThat(Files.readAttributes(target, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
    }

    @Test
    void refusesAStagingFolderThatAnotherUserPutInASharedFolder() throws IOException {
        Path planted = Files.createDirectory(folder.resolve(".marquetry-out.parquet.staging"));
        assumeTrue(Files.getAttribute(planted, "unix:uid").equals(0), "only root may give files away");
        Files.setAttribute(planted, "unix:uid", 1234);
        Files.setAttribute(folder, "unix:mode", 01777);
        assertThatThrownBy(() -> stage(LOCAL, target, FAIL)).hasMessageContaining("belongs to another user");
        assertThat(planted).isEmptyDirectory();

        Files.setAttribute(planted, "unix:uid", 0);
        Files.setAttribute(folder, "unix:uid", 1234);
        commit(stage(LOCAL, target, FAIL));
        assertThat(target).exists();
    }

    @Test
    void keepsAnAccessControlList() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")));
        Disk.chmod(Disk.write(target, "old"), "rw-------");
        assumeTrue(new ProcessBuilder("setfacl", "-m", "u:1234:r", target.toString())
                        .start()
                        .waitFor()
                == 0);
        commit(stage(LOCAL, target, REPLACE));
        Process getfacl = new ProcessBuilder("getfacl", "-n", target.toString()).start();
        assertThat(getfacl.inputReader().lines()).contains("user:1234:r--", "group::---");
        assertThat(target).hasContent("new");
    }

    @Test
    void writesThroughALink() throws IOException {
        Files.createSymbolicLink(target, Disk.write(folder.resolve("real/a.parquet"), "old"));
        commit(stage(LOCAL, target, REPLACE));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("out.parquet", "/", "real", "/", "real/a.parquet", "new"));
    }

    @Test
    void takesTheLongestName() {
        String name = "x".repeat(247) + ".parquet";
        commit(stage(LOCAL, folder.resolve(name), FAIL));
        commit(stage(LOCAL, folder.resolve(name), REPLACE));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of(name, "new"));
    }

    @Test
    void stagesBesideTheRootOfAHiveDataset() {
        Disk.write(folder.resolve("events/k=1/a.parquet"), "old");
        StagedFile staged = stage(LOCAL, folder.resolve("events/k=2/a.parquet"), FAIL);
        assertThat(staged.scratchFolder()).hasParentRaw(folder.resolve(".marquetry-events.staging"));
        assertThat(Disk.snapshot(folder.resolve("events"))).containsOnlyKeys("k=1", "k=1/a.parquet");
        commit(staged);
        assertThat(folder.resolve("events/k=2/a.parquet")).hasContent("new");
    }

    @Test
    void aFaultInAnyCallLeavesTheOldOrNewFileAndNoLitter() {
        for (boolean replacing : new boolean[] {false, true}) {
            for (int call = 0; ; call++) {
                Path home = Disk.write(folder.resolve(replacing + "-" + call + "/in"), "")
                        .getParent();
                Path output = home.resolve("a/b/out.parquet");
                if (replacing) {
                    Disk.write(output, "old");
                }
                Map<String, String> before = Disk.snapshot(home);
                FaultyStorage faulty = FaultyStorage.failingAt(call);
                Throwable thrown = catchThrowable(() -> commit(stage(faulty.storage(), output, REPLACE)));
                if (thrown == null || thrown.getMessage().contains("was replaced, but")) {
                    assertThat(Disk.snapshot(home))
                            .isEqualTo(Map.of("in", "", "a", "/", "a/b", "/", "a/b/out.parquet", "new"));
                } else {
                    assertThat(thrown).hasMessageContaining(FaultyStorage.MESSAGE);
                    assertThat(Disk.snapshot(home)).as(thrown.getMessage()).isEqualTo(before);
                }
                if (!faulty.fired()) {
                    break;
                }
            }
        }
    }

    @Test
    void aKillAtAnyCallLeavesAWholeFileAndWhatTheNextJobClears() {
        for (int call = 0; ; call++) {
            Disk.write(target, "old");
            FaultyStorage faulty = FaultyStorage.killedAt(call);
            Throwable thrown = catchThrowable(() -> commit(stage(faulty.storage(), target, REPLACE)));
            if (!faulty.fired()) {
                break;
            }
            assertThat(thrown).isInstanceOf(FaultyStorage.Killed.class);
            assertThat(Disk.snapshot(folder).keySet())
                    .filteredOn(path -> path.endsWith(".parquet"))
                    .hasSize(1);
            stage(LOCAL, folder.resolve("other.parquet"), FAIL).close();
            assertThat(Disk.snapshot(folder)).isIn(Map.of("out.parquet", "old"), Map.of("out.parquet", "new"));
            assertThat(folder.getParent().toFile().list()).containsExactly("flat");
        }
    }

    @Test
    void aLockHoldsAgainstThisProcessAndOthersUntilItsJobDies() throws Exception {
        Path theirs = folder.resolve("theirs.parquet");
        StagedFile ours = stage(LOCAL, target, FAIL);
        assertThatThrownBy(() -> stage(LOCAL, target, FAIL)).hasMessageContaining("another job is writing to");
        // The other process clears dead neighbours as it starts, so it would take our files if our lock had dropped.
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherJob.class.getName(),
                        theirs.toString())
                .start();
        try {
            assertThat(other.inputReader().readLine()).isEqualTo("staging");
            assertThatThrownBy(() -> stage(LOCAL, theirs, FAIL)).hasMessageContaining("another job is writing to");
        } finally {
            other.destroyForcibly().waitFor();
        }
        commit(ours);
        commit(stage(LOCAL, theirs, FAIL));
        assertThat(Disk.snapshot(folder)).isEqualTo(Map.of("out.parquet", "new", "theirs.parquet", "new"));
    }

    /** Begins an output and waits to be killed. */
    static final class OtherJob {
        private OtherJob() {}

        public static void main(String[] arguments) throws IOException {
            try (StagedFile staged = StagedFile.begin(
                    new LocalStorage(),
                    new FilePlan(new LocalStorage(), arguments[0], FAIL, List.of(), new LossPolicy(false, false)))) {
                staged.output().append(new byte[1], 0, 1);
                System.out.println("staging");
                System.in.readAllBytes();
            }
        }
    }
}
