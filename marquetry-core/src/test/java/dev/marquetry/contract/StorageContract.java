package dev.marquetry.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.CancelledException;
import dev.marquetry.Connector;
import dev.marquetry.CorruptDataException;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.MarquetryException;
import dev.marquetry.Phase;
import dev.marquetry.SortKey;
import dev.marquetry.StorageException;
import dev.marquetry.WrittenFile;
import dev.marquetry.internal.failure.Failure;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

/**
 * What every storage must do: single calls, and whole jobs. It assumes only what an object store can honour, so no empty
 * folder need exist, and a staged file need not be readable.
 */
public abstract class StorageContract extends CallContract {
    private static final SortKey ID = SortKey.ascending("id");

    /** Runs an action once, when a job has planned and staged but not yet committed. */
    private static Job midway(Job job, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        return job.progress((phase, count, total) -> {
            if (phase == Phase.WRITE && !done.getAndSet(true)) {
                action.run();
            }
        });
    }

    /** A job whose every call to the storage fails from the chosen one on, so that it cannot clear up. */
    private Job dying(Job job, BiPredicate<String, String> fatal) {
        AtomicBoolean dead = new AtomicBoolean();
        return job.using(Connector.of(new Watched(this::newStorage, (method, arguments) -> {
            if (dead.get() || fatal.test(method, arguments)) {
                dead.set(true);
                throw Failure.storage("the process died", null);
            }
        })));
    }

    private void putPartitions(String folder) {
        for (int k = 0; k < 3; k++) {
            putQuery(
                    folder + "/k=" + k + "/old.parquet",
                    "from range(30) t(id) where id % 3 = " + k + " order by id desc");
        }
    }

    @Test
    final void sortsIntoAFileAndVerifiesIt() {
        putRows("in/a.parquet", 500, 1000);
        putRows("in/b.parquet", 0, 500);
        Job job = read(at("in")).sortBy(ID);

        assertThat(job.verify(true).writeTo(at("out.parquet")).files())
                .extracting(WrittenFile::location)
                .containsExactly(at("out.parquet"));
        assertThat(ids("out.parquet")).isEqualTo(range(0, 1000));
        assertThat(job.verifyAgainst(at("out.parquet")).passed()).isTrue();
        assertThat(read(at("in/")).inspect().rows()).isEqualTo(1000);
        assertThat(read(at("out.parquet")).head(1).get(0)).containsEntry("id", 0L);
        assertThat(names()).containsExactly("in", "out.parquet");
    }

    @Test
    final void movesDataToAndFromTheLocalDisk() {
        putRows("in.parquet", 0, 100);
        Path copy = local.resolve("partitioned");

        read(at("in.parquet")).partitionBy("k").writeTo(copy);
        read(copy.toString()).sortBy(ID).writeTo(at("new/folder/back.parquet"));

        assertThat(ids("new/folder/back.parquet")).isEqualTo(range(0, 100));
    }

    @Test
    final void partitionsByAwkwardValuesAndReadsThemBack() {
        List<String> values = List.of("12:30", "a b", "100%", "a%20b", "AC/DC", "a+b", "é?#");
        putQuery("in.parquet", "select id, ['" + String.join("', '", values) + "'][id + 1] as v from range(7) t(id)");

        read(at("in.parquet")).partitionBy("v").verify(true).writeTo(at("out"));
        read(at("out")).sortBy(ID).writeTo(at("back.parquet"));

        assertThat(files("out"))
                .hasSize(7)
                .contains("out/v=12%3A30/part-00000.parquet", "out/v=a b/part-00000.parquet");
        assertThat(values("back.parquet", "v")).isEqualTo(values);
        assertThat(read(at("out/v=100%25")).head(5))
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("v", "100%"));
    }

    @Test
    final void writesMoreFilesThanMayBeOpen() {
        putRows("in.parquet", 0, 300);

        read(at("in.parquet")).partitionBy("k").rowGroupRows(40).maxOpenFiles(1).writeTo(at("out"));

        assertThat(files("out")).hasSize(3);
        assertThat(ids("out")).containsExactlyInAnyOrderElementsOf(range(0, 300));
    }

    @Test
    final void readsGlobsAndListFiles() {
        putPartitions("in");
        put("in/_SUCCESS", new byte[0]);
        put("list", (at("in/k=2") + "\n" + at("in/k=0/*.parquet") + "\n" + at("in/k=2/old.parquet")).getBytes(UTF_8));

        assertThat(read(at("in/k=[01]/*.parquet")).inspect().rows()).isEqualTo(20);
        assertThat(read(at("**/old.parquet")).where("k = 1").head(50)).hasSize(10);
        read("@" + at("list")).writeTo(at("out.parquet"));
        assertThat(values("out.parquet", "k")).hasSize(20).startsWith("2").endsWith("0");
        assertThatThrownBy(() -> read(at("in/*.csv")).inspect()).hasMessageContaining("no file matches");
        assertThatThrownBy(() -> read(at("missing")).inspect()).hasMessageContaining("does not exist");
    }

    @Test
    final void failsWhereThereIsOutputAlready() {
        putRows("in.parquet", 0, 10);
        putRows("out/old.parquet", 10, 20);

        for (String output : List.of("out", "out/old.parquet")) {
            assertThatThrownBy(() -> read(at("in.parquet")).writeTo(at(output)))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("--if-exists");
        }
        assertThat(files("")).containsExactly("in.parquet", "out/old.parquet");
    }

    @Test
    final void appendsUnderNewNames() {
        putRows("a.parquet", 0, 30);
        putRows("b.parquet", 30, 60);

        read(at("a.parquet")).partitionBy("k").ifExists(IfExists.APPEND).writeTo(at("out"));
        read(at("b.parquet")).partitionBy("k").ifExists(IfExists.APPEND).writeTo(at("out"));

        assertThat(files("out")).hasSize(6);
        assertThat(ids("out")).containsExactlyInAnyOrderElementsOf(range(0, 60));
    }

    @Test
    final void replacesOnlyThePartitionsThatItWrites() {
        putPartitions("out");
        putRows("in.parquet", 100, 101);

        read(at("in.parquet"))
                .partitionBy("k")
                .ifExists(IfExists.REPLACE_PARTITIONS)
                .writeTo(at("out"));

        assertThat(ids("out/k=1")).containsExactly(100);
        assertThat(ids("out")).hasSize(21);
    }

    @Test
    final void replacesAFolderButSparesMarkersNeighboursAndLaterArrivals() {
        putPartitions("out");
        put("out/_SUCCESS", new byte[0]);
        putRows("out2/neighbour.parquet", 100, 101);
        Job job = read(at("out2")).partitionBy("k").sortBy(ID).ifExists(IfExists.REPLACE);

        midway(job, () -> putRows("out/k=2/late.parquet", 2, 3)).writeTo(at("out"));

        assertThat(files("")).hasSize(4).contains("out/_SUCCESS", "out/k=2/late.parquet", "out2/neighbour.parquet");
        assertThat(ids("out/k=1")).containsExactly(100);
    }

    @Test
    final void sortsAFileInPlace() {
        putRows("data.parquet", 0, 100);

        read(at("data.parquet")).sortBy(ID).ifExists(IfExists.REPLACE).writeTo(at("data.parquet"));

        assertThat(ids("data.parquet")).isEqualTo(range(0, 100));
        assertThat(names()).containsExactly("data.parquet");
    }

    @Test
    final void rewritesInPlaceOnlyWhatAGlobChose() {
        putPartitions("data");

        read(at("data/k=1/*.parquet")).sortBy(ID).ifExists(IfExists.REPLACE).writeTo(at("data/"));

        assertThat(ids("data/k=1")).hasSize(10).isSorted();
        assertThat(files("")).hasSize(3).contains("data/k=0/old.parquet", "data/k=2/old.parquet");
    }

    @Test
    final void refusesToWriteIntoItsInputOrIntoATable() {
        putRows("in/a.parquet", 0, 10);
        put("table/_delta_log/0.json", new byte[1]);

        assertThatThrownBy(() -> read(at("in")).writeTo(at("in/sorted"))).hasMessageContaining("input");
        assertThatThrownBy(() -> read(at("in/")).ifExists(IfExists.APPEND).writeTo(at("in")))
                .hasMessageContaining("input");
        assertThatThrownBy(() -> read(at("in")).writeTo(at("table/k=1"))).hasMessageContaining("Delta Lake");
        assertThat(files("")).containsExactly("in/a.parquet", "table/_delta_log/0.json");
    }

    @Test
    final void refusesASecondJobOnTheDataset() {
        putRows("in.parquet", 0, 30);
        Job job = read(at("in.parquet")).sortBy(ID).ifExists(IfExists.APPEND);

        midway(
                        job.partitionBy("k"),
                        () -> assertThatThrownBy(() -> job.writeTo(at("out/k=7")))
                                .hasMessageContaining("another job is writing to " + at("out")))
                .writeTo(at("out"));

        assertThat(ids("out")).containsExactlyInAnyOrderElementsOf(range(0, 30));
    }

    @Test
    final void deletesNothingIfAnInputChanges() {
        putRows("data/a.parquet", 0, 10);
        putRows("data/b.parquet", 10, 20);
        Job job = read(at("data")).sortBy(ID).ifExists(IfExists.REPLACE);

        assertThatThrownBy(() ->
                        midway(job, () -> putRows("data/b.parquet", 10, 500)).writeTo(at("data")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("b.parquet was changed");
        assertThat(files("")).containsExactly("data/a.parquet", "data/b.parquet");
    }

    @Test
    final void damagedInputLeavesNothing() {
        putRows("in/a.parquet", 0, 1000);
        byte[] damaged = get("in/a.parquet");
        Arrays.fill(damaged, 4, 100, (byte) 0xFF);
        put("in/b.parquet", damaged);

        for (String output : List.of("new/out", "new/out.parquet")) {
            assertThatThrownBy(() -> read(at("in")).sortBy(ID).writeTo(at(output)))
                    .isInstanceOf(CorruptDataException.class)
                    .hasMessageContaining(at("in/b.parquet"));
        }
        assertThat(names()).containsExactly("in");
    }

    @Test
    final void aCancelledJobLeavesNothing() {
        putRows("in.parquet", 0, 1000);
        Job job = read(at("in.parquet")).partitionBy("k").sortBy(ID).progress((phase, done, total) -> {
            if (phase == Phase.WRITE && done > 0) {
                throw Failure.cancelled();
            }
        });

        assertThatThrownBy(() -> job.writeTo(at("out"))).isInstanceOf(CancelledException.class);
        assertThat(names()).containsExactly("in.parquet");
    }

    @Test
    final void theNextJobClearsWhatADeadOneStaged() {
        putRows("in.parquet", 0, 30);
        Job job = read(at("in.parquet")).partitionBy("k");

        assertThatThrownBy(() -> dying(job, (method, arguments) -> method.equals("create") && arguments.contains("k=2"))
                        .writeTo(at("out")))
                .hasMessageContaining("the process died");
        assertThat(files("out")).isEmpty();
        job.writeTo(at("out"));

        assertThat(ids("out")).containsExactlyInAnyOrderElementsOf(range(0, 30));
        assertThat(names()).containsExactly("in.parquet", "out");
    }

    @Test
    final void aRetryFinishesACommitThatDiedWhileAdding() {
        recovers((method, arguments) -> method.startsWith("publish") && arguments.contains("k=2"));
    }

    @Test
    final void aRetryFinishesACommitThatDiedWhileRemoving() {
        recovers((method, arguments) -> method.startsWith("delete") && arguments.contains("k=1/old.parquet"));
    }

    private void recovers(BiPredicate<String, String> fatal) {
        putPartitions("data");
        Job job = read(at("data")).sortBy(ID).ifExists(IfExists.REPLACE);

        assertThatThrownBy(() -> dying(job, fatal).writeTo(at("data"))).isInstanceOf(MarquetryException.class);
        assertThatThrownBy(() -> read(at("data")).inspect()).hasMessageContaining("in the middle of a commit");
        job.writeTo(at("data"));

        assertThat(ids("data")).containsExactlyInAnyOrderElementsOf(range(0, 30));
        assertThat(ids("data/k=2")).isSorted();
        assertThat(files("")).hasSize(3).noneMatch(file -> file.contains("old"));
    }
}
