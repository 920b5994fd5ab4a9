package dev.marquetry.internal.output.commit;

/** What a job does about data that is already at its output. */
public enum ExistingOutput {
    FAIL,
    APPEND,
    /** Replaces the partitions that the job writes to, and leaves the others. */
    REPLACE_PARTITIONS,
    REPLACE
}
