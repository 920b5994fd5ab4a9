package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Renewal;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A lock for file systems that have no lease, nor even an exclusive create. A job writes a claim under a name of its
 * own and then lists the claims; it holds the lock if no other is fresh. Of two jobs, the later to list sees the other's
 * claim, so both never win. The holder keeps rewriting its claim. Ages are differences of the file system's own times,
 * so the clients' clocks need not agree.
 */
final class ClaimLease implements Lease {

    private final Volume volume;
    private final Path claim;
    private final Duration term;
    private final CountDownLatch released = new CountDownLatch(1);
    private final Thread renewer = new Thread(this::keepRenewing, "marquetry-lease");

    /** When the last write of the claim that came in time was started. */
    private volatile Renewal renewed = Renewal.now();

    private ClaimLease(Volume volume, Path claim, Duration term) {
        this.volume = volume;
        this.claim = claim;
        this.term = term;
    }

    static @Nullable Lease tryTake(Volume volume, Path path, Duration term) throws IOException {
        if (volume.status(path.getParent()) == null) {
            return null;
        }

        ClaimLease lease = new ClaimLease(volume, path.suffix("-" + UUID.randomUUID()), term);
        boolean won = false;
        try {
            lease.write();
            won = lease.isUnrivalled(path.getName());
        } catch (FileNotFoundException e) {
            // The last holder has removed the folder.
            return null;
        } finally {
            if (!won) {
                volume.system.delete(lease.claim, false);
            }
        }
        if (!won) {
            return null;
        }
        lease.renewer.setDaemon(true);
        lease.renewer.start();
        return lease;
    }

    private boolean isUnrivalled(String lock) throws IOException {
        long now = volume.system.getFileStatus(claim).getModificationTime();
        for (FileStatus other : volume.system.listStatus(claim.getParent())) {
            String name = other.getPath().getName();
            // A job that comes by S3's own API keeps rewriting the lock's file itself.
            boolean rival = name.startsWith(lock + "-") || (name.equals(lock) && other.getLen() > 0);
            if (rival && !name.equals(claim.getName())) {
                if (now - other.getModificationTime() < term.toMillis()) {
                    return false;
                }
                volume.system.delete(other.getPath(), false);
            }
        }
        return true;
    }

    private void write() throws IOException {
        try (var stream = volume.system.create(claim, true)) {
            stream.write('\n');
        }
    }

    private void keepRenewing() {
        try {
            while (!released.await(term.toNanos() / 6, TimeUnit.NANOSECONDS) && isHeld()) {
                renew();
            }
        } catch (InterruptedException e) {
            // The lease runs out, which its holder notices.
            Thread.currentThread().interrupt();
        }
    }

    private void renew() {
        Renewal started = Renewal.now();
        try {
            Faults.run(volume.user, "renew", claim.toString(), this::write);
            if (isHeld()) {
                renewed = started;
            }
        } catch (Failure ignored) {
            // There are several more tries before the lease runs out.
        }
    }

    /** Gives up a quarter of the term early, which leaves time for a call that is under way. */
    @Override
    public boolean isHeld() {
        return renewed.isWithin(term.dividedBy(4).multipliedBy(3));
    }

    @Override
    public void release() throws IOException {
        released.countDown();
        try {
            renewer.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        volume.system.delete(claim, false);
    }
}
