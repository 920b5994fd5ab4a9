package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Renewal;
import dev.marquetry.internal.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.utils.DateUtils;

/**
 * A lock that is an object, which its holder keeps rewriting. Every write is conditional on the one before. Others may
 * take it once it is a term old by the server's clock, and the holder trusts it for half a term by its own, so no two
 * machines need agree on the time.
 */
final class Lease implements Storage.Lock {
    static final Duration TERM = Duration.ofSeconds(30);

    private static final String TERM_SECONDS = "marquetry-term";
    private static final int RENEWALS_PER_TERM = 6;
    private static final long WATCH_NANOS = 500_000_000;

    private final Requests requests;
    private final ObjectName name;
    private final Duration term;
    private final Set<Lease> held;
    private final String holder = Requests.newToken();
    private final Thread renewer = new Thread(this::keepRenewing, "marquetry-lease");
    private volatile boolean closed;
    private volatile boolean lost;
    private volatile Renewal renewed = Renewal.now();

    private @Nullable String eTag;
    private long writes;

    private Lease(Requests requests, ObjectName name, Duration term, Set<Lease> held) {
        this.requests = requests;
        this.name = name;
        this.term = term;
        this.held = held;
    }

    /** Null if another job holds it. The lease is in {@code held} until it is closed. */
    static @Nullable Lease tryTake(Requests requests, ObjectName name, Duration term, Set<Lease> held) {
        Lease lease = new Lease(requests, name, term, held);
        if (!lease.write(null)) {
            HeadObjectResponse found = requests.head(name);
            if (found == null || !hasExpired(found) || !lease.write(found.eTag())) {
                return null;
            }
        }
        if (lease.write(null)) {
            lease.delete();
            throw Action.WRITE.failure(
                    name, "the server ignores If-None-Match, so jobs cannot lock. Upgrade it, or use another", null);
        }
        if (isClaimed(requests, name)) {
            lease.delete();
            return null;
        }
        held.add(lease);
        lease.renewer.setDaemon(true);
        lease.renewer.start();
        return lease;
    }

    /** Whether a job that comes through Hadoop has a fresh claim beside the lease. Each side writes first, then looks. */
    private static boolean isClaimed(Requests requests, ObjectName name) {
        String lock = name.location();
        for (FileEntry claim : new Listings(requests).list(Locations.folderOf(lock), Locations.name(lock) + "-")) {
            HeadObjectResponse ours = requests.head(name);
            Instant written = Instant.EPOCH.plusNanos(claim.modified());
            if (ours == null || written.plus(Renewal.CLAIM_TERM).isAfter(ours.lastModified())) {
                return true;
            }
            requests.delete(ObjectName.of(claim.location()));
        }
        return false;
    }

    /** Waits until a lease is free or expired (false), or is renewed (true). */
    static boolean awaitHolder(Requests requests, ObjectName name) {
        HeadObjectResponse first = requests.head(name);
        if (first == null) {
            return false;
        }
        for (HeadObjectResponse now = first; now != null && !hasExpired(now); now = requests.head(name)) {
            if (!now.eTag().equals(first.eTag())) {
                return true;
            }
            LockSupport.parkNanos(WATCH_NANOS);
            if (Thread.currentThread().isInterrupted()) {
                throw Failure.cancelled();
            }
        }
        return false;
    }

    private static boolean hasExpired(HeadObjectResponse lease) {
        Instant now = lease.sdkHttpResponse()
                .firstMatchingHeader("Date")
                .map(DateUtils::parseRfc1123Date)
                .orElseGet(Instant::now);
        String stated = lease.metadata().getOrDefault(TERM_SECONDS, "");
        long seconds = stated.matches("\\d{1,4}") ? Long.parseLong(stated) : TERM.toSeconds();
        return !lease.lastModified().plusSeconds(seconds).isAfter(now);
    }

    /** Each write has other contents, and so another ETag. */
    private synchronized boolean write(@Nullable String expected) {
        Renewal started = Renewal.now();
        String token = holder + "-" + writes++;
        String written = requests.put(
                name, expected, Map.of(Requests.TOKEN, token, TERM_SECONDS, Long.toString(term.toSeconds())), token);
        if (written != null) {
            eTag = written;
            renewed = started;
        }
        return written != null;
    }

    private void keepRenewing() {
        while (!lost) {
            LockSupport.parkNanos(term.toNanos() / RENEWALS_PER_TERM);
            if (closed) {
                return;
            }
            try {
                confirm();
            } catch (Failure ignored) {
                // The job hears of it from check(), if it lasts long enough to matter.
            }
        }
    }

    /** Fails unless the lease is surely still ours. It comes before every change to the bucket. */
    void check() {
        if (lost || !renewed.isWithin(term.dividedBy(2))) {
            confirm();
        }
    }

    @Override
    public synchronized void confirm() {
        if (!lost && !write(eTag)) {
            // An earlier renewal may have arrived although it seemed to fail.
            HeadObjectResponse found = requests.head(name);
            lost = found == null
                    || !found.metadata().getOrDefault(Requests.TOKEN, "").startsWith(holder)
                    || !write(found.eTag());
        }
        if (lost) {
            throw Failure.storage(
                    "the lock " + name.location() + " was removed, or taken by another job while this one was stalled"
                            + " or cut off. Run the job again when no other writes there",
                    null);
        }
    }

    @Override
    public void close() {
        if (held.contains(this)) {
            abandon();
            confirm();
            delete();
        }
    }

    /** A request that is delayed or repeated must not remove the lease of the next holder. */
    private synchronized void delete() {
        requests.deleteVersion(name, Objects.requireNonNull(eTag));
    }

    /** Stops renewing, and leaves the object to expire. */
    void abandon() {
        held.remove(this);
        closed = true;
        LockSupport.unpark(renewer);
        Overlap.join(renewer);
    }
}
