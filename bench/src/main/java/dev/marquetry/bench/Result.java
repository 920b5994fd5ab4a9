package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Measured;
import org.jspecify.annotations.Nullable;

/**
 * Marquetry against the fastest peer of one run. A peak or a size of zero was not measured.
 *
 * @param target the speed that the workload aims at
 * @param raced the peers that finished
 * @param ours null if Marquetry failed the job or a check
 * @param machine the hardware and versions
 */
record Result(
        String workload,
        double target,
        int rounds,
        String raced,
        String peer,
        Measured theirs,
        @Nullable Measured ours,
        String machine) {

    /** The peer's time divided by Marquetry's, or zero for a failure. */
    double speed() {
        return ours == null ? 0 : theirs.seconds() / ours.seconds();
    }

    boolean meetsTarget() {
        return speed() >= target;
    }
}
