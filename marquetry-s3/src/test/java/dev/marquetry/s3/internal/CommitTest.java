package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Result;
import dev.marquetry.StorageException;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/** Commits that are cut short, and locks that are lost. */
class CommitTest extends BehindRelay {
    private static final String LOCK = ".marquetry-data.staging/lock";
    private static final String MARKER = ".marquetry-data.staging/committing";

    /** Lets no request through from the first that matches, as if the job's process had died there. */
    private boolean kill(Job job, Predicate<Relay.Request> fatal) {
        AtomicBoolean dead = new AtomicBoolean();
        relay.decide(request -> {
            if (fatal.test(request)) {
                dead.set(true);
            }
            return dead.get() ? Relay.Fate.REFUSE : Relay.Fate.PASS;
        });
        Throwable thrown = catchThrowable(() -> job.writeTo(bucket.at("data")));
        assertThat(thrown == null || thrown instanceof StorageException)
                .as("" + thrown)
                .isTrue();
        relay.decide(request -> Relay.Fate.PASS);
        bucket.delete(LOCK); // Spares the wait for it to expire.
        return dead.get();
    }

    @Test
    void aJobKilledAtAnyWriteLosesNothingAndItsRetryEndsIt() throws IOException {
        byte[] first = Files.readAllBytes(bucket.localRows("SELECT range AS id FROM range(0, 5)"));
        byte[] second = Files.readAllBytes(bucket.localRows("SELECT range AS id FROM range(5, 10)"));
        Job job = rows(10, 20, 2).partitionBy("k").ifExists(IfExists.REPLACE);
        int midCommit = 0;
        for (int step = 0; ; step++) {
            bucket = new Bucket(scratch);
            bucket.put("data/k=0/old.parquet", first);
            bucket.put("data/k=5/old.parquet", second);
            AtomicInteger left = new AtomicInteger(step);
            if (!kill(
                    job,
                    request ->
                            request.writes() && !request.target().contains("probe") && left.getAndDecrement() == 0)) {
                break;
            }

            List<Long> seen = bucket.ids("data/");
            assertThat(seen.containsAll(Bucket.range(0, 10)) || seen.containsAll(Bucket.range(10, 20)))
                    .as("all old or all new rows after step %d, but %s", step, seen)
                    .isTrue();
            if (bucket.keys().contains(MARKER)) {
                midCommit++;
                assertThatThrownBy(() -> read(bucket.at("data")).head(1)).hasMessageContaining("middle of a commit");
            } else {
                assertThat(seen).isIn(Bucket.range(0, 10), Bucket.range(10, 20));
            }
            job.writeTo(bucket.at("data"));
            assertThat(bucket.ids("data/")).as("step %d", step).isEqualTo(Bucket.range(10, 20));
            bucket.assertTidy();
        }
        assertThat(midCommit).isGreaterThanOrEqualTo(5);
    }

    @Test
    void aRetryFinishesAnAppendWithoutAddingItsRowsTwice() {
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("data"));
        Job append = rows(10, 20, 2).partitionBy("k").ifExists(IfExists.APPEND);
        kill(
                append,
                request -> request.kind().equals("complete") && request.target().contains("k%3D1"));

        assertThat(append.writeTo(bucket.at("data")).notes())
                .anyMatch(note -> note.contains("nothing was written again"));
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 20));
        bucket.assertTidy();
    }

    @Test
    void aCommitWhoseUploadsHaveExpiredIsUndone() {
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("data"));
        kill(
                rows(10, 20, 2).partitionBy("k").ifExists(IfExists.REPLACE),
                request -> request.kind().equals("complete"));
        MultipartUpload expired = bucket.uploads().get(0);
        Server.CLIENT.abortMultipartUpload(
                request -> request.bucket(bucket.name).key(expired.key()).uploadId(expired.uploadId()));

        Result next = rows(10, 12, 2).partitionBy("k").ifExists(IfExists.APPEND).writeTo(bucket.at("data"));
        assertThat(next.notes()).anyMatch(note -> note.contains("undone"));
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 12));
        bucket.assertTidy();
    }

    @Test
    void anObjectThatTakesANewNameIsKeptAndTheCommitUndone() {
        relay.decide(request -> {
            if (request.kind().equals("put") && request.target().endsWith("/committing")) {
                bucket.put("data/k=1/part-00000.parquet", new byte[] {7});
            }
            return Relay.Fate.PASS;
        });

        assertThatThrownBy(() -> rows(0, 10, 3).partitionBy("k").writeTo(bucket.at("data")))
                .hasMessageContaining("something else has taken that name");
        assertThat(bucket.keys()).containsExactly("data/k=1/part-00000.parquet");
        assertThat(bucket.get("data/k=1/part-00000.parquet")).containsExactly(7);
        bucket.assertTidy();
    }

    @Test
    void anOldObjectThatIsRewrittenDuringTheCommitIsSpared() {
        bucket.put("data/old.parquet", new byte[] {1});
        relay.decide(request -> {
            if (request.kind().equals("complete")) {
                bucket.put("data/old.parquet", new byte[] {2});
            }
            return Relay.Fate.PASS;
        });

        Result result = rows(0, 10, 1).ifExists(IfExists.REPLACE).writeTo(bucket.at("data"));
        assertThat(result.notes()).anyMatch(note -> note.contains("was not removed"));
        assertThat(bucket.get("data/old.parquet")).containsExactly(2);
    }

    @Test
    void aJobThatLostItsLockNeitherCommitsNorTouchesTheNewHoldersFiles() {
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("data"));
        relay.decide(request -> {
            if (request.kind().equals("part")) {
                bucket.put(LOCK, new byte[] {1});
                bucket.put(".marquetry-data.staging/files/theirs", new byte[] {1});
            }
            return Relay.Fate.PASS;
        });

        assertThatThrownBy(() -> rows(10, 20, 2)
                        .partitionBy("k")
                        .ifExists(IfExists.REPLACE)
                        .writeTo(bucket.at("data")))
                .hasMessageContaining("taken by another job");
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 10));
        assertThat(bucket.keys())
                .contains(LOCK, ".marquetry-data.staging/files/theirs")
                .doesNotContain(MARKER);
    }

    @Test
    void aRenewedLeaseHoldsOthersOffAndADeadOneIsWaitedOut() {
        Storage holder = storage(Duration.ofSeconds(7));
        assertThat(holder.tryLock(bucket.at(LOCK))).isNotNull();
        Storage other = storage(Lease.TERM);
        assertThat(other.tryLock(bucket.at(LOCK))).isNull();
        assertThat(other.awaitHolder(bucket.at(LOCK))).isTrue();

        holder.close();
        assertThat(bucket.keys()).contains(LOCK);
        rows(0, 10, 2).writeTo(bucket.at("data"));
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 10));
        bucket.assertTidy();
    }

    @Test
    void aLeaseIsRemovedOnConditionWhereTheServerCanDoThat() {
        Storage storage = storage(Lease.TERM);
        Objects.requireNonNull(storage.tryLock(bucket.at(LOCK))).close();
        assertThat(relay.requests("delete")).singleElement().matches(Relay.Request::ifMatch);
        assertThat(bucket.keys()).isEmpty();

        relay.decide(request ->
                request.kind().equals("delete") && request.ifMatch() ? Relay.Fate.NOT_IMPLEMENTED : Relay.Fate.PASS);
        Objects.requireNonNull(storage.tryLock(bucket.at(LOCK))).close();
        assertThat(bucket.keys()).isEmpty();
    }

    @Test
    void anotherProcessPublishesOrAbortsByTheStagedNameAlone() {
        Storage writer = storage(Lease.TERM);
        for (String name : List.of("kept", "dropped")) {
            NewFile file = writer.create(bucket.at("staged/" + name), bucket.at(name));
            file.append(new byte[] {1, 2, 3}, 0, 3);
            file.finish();
        }
        writer.close();

        Storage driver = storage(Lease.TERM);
        assertThat(driver.stat(bucket.at("staged/kept")).length()).isEqualTo(3);
        assertThat(driver.stat(bucket.at("kept"))).isNull();
        driver.publish(bucket.at("staged/kept"), bucket.at("kept"));
        assertThat(driver.delete(bucket.at("staged/dropped"))).isTrue();
        assertThat(bucket.keys()).containsExactly("kept");
        assertThat(bucket.get("kept")).containsExactly(1, 2, 3);
        bucket.assertTidy();
    }

    @Test
    void handlesOfVersionOneStayReadable() {
        assertThat(Handle.parse(
                        "key=k\\=a b/é.parquet\ntoken=t\nupload=u\nlength=9\nparts=\"a\"\\n\"b\"\nkms-key=\ngrants=\n"))
                .isEqualTo(new Handle("k=a b/é.parquet", "t", "u", 9, List.of("\"a\"", "\"b\""), "", Set.of()));
    }

    @Test
    void aJobThatComesThroughHadoopKeepsItsLockAndItsFiles() {
        List<String> theirs = List.of(".marquetry-data.staging/files/tree/a.parquet~", LOCK + "-claim");
        theirs.forEach(key -> bucket.put(key, new byte[] {1}));

        assertThat(storage(Lease.TERM).tryLock(bucket.at(LOCK))).isNull();
        rows(0, 10, 1).writeTo(bucket.at("neighbour"));

        assertThat(bucket.keys()).containsAll(theirs).doesNotContain(LOCK);
    }

    @Test
    void anObjectWithTheNameOfAnEmptiedFolderStays() {
        bucket.putRows("data/k=7/old.parquet", "SELECT 1::BIGINT AS id");
        relay.decide(request -> {
            if (request.kind().equals("head") && request.target().endsWith("/data/k%3D7")) {
                bucket.put("data/k=7", new byte[] {1});
            }
            return Relay.Fate.PASS;
        });

        rows(0, 10, 1).partitionBy("k").ifExists(IfExists.REPLACE).writeTo(bucket.at("data"));

        assertThat(bucket.keys()).containsExactly("data/k=0/part-00000.parquet", "data/k=7");
    }
}
