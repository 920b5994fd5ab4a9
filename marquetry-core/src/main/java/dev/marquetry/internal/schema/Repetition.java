package dev.marquetry.internal.schema;

import dev.marquetry.internal.failure.Failure;

/** How often a field occurs in its parent. */
public enum Repetition {
    REQUIRED(0),
    OPTIONAL(1),
    REPEATED(2);

    private final int id;

    Repetition(int id) {
        this.id = id;
    }

    public static Repetition of(int id) {
        return switch (id) {
            case 0 -> REQUIRED;
            case 1 -> OPTIONAL;
            case 2 -> REPEATED;
            default -> throw Failure.corrupt("repetition " + id + " does not exist");
        };
    }

    /** The number that stands for this repetition in a file. */
    public int id() {
        return id;
    }
}
