package dev.marquetry.rewrite;

import static dev.marquetry.rewrite.Folders.files;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.keyed;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.Marquetry;
import dev.marquetry.internal.job.FolderSettings;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.oracle.OrderBy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs on a folder that die at a call to storage, and the jobs that come after them. */
class KilledJobTest {
    private static final Map<String, List<Integer>> OLD = Map.of("k=a", List.of(0, 1), "k=b", List.of(2, 3));
    private static final FolderSettings BY_K =
            new FolderSettings(List.of("k"), false, false, 9, Long.MAX_VALUE, null, 0, null);

    /** To die at one of these is to die at the next call. */
    private static final Set<String> CHANGE_NOTHING =
            Set.of("resolve", "stat", "list", "open", "read", "close", "canMove", "sync");

    private Path folder;
    private Path lake;
    private Path input;

    @BeforeEach
    void writeInputs(@TempDir Path temporary) {
        folder = temporary;
        lake = folder.resolve("lake");
        input = write(keyed(4, "a", "c"), folder.resolve("input.parquet"));
        for (int id = 0; id < 4; id++) {
            write(ids(id, id + 1), folder.resolve("old/k=" + (id < 2 ? "a/" : "b/") + id + ".parquet"));
        }
    }

    @Test
    void anAppendAddsItsRowsOnce() throws IOException {
        killAtEachCall(
                () -> new Rewrite(input, lake).folder(BY_K).existing(ExistingOutput.APPEND),
                Map.of("k=a", List.of(0, 1, 4), "k=b", List.of(2, 3), "k=c", List.of(5)));
    }

    @Test
    void replacedPartitionsAreOldOrNew() throws IOException {
        killAtEachCall(
                () -> new Rewrite(input, lake).folder(BY_K).existing(ExistingOutput.REPLACE_PARTITIONS),
                Map.of("k=a", List.of(4), "k=b", List.of(2, 3), "k=c", List.of(5)));
    }

    @Test
    void aSortInPlaceLosesNoRow() throws IOException {
        killAtEachCall(() -> descending(lake), Map.of("k=a", List.of(1, 0), "k=b", List.of(3, 2)));
    }

    @Test
    void aRetryStopsAlthoughItsCommitRemovedTheFilesOrColumnsThatItNames() throws IOException {
        Supplier<Rewrite> job =
                () -> new Rewrite(List.of(lake.resolve("k=a/0.parquet"), lake.resolve("k=a/1.parquet")), lake)
                        .columns("!note");
        killWhileCommitting(job);

        assertThat(job.get().run().notes()).singleElement().asString().contains("nothing was written again");
        assertThat(idsByPartition(lake)).isEqualTo(OLD);
    }

    @Test
    void aRetryReadsWhatHasArrivedInAnotherInput() throws IOException {
        Path incoming = Files.createDirectory(folder.resolve("incoming"));
        Supplier<Rewrite> job = () -> new Rewrite(List.of(lake, incoming), lake);
        killWhileCommitting(job);
        write(ids(4, 5), incoming.resolve("k=c/0.parquet"));

        job.get().run();

        assertThat(idsByPartition(lake)).containsAllEntriesOf(OLD).containsEntry("k=c", List.of(4));
    }

    @Test
    void aRetryNamesAnOldFileThatItHadToSpare() throws IOException {
        killWhileCommitting(() -> descending(lake));
        Path touched = Files.setLastModifiedTime(lake.resolve("k=b/3.parquet"), FileTime.fromMillis(0));

        assertThat(descending(lake).run().notes()).anyMatch(note -> note.contains(touched + " was changed"));
    }

    @Test
    void aJobInPlaceOnOtherFilesOrWithAnotherCodecIsNoRetry() throws IOException {
        killWhileCommitting(() -> descending(lake.resolve("k=a")));
        descending(lake.resolve("k=b")).run();
        assertThat(idsByPartition(lake)).isEqualTo(Map.of("k=a", List.of(1, 0), "k=b", List.of(3, 2)));

        killWhileCommitting(() -> descending(lake));
        assertThat(descending(lake).codec(CompressionCodecName.GZIP).run().inputFiles())
                .isEqualTo(2);
    }

    private Rewrite descending(Path from) {
        return new Rewrite(from, lake).sortBy(ids(0, 0).schema(), new OrderBy(0, true, false));
    }

    private void killAtEachCall(Supplier<Rewrite> job, Map<String, List<Integer>> fresh) throws IOException {
        int halfCommitted = 0;
        List<String> calls = callsOf(job);
        for (int call = 0; call < calls.size(); call++) {
            if (CHANGE_NOTHING.contains(calls.get(call).split(" ", -1)[0])) {
                continue;
            }
            kill(job, call);
            Throwable refusal = catchThrowable(() -> Marquetry.read(lake).head(0));
            if (refusal != null) {
                assertThat(refusal).hasMessageContaining("in the middle of a commit");
                assertThat(job.get().run().inputFiles())
                        .as("files read by the retry")
                        .isZero();
                halfCommitted++;
            } else if (idsByPartition(lake).equals(OLD)) {
                job.get().run();
            }
            assertThat(idsByPartition(lake)).as("after call %d", call).isEqualTo(fresh);
        }
        assertThat(halfCommitted).isPositive();
    }

    private void killWhileCommitting(Supplier<Rewrite> job) throws IOException {
        kill(job, callsOf(job).indexOf("delete " + lake.resolve("k=a/1.parquet")));
        assertThatThrownBy(() -> Marquetry.read(lake).head(0)).hasMessageContaining("in the middle of a commit");
    }

    private List<String> callsOf(Supplier<Rewrite> job) throws IOException {
        restore();
        FaultyStorage recorder = FaultyStorage.recording();
        job.get().threads(1).storage(recorder.storage()).run();
        return recorder.calls();
    }

    private void kill(Supplier<Rewrite> job, int call) throws IOException {
        restore();
        assertThatThrownBy(() -> job.get()
                        .threads(1)
                        .storage(FaultyStorage.killedAt(call).storage())
                        .run())
                .isInstanceOf(FaultyStorage.Killed.class);
    }

    private void restore() throws IOException {
        FileUtil.fullyDelete(lake.toFile());
        FileUtil.fullyDelete(folder.resolve(".marquetry-lake.staging").toFile());
        for (String file : files(folder.resolve("old"))) {
            Files.createDirectories(lake.resolve(file).getParent());
            Files.copy(folder.resolve("old").resolve(file), lake.resolve(file));
        }
    }
}
