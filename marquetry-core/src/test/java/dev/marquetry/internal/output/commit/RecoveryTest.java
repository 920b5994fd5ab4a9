package dev.marquetry.internal.output.commit;

import static dev.marquetry.internal.output.commit.ExistingOutput.APPEND;
import static dev.marquetry.internal.output.commit.ExistingOutput.FAIL;
import static dev.marquetry.internal.output.commit.ExistingOutput.REPLACE;
import static dev.marquetry.internal.output.commit.FolderJob.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.Disk;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@DisabledOnOs(OS.WINDOWS)
class RecoveryTest {
    private static final String AREA = ".marquetry-out.staging";

    private Path temporary;
    private int homes;
    private Path home;
    private Path out;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        temporary = folder.toRealPath();
    }

    /** Sets up a dataset in a new home; under FAIL, none. */
    private Map<String, String> fresh(ExistingOutput existing) {
        home = temporary.resolve("home" + homes++);
        out = home.resolve("out");
        Disk.write(home.resolve("in.parquet"), "input");
        if (existing != FAIL) {
            Disk.write(out.resolve("k=1/part-0.parquet"), "old 1");
            Disk.write(out.resolve("k=2/part-0.parquet"), "old 2");
        }
        return Disk.snapshot(home);
    }

    private Throwable run(ExistingOutput existing, Storage storage) {
        FolderJob job = new FolderJob(out, existing).reading(home.resolve("in.parquet"));
        return catchThrowable(() -> FolderJob.commit(job.stage(storage, "k=1", "k=50%25 x")));
    }

    private Map<String, String> expected(ExistingOutput existing) {
        fresh(existing);
        assertThat(run(existing, LOCAL)).isNull();
        return Disk.snapshot(home);
    }

    private Recovery recover() {
        return Recovery.run(LOCAL, out.toString());
    }

    /** What the next job there would find, once it has settled and cleared what was left. */
    private Map<String, String> settled() {
        recover();
        new FolderJob(out, APPEND).stage(LOCAL).close();
        return Disk.snapshot(home);
    }

    private boolean readerRefuses() {
        return catchThrowable(() -> StagingFolders.refuseUnfinished(LOCAL, out + "/k=1")) != null;
    }

    private static Map<String, String> visible(Map<String, String> snapshot) {
        Map<String, String> files = new TreeMap<>(snapshot);
        files.keySet().removeIf(path -> path.startsWith(AREA));
        return files;
    }

    /** Kills a replacing job just before the last call that starts so. */
    private void killBeforeLast(String call) {
        fresh(REPLACE);
        FaultyStorage recorder = FaultyStorage.recording();
        run(REPLACE, recorder.storage());
        List<String> calls = recorder.calls();
        int index = IntStream.range(0, calls.size())
                .filter(i -> calls.get(i).replace(home + "/", "").startsWith(call))
                .max()
                .orElseThrow();
        fresh(REPLACE);
        assertThat(run(REPLACE, FaultyStorage.killedAt(index).storage())).isInstanceOf(FaultyStorage.Killed.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"FAIL", "APPEND", "REPLACE"})
    void aKillAtAnyCallLeavesTheOldDataOrTheNew(ExistingOutput existing) {
        Map<String, String> after = expected(existing);
        for (int call = 0; ; call++) {
            Map<String, String> before = fresh(existing);
            FaultyStorage faulty = FaultyStorage.killedAt(call);
            run(existing, faulty.storage());
            if (!faulty.fired()) {
                break;
            }
            if (readerRefuses()) {
                assertThat(recover().completes("settings", FolderJob.entries(home.resolve("in.parquet"))))
                        .isTrue();
                assertThat(Disk.snapshot(home)).isEqualTo(after);
            } else {
                Map<String, String> seen = visible(Disk.snapshot(home));
                assertThat(seen).isIn(before, after);
                assertThat(settled()).isEqualTo(seen);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FAIL", "REPLACE_PARTITIONS"})
    void aFaultInAnyCallLeavesTheOldDataAndNoLitterOrSaysToRunAgain(ExistingOutput existing) {
        Map<String, String> after = expected(existing);
        for (int call = 0; ; call++) {
            Map<String, String> before = fresh(existing);
            FaultyStorage faulty = FaultyStorage.failingAt(call);
            Throwable thrown = run(existing, faulty.storage());
            if (!faulty.fired()) {
                break;
            }
            if (thrown != null && thrown.getMessage().contains("must be run again")) {
                assertThat(recover().finished()).isNotNull();
                thrown = null;
            }
            assertThat(Disk.snapshot(home)).as(faulty.calls().get(call)).isEqualTo(thrown == null ? after : before);
        }
    }

    @Test
    void recoveryCanBeKilledAtAnyCallToo() {
        Map<String, String> after = expected(REPLACE);
        for (int call = 0; ; call++) {
            interruptedByVersionOne();
            FaultyStorage faulty = FaultyStorage.killedAt(call);
            Throwable thrown = catchThrowable(() -> Recovery.run(faulty.storage(), out.toString()));
            assertThat(settled()).isEqualTo(after);
            if (thrown == null) {
                break;
            }
        }
    }

    /** A staging area as release 0.1 leaves it. Later releases must go on passing with this very text. */
    private Path interruptedByVersionOne() {
        fresh(REPLACE);
        for (String old : List.of("k=1/part-0.parquet", "k=2/part-0.parquet")) {
            assertThat(out.resolve(old).toFile().setLastModified(1_700_000_000_000L))
                    .isTrue();
        }
        Disk.write(out.resolve("k=1/part-g000001-0.parquet"), "new");
        Disk.write(home.resolve(AREA + "/files/tree/k=50%25 x/part-0.parquet~"), "new");
        Disk.write(home.resolve(AREA + "/committing"), "");
        return Disk.write(home.resolve(AREA + "/files/journal"), """
                marquetry-journal 1
                target out
                job 00
                folder k=50%2525 x
                add 3 k=1/part-g000001-0.parquet
                add 3 k=50%2525 x/part-0.parquet
                remove 5 1700000000000000000 k=1/part-0.parquet
                remove 5 1700000000000000000 k=2/part-0.parquet
                end
                """);
    }

    @Test
    void newDataIsFlushedBeforeOldDataGoes() {
        fresh(REPLACE);
        FaultyStorage recorder = FaultyStorage.recording();
        run(REPLACE, recorder.storage());
        assertThat(calls(recorder))
                .containsSubsequence(
                        "sync files/tree/k=1/part-g000001-0.parquet~",
                        "sync files/journal",
                        "create committing",
                        "sync " + AREA,
                        "publish files/tree/k=1/part-g000001-0.parquet~",
                        "sync out/k=1",
                        "delete out/k=1/part-0.parquet",
                        "sync out/k=1",
                        "delete committing");
    }

    @Test
    void anAppendFlushesEachFolderBeforeItsMarkerGoes() {
        fresh(APPEND);
        FaultyStorage recorder = FaultyStorage.recording();
        run(APPEND, recorder.storage());
        assertThat(calls(recorder))
                .containsSubsequence(
                        "publish files/tree/k=1/part-g000001-0.parquet~",
                        "sync out/k=1",
                        "sync out/k=50%25 x",
                        "sync out",
                        "delete committing");
    }

    private Stream<String> calls(FaultyStorage recorder) {
        return recorder.calls().stream()
                .map(call -> call.replace(home + "/", "").replace(AREA + "/", ""));
    }

    @Test
    void onlyTheSameJobOverTheSameInputIsARetry() {
        killBeforeLast("publish");
        Path input = home.resolve("in.parquet");
        Recovery recovery = recover();
        assertThat(recovery.completes("settings", FolderJob.entries(input))).isTrue();
        assertThat(recovery.completes("other settings", FolderJob.entries(input)))
                .isFalse();
        assertThat(recovery.completes("settings", FolderJob.entries(Disk.write(input, "next day"))))
                .isFalse();
    }

    @Test
    void otherJobsNeitherClearNorIgnoreAnUnfinishedCommit() {
        interruptedByVersionOne();
        Map<String, String> before = Disk.snapshot(home);
        new FolderJob(home.resolve("neighbour"), FAIL).stage(LOCAL).close();
        assertThatThrownBy(() -> new FolderJob(out, APPEND).run("k=1")).hasMessageContaining("middle of a commit");
        assertThatThrownBy(() -> new FolderJob(home, APPEND).run("k=1")).hasMessageContaining("middle of a commit");
        assertThat(Disk.snapshot(home)).isEqualTo(before);
    }

    @Test
    void aCommitWhoseNewNameWasTakenIsUndone() {
        killBeforeLast("publish");
        Disk.write(out.resolve("k=50%25 x/part-0.parquet"), "not");
        assertThat(recover().finished()).isNull();
        assertThat(FolderJob.files(out))
                .isEqualTo(Map.of(
                        "k=1/part-0.parquet",
                        "old 1",
                        "k=2/part-0.parquet",
                        "old 2",
                        "k=50%25 x/part-0.parquet",
                        "not"));
    }

    @Test
    void anOldFileThatChangedSinceIsSpared() {
        interruptedByVersionOne();
        Path changed = Disk.write(out.resolve("k=2/part-0.parquet"), "later");
        assertThat(recover().finished().spared()).containsExactly(changed.toString());
        assertThat(changed).hasContent("later");
    }

    @Test
    void aCommitThatCanGoNeitherWayIsLeftAsItIs() throws IOException {
        killBeforeLast("delete out/k=2/part-0.parquet");
        Files.delete(out.resolve("k=1/part-g000001-0.parquet"));
        Map<String, String> before = Disk.snapshot(home);
        assertThatThrownBy(this::recover).hasMessageContaining("cannot finish or undo");
        assertThat(Disk.snapshot(home)).isEqualTo(before);
    }

    @Test
    void aJournalThatIsNewerOrDamagedIsNotActedOn() throws IOException {
        String[][] edits = {
            {"journal 1", "journal 2", "newer release"},
            {"end\n", "", "damaged"},
            {"remove 5", "remove", "damaged"},
            {"k=2/part-0.parquet", "../in.parquet", "damaged"},
            {"target out", "target other", "another dataset"}
        };
        for (String[] edit : edits) {
            Path journal = interruptedByVersionOne();
            Files.writeString(journal, Files.readString(journal).replace(edit[0], edit[1]));
            Map<String, String> before = Disk.snapshot(home);
            assertThatThrownBy(this::recover).hasMessageContaining(edit[2]);
            assertThat(Disk.snapshot(home)).isEqualTo(before);
        }
    }
}
