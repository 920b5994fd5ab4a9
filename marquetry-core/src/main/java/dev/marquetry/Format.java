package dev.marquetry;

import dev.marquetry.internal.format.FileKind;

/** The format of the files that a job writes. */
public enum Format {
    /** Parquet files, named {@code .parquet}. */
    PARQUET,
    /** Arrow IPC files, named {@code .arrow}. They need {@code marquetry-arrow} on the class path. */
    ARROW;

    /** Reads {@code parquet} or {@code arrow}, in any case. */
    public static Format parse(String text) {
        return Words.choose(text, "format", values());
    }

    /** The word that {@link #parse} reads. */
    @Override
    public String toString() {
        return Words.of(this);
    }

    FileKind setting() {
        return FileKind.valueOf(name());
    }
}
