package dev.marquetry;

import dev.marquetry.internal.work.Meter;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times the phases of one run of a job, and passes its progress on to the caller's listener. */
final class PhaseMeter implements Meter {
    private final @Nullable ProgressListener listener;
    private final Map<dev.marquetry.Phase, Duration> times = new LinkedHashMap<>();
    private dev.marquetry.Phase phase = dev.marquetry.Phase.OPEN;
    private long phaseStart = System.nanoTime();
    private long done;
    private long total;

    PhaseMeter(@Nullable ProgressListener listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void begin(Meter.Phase next, long nextTotal) {
        clockPhase();
        phase = dev.marquetry.Phase.valueOf(next.name());
        total = nextTotal;
        done = 0;
        advance(0);
    }

    @Override
    public synchronized void advance(long count) {
        done = total == UNKNOWN ? done + count : Math.min(total, done + count);
        if (listener != null) {
            listener.update(phase, done, total);
        }
    }

    @Override
    public boolean isReporting() {
        return Thread.holdsLock(this);
    }

    /** Ends the last phase. The times add up to the whole run's. */
    synchronized Map<dev.marquetry.Phase, Duration> finish() {
        clockPhase();
        return Collections.unmodifiableMap(times);
    }

    private void clockPhase() {
        long now = System.nanoTime();
        times.put(phase, times.getOrDefault(phase, Duration.ZERO).plusNanos(now - phaseStart));
        phaseStart = now;
    }
}
