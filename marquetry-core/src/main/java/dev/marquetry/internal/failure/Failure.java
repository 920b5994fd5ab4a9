package dev.marquetry.internal.failure;

import org.jspecify.annotations.Nullable;

/**
 * A reason to stop a job, worded for its user. The layer that finds the fault says what is wrong and what to do; each
 * layer above adds only the place that it knows, with {@link #at}.
 */
public final class Failure extends RuntimeException {
    /** Who can mend a failure. */
    public enum Kind {
        /** The request is wrong: an unknown column, an impossible option. */
        USAGE,
        /** The input breaks the format. */
        CORRUPT,
        /** The input is valid, but uses a feature or passes a limit that we refuse. */
        UNSUPPORTED,
        /** Storage failed or refused, or changed under the job. */
        STORAGE,
        /** The work does not fit in the memory budget. The engine retries it in smaller pieces before it gives up. */
        MEMORY,
        /** The caller stopped the job. */
        CANCELLED
    }

    private final Kind kind;
    private final String place;
    private final String problem;

    private Failure(Kind kind, String place, String problem, @Nullable Throwable cause) {
        super(place.isEmpty() ? problem : place + ": " + problem, cause);
        this.kind = kind;
        this.place = place;
        this.problem = problem;
    }

    public static Failure usage(String problem) {
        return new Failure(Kind.USAGE, "", problem, null);
    }

    /** Says what is wrong with the bytes; the remedy is the same for all damage, and is added here. */
    public static Failure corrupt(String problem) {
        return corrupt(problem, "Restore or rewrite the file, or leave it out");
    }

    /** For bytes that do not come from a file. */
    public static Failure corrupt(String problem, String remedy) {
        return new Failure(Kind.CORRUPT, "", problem + ". " + remedy, null);
    }

    public static Failure unsupported(String problem) {
        return new Failure(Kind.UNSUPPORTED, "", problem, null);
    }

    public static Failure storage(String problem, @Nullable Throwable cause) {
        return new Failure(Kind.STORAGE, "", problem, cause);
    }

    public static Failure memory(String problem) {
        return new Failure(Kind.MEMORY, "", problem, null);
    }

    public static Failure cancelled() {
        return cancelled("the job was stopped before it finished");
    }

    public static Failure cancelled(String how) {
        return new Failure(Kind.CANCELLED, "", how, null);
    }

    public Kind kind() {
        return kind;
    }

    /** The same failure inside a wider place, which reads first: {@code a.parquet, row group 3, column x: ...}. */
    public Failure at(String widerPlace) {
        Failure placed =
                new Failure(kind, place.isEmpty() ? widerPlace : widerPlace + ", " + place, problem, getCause());
        placed.setStackTrace(getStackTrace());
        return placed;
    }
}
