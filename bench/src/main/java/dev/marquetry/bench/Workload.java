package dev.marquetry.bench;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A job on an input.
 *
 * @param target the speed against the fastest peer that Marquetry aims at
 * @param limited the contenders that are given {@link #MEMORY_LIMIT}
 */
record Workload(String name, Input input, Job job, double target, Set<Contender> contenders, Set<Contender> limited) {
    static final String MEMORY_LIMIT = "1GB";

    /** The peak that Marquetry may not pass when it is given the limit. */
    static final long MEMORY_LIMIT_BYTES = 1L << 30;

    /** All contenders, with no limit, and the target of half the time. */
    Workload(String name, Input input, Job job) {
        this(name, input, job, 2, EnumSet.allOf(Contender.class), Set.of());
    }

    Workload aimingAt(double speed) {
        return new Workload(name, input, job, speed, contenders, limited);
    }

    Workload onlyAgainst(Contender peer) {
        return new Workload(name, input, job, target, EnumSet.of(peer, Contender.MARQUETRY), limited);
    }

    Workload limiting(Contender... chosen) {
        return new Workload(name, input, job, target, contenders, EnumSet.copyOf(List.of(chosen)));
    }
}
