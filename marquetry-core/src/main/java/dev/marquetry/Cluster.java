package dev.marquetry;

import dev.marquetry.internal.schedule.Scheduler;

/**
 * Machines that run a job's tasks, for {@link Job#on}. The module {@code marquetry-spark} makes one, as in {@code
 * Spark.cluster(session)}. Immutable, and may be shared by jobs.
 */
public final class Cluster {
    final Scheduler scheduler;

    private Cluster(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /**
     * For the cluster modules alone.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Error Prone does not know that a method may be hidden.
    public static Cluster of(Scheduler scheduler) {
        return new Cluster(scheduler);
    }
}
