package dev.marquetry.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.contract.StorageContract;
import dev.marquetry.internal.storage.Renewal;
import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract on a file system that offers no more than Hadoop's specification demands. */
class PlainContractTest extends StorageContract {
    @Override
    protected String newFolder() throws IOException {
        return "plain://" + Files.createDirectory(local.resolve("root"));
    }

    @Override
    protected List<StorageProvider> providers() {
        return List.of(new ConfiguredHadoop(PlainFileSystem.configuration()));
    }

    @Test
    void aDeadJobsClaimHoldsOthersOffOnlyForItsTerm() throws IOException {
        Path claim = Files.createFile(local.resolve("root/lock-dead"));
        assertThat(storage.tryLock(at("lock"))).isNull();

        Files.setLastModifiedTime(claim, FileTime.from(Instant.now().minus(Renewal.CLAIM_TERM.plusSeconds(1))));
        storage.tryLock(at("lock")).close();

        assertThat(names()).isEmpty();
    }

    @Test
    void aSwapThatFailsKeepsTheOldFile() {
        put("file", new byte[] {1});

        assertThatThrownBy(() -> storage.rename(at("missing"), at("file"))).hasMessageContaining("cannot write");

        assertThat(names()).containsExactly("file");
        assertThat(get("file")).containsExactly(1);
    }

    private String store(String path) {
        return at(path).replace("plain://", "s3a://");
    }

    @Test
    void aLeaseOfS3HoldsClaimsOffForItsTerm() throws IOException {
        Path lease = Files.writeString(local.resolve("root/lock"), "holder-1");
        assertThat(storage.tryLock(at("lock"))).isNull();

        Files.setLastModifiedTime(lease, FileTime.from(Instant.now().minusSeconds(61)));
        storage.tryLock(at("lock")).close();

        assertThat(names()).isEmpty();
    }

    @Test
    void aLeaseRunsOutWhileTheMachineSleeps() {
        Renewal beforeSleep = new Renewal(System.nanoTime(), System.currentTimeMillis() - 61_000);

        assertThat(beforeSleep.isWithin(Renewal.CLAIM_TERM)).isFalse();
        assertThat(Renewal.now().isWithin(Renewal.CLAIM_TERM)).isTrue();
    }

    @Test
    void anInputUnderAnotherSchemeIsNotTakenForAnotherDataset() {
        putRows("data/a.parquet", 0, 10);
        putRows("data/b.parquet", 10, 20);

        for (List<String> job : List.of(
                List.of("data/a.*", "data"),
                List.of("data/a.parquet", "data/a.parquet"),
                List.of("data", "data/inner"))) {
            assertThatThrownBy(() ->
                            read(store(job.get(0))).ifExists(IfExists.REPLACE).writeTo(at(job.get(1))))
                    .hasMessageContaining("seems to be the same file as " + at("data/a.parquet"));
        }
        read(store("data")).writeTo(at("copy"));

        assertThat(ids("data")).containsExactlyInAnyOrderElementsOf(range(0, 20));
        assertThat(ids("copy")).containsExactlyInAnyOrderElementsOf(range(0, 20));
    }

    @Test
    void aMoveThatDiedBetweenItsCopyAndItsDeletionIsFinishedThroughTheSameScheme() {
        putRows("in.parquet", 10, 20);
        putRows("data/old.parquet", 0, 10);
        put("data/" + PlainFileSystem.CRASH, new byte[0]);
        Job job = read(at("in.parquet")).ifExists(IfExists.REPLACE);

        assertThatThrownBy(() -> job.writeTo(store("data"))).isInstanceOf(PlainFileSystem.Crash.class);
        assertThatThrownBy(() -> job.writeTo(at("data"))).hasMessageContaining("was begun through s3a://");

        assertThat(job.writeTo(store("data")).notes()).anyMatch(note -> note.contains("nothing was written again"));
        assertThat(ids("data")).containsExactlyInAnyOrderElementsOf(range(10, 20));
    }

    @Test
    void aNewFolderInAnObjectStoreIsCommittedUnderAJournal() {
        putRows("in.parquet", 0, 10);
        put(PlainFileSystem.CRASH, new byte[0]);

        read(at("in.parquet")).partitionBy("k").writeTo(store("data"));

        assertThat(ids("data")).containsExactlyInAnyOrderElementsOf(range(0, 10));
        assertThat(names()).as("no folder was moved").containsExactly(PlainFileSystem.CRASH, "data", "in.parquet");
    }

    @Test
    void aPasswordInALocationIsNotRepeated() {
        putRows("in.parquet", 0, 10);
        for (String location : List.of("s3a://id:hush@b/a", "s3a://id:hush/more@b/*", "https://b/a?Signature=hush")) {
            for (Runnable job : List.<Runnable>of(
                    () -> Marquetry.read(location).inspect(),
                    () -> Marquetry.read(local.resolve("root/in.parquet")).writeTo(location))) {
                assertThatThrownBy(job::run)
                        .isInstanceOf(MarquetryException.class)
                        .message()
                        .doesNotContain("hush");
            }
        }
    }
}
