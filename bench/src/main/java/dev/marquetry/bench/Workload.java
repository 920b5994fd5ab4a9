package dev.marquetry.bench;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A job on an input.
 *
 * @param limited the contenders that are given {@link #MEMORY_LIMIT}
 */
record Workload(String name, Input input, Job job, Set<Contender> contenders, Set<Contender> limited) {
    static final String MEMORY_LIMIT = "1GB";

    /** The peak that Marquetry may not pass when it is given the limit. */
    static final long MEMORY_LIMIT_BYTES = 1L << 30;

    /** All contenders, with no limit. */
    Workload(String name, Input input, Job job) {
        this(name, input, job, EnumSet.allOf(Contender.class), Set.of());
    }

    Workload onlyAgainst(Contender peer) {
        return new Workload(name, input, job, EnumSet.of(peer, Contender.MARQUETRY), limited);
    }

    Workload limiting(Contender... chosen) {
        return new Workload(name, input, job, contenders, EnumSet.copyOf(List.of(chosen)));
    }
}
