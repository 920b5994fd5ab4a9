package dev.marquetry;

/** Hears how far a job has come. */
@FunctionalInterface
public interface ProgressListener {
    /**
     * Called with {@code done} at 0 when a phase begins, which it may do more than once, and then as it advances. Calls
     * come from the job's threads, one at a time, and hold the job up while they last. An exception fails the job.
     * A listener may close its job's sink or reader, but not write, commit or read.
     *
     * @param done how many of the phase's files or rows are done
     * @param total how many there are; -1 while a {@link Sink} is taking rows
     */
    void update(Phase phase, long done, long total);
}
