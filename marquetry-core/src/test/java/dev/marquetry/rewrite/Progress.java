package dev.marquetry.rewrite;

import dev.marquetry.internal.work.Meter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Records what a job reports, which shows the path that it took. */
final class Progress implements Meter {
    private final List<Phase> phases = new ArrayList<>();
    private final List<Long> remaining = new ArrayList<>();
    private int stepsBack;

    @Override
    public synchronized void begin(Phase phase, long total) {
        phases.add(phase);
        remaining.add(total);
    }

    @Override
    public synchronized void advance(long count) {
        int last = remaining.size() - 1;
        remaining.set(last, remaining.get(last) - count);
        stepsBack += count < 0 ? 1 : 0;
    }

    synchronized int mergeLevels() {
        return Collections.frequency(phases, Phase.MERGE);
    }

    /** How often rows that had been read were given up, to be read again. */
    synchronized int stepsBack() {
        return stepsBack;
    }

    synchronized boolean everyPhaseEndedAtItsTotal() {
        return remaining.stream().allMatch(count -> count == 0);
    }
}
