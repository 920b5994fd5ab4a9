package dev.marquetry.internal.storage;

import java.time.Duration;

/** When a lease was last written, by both clocks: one can be set back, and the other stands still while a machine sleeps. */
public record Renewal(long nanos, long millis) {
    /** How long a claim, which is a lock through Hadoop, stays fresh. Jobs that come by S3's own API honour it too. */
    public static final Duration CLAIM_TERM = Duration.ofMinutes(1);

    public static Renewal now() {
        return new Renewal(System.nanoTime(), System.currentTimeMillis());
    }

    public boolean isWithin(Duration trusted) {
        return System.nanoTime() - nanos < trusted.toNanos()
                && System.currentTimeMillis() - millis < trusted.toMillis();
    }
}
