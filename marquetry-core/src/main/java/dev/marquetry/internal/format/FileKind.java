package dev.marquetry.internal.format;

import org.jspecify.annotations.Nullable;

/** The formats that a job can write, as far as the names of files tell them apart. */
public enum FileKind {
    PARQUET(".parquet", "Parquet"),
    ARROW(".arrow", "Arrow");

    private final String ending;
    private final String title;

    FileKind(String ending, String title) {
        this.ending = ending;
        this.title = title;
    }

    /** The kind that a name ends in, or null. */
    public static @Nullable FileKind ofName(String name) {
        for (FileKind kind : values()) {
            if (name.endsWith(kind.ending)) {
                return kind;
            }
        }
        return null;
    }

    public String ending() {
        return ending;
    }

    /** The format's name in a sentence. */
    public String title() {
        return title;
    }
}
