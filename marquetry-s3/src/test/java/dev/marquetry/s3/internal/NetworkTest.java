package dev.marquetry.s3.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.marquetry.IfExists;
import dev.marquetry.Result;
import dev.marquetry.SortKey;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Jobs on a slow and unreliable network. */
class NetworkTest extends BehindRelay {
    private static final String NOISE = "SELECT range AS id, hash(range) AS a, hash(-range) AS b FROM range(700000)";

    @Test
    void requestsOverlapUnderLatency() {
        relay.delay(80);
        rows(0, 640, 32).partitionBy("k").writeTo(bucket.at("data"));
        read(bucket.at("data"))
                .sortBy(SortKey.descending("id"))
                .ifExists(IfExists.REPLACE)
                .writeTo(bucket.at("data"));

        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 640));
        for (String kind : List.of("read", "begin", "part", "complete", "head", "list")) {
            assertThat(relay.mostInFlight(kind))
                    .as(kind + " requests of a job on two threads")
                    .isGreaterThan(2);
        }
        assertThat(relay.requests("deleteAll")).hasSizeLessThan(5);
        bucket.assertTidy();
    }

    /** The first three requests of each kind, and some of the later, meet each fault in turn. */
    @Test
    void jobsSurviveThrottlingAndDroppedConnections() {
        List<Relay.Fate> faults = List.of(Relay.Fate.DROP_ANSWER, Relay.Fate.THROTTLE, Relay.Fate.DROP_REQUEST);
        Map<String, AtomicInteger> counts = new ConcurrentHashMap<>();
        relay.decide(request -> {
            int number = counts.computeIfAbsent(request.kind(), kind -> new AtomicInteger())
                    .getAndIncrement();
            return number % 16 < faults.size() ? faults.get(number % 16) : Relay.Fate.PASS;
        });
        relay.delay(30);
        rows(0, 600, 6).partitionBy("k").writeTo(bucket.at("data"));
        read(bucket.at("data"))
                .partitionBy("bucket(3,id)")
                .ifExists(IfExists.REPLACE)
                .writeTo(bucket.at("data"));

        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 600));
        assertThat(bucket.keys()).hasSize(3);
        bucket.assertTidy();
    }

    @Test
    void everyWriteMayLoseItsFirstAnswer() {
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("data"));
        Map<Relay.Request, AtomicInteger> counts = new ConcurrentHashMap<>();
        relay.decide(request -> request.writes()
                        && counts.computeIfAbsent(request, key -> new AtomicInteger())
                                                .getAndIncrement()
                                        % 2
                                == 0
                ? Relay.Fate.DROP_ANSWER
                : Relay.Fate.PASS);
        rows(10, 30, 3).partitionBy("k").ifExists(IfExists.REPLACE).writeTo(bucket.at("data"));
        rows(30, 40, 3).writeTo(bucket.at("one.parquet"));
        rows(40, 50, 3).ifExists(IfExists.REPLACE).writeTo(bucket.at("one.parquet"));

        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(10, 30));
        assertThat(bucket.ids("one")).isEqualTo(Bucket.range(40, 50));
        bucket.assertTidy();
    }

    @Test
    void aBodyThatBreaksOffIsReadAgain() {
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        bucket.put("file", bytes);
        relay.decide(request ->
                request.kind().equals("read") && relay.requests("read").size() < 3
                        ? Relay.Fate.CUT_ANSWER
                        : Relay.Fate.PASS);
        Storage storage = storage(Lease.TERM);
        byte[] found = new byte[200_000];
        storage.open(storage.stat(bucket.at("file"))).read(50_000, found, 0, found.length);

        assertThat(found).isEqualTo(Arrays.copyOfRange(bytes, 50_000, 250_000));
        assertThat(relay.requests("read")).hasSize(3);
    }

    /** The first part is held back until a later one arrives, which only a writer that goes on can bring about. */
    @Test
    void partsAreSentWhileTheFileIsWrittenAndVerifiedBeforeTheyGoLive() {
        CompletableFuture<Boolean> later = new CompletableFuture<>();
        relay.decide(request -> {
            if (request.target().contains("partNumber=1&")) {
                later.completeOnTimeout(false, 50, TimeUnit.SECONDS).join();
            } else if (request.kind().equals("part")) {
                later.complete(true);
            }
            return Relay.Fate.PASS;
        });
        Result result = read(bucket.localRows(NOISE).toString()).verify(true).writeTo(bucket.at("big.parquet"));

        assertThat(later).isCompletedWithValue(true);
        assertThat(relay.requests("part")).hasSize((int) (result.bytes() / Upload.partBytes(0)) + 1);
        assertThat(relay.requests("read")).isEmpty();
        assertThat(bucket.ids("big").equals(Bucket.range(0, 700_000))).isTrue();
        bucket.assertTidy();
    }

    @Test
    void aFailedUploadAbortsAllOthersAndLeavesTheOldData() {
        rows(0, 10, 2).partitionBy("k").writeTo(bucket.at("data"));
        relay.decide(
                request -> request.kind().equals("part") && request.target().contains("k%3D7")
                        ? Relay.Fate.DENY
                        : Relay.Fate.PASS);

        assertThatThrownBy(() -> rows(10, 90, 20)
                        .partitionBy("k")
                        .ifExists(IfExists.REPLACE)
                        .writeTo(bucket.at("data")))
                .hasMessageContaining("cannot write " + bucket.at("data/k=7/"))
                .hasMessageContaining("s3:PutObject");
        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 10));
        bucket.assertTidy();
    }

    @Test
    void thousandsOfOpenFilesWaitOnTheDiskAndNotInMemory() {
        Storage storage = storage(Lease.TERM);
        storage.stageWith(bucket.at("out"), scratch, false);
        byte[] bytes = new byte[70_000];
        new Random(2).nextBytes(bytes);
        List<NewFile> files = IntStream.range(0, 2000)
                .mapToObj(i -> storage.create(bucket.at("staged/" + i), bucket.at("out/" + i)))
                .toList();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        files.forEach(file -> file.append(bytes, 0, 5_000));
        files.subList(0, 100).forEach(file -> file.append(bytes, 5_000, 65_000));

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2000 * 1000);
        files.get(50).finish();
        storage.publish(bucket.at("staged/50"), bucket.at("out/50"));
        files.forEach(NewFile::abort);
        storage.close();
        assertThat(bucket.get("out/50")).isEqualTo(bytes);
        assertThat(relay.requests("begin")).hasSize(1);
    }

    @Test
    void partsKeepToTheLimitsOfS3() {
        assertThat(Upload.partBytes(0)).isGreaterThanOrEqualTo(5L << 20);
        assertThat(Upload.partBytes(9_999)).isLessThanOrEqualTo(5L << 30);
        assertThat(IntStream.range(0, 10_000).mapToLong(Upload::partBytes).sum())
                .isGreaterThan(7L << 40);
    }

    @Test
    void aConditionalWriteThatMeetsAConflictIsTriedAgain() {
        AtomicInteger puts = new AtomicInteger();
        relay.decide(request -> request.kind().equals("put") && puts.getAndIncrement() % 2 == 0
                ? Relay.Fate.CONFLICT
                : Relay.Fate.PASS);

        rows(0, 10, 1).writeTo(bucket.at("data"));

        assertThat(bucket.ids("data/")).isEqualTo(Bucket.range(0, 10));
        bucket.assertTidy();
    }

    @Test
    void filesThatHaveBeenSentAreNotAllHeldInMemory() {
        Storage storage = storage(Lease.TERM);
        NewFile file = storage.create(bucket.at("staged"), bucket.at("out"));
        CompletableFuture<Boolean> letGo = new CompletableFuture<>();
        assertThat(file.finishLater(() -> letGo.complete(true))).isTrue();
        assertThat(letGo).succeedsWithin(Duration.ofMinutes(1));
        storage.close();

        Requests requests = new Requests(relay.client());
        Handles full = new Handles(requests, 0);
        ObjectName staged = ObjectName.of(bucket.at("staged"));
        assertThat(full.describe(staged, requests.head(staged))).isNotNull();
        assertThat(full.known(staged.location())).isNull();
        full.publish(staged, staged.withKey("out"), false);

        assertThat(bucket.keys()).containsExactly("out");
    }
}
