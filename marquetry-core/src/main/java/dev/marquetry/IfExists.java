package dev.marquetry;

import dev.marquetry.internal.output.commit.ExistingOutput;

/** What a job does about data that is already at its output. */
public enum IfExists {
    /** Refuses to start. */
    FAIL,
    /** Adds files to a folder, and keeps those that are there. */
    APPEND,
    /** Replaces the partitions that the job writes to, and keeps the others. */
    REPLACE_PARTITIONS,
    /** Replaces the output once the new data is safely on disk. Onto the input, this is the in-place rewrite. */
    REPLACE;

    /** Reads {@code fail}, {@code append}, {@code replace-partitions} or {@code replace}, in any case. */
    public static IfExists parse(String text) {
        return Words.choose(text, "mode", values());
    }

    ExistingOutput setting() {
        return ExistingOutput.valueOf(name());
    }

    /** The word that {@link #parse} reads. */
    @Override
    public String toString() {
        return Words.of(this);
    }
}
