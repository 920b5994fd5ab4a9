package dev.marquetry.internal.verify;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import org.jspecify.annotations.Nullable;

/**
 * One thing that verification found, worded for the user.
 *
 * @param column the column to blame, as users type it, if there is one
 */
public record Remark(Kind kind, @Nullable String column, String message) {
    /** What a remark is about. */
    public enum Kind {
        SCHEMA,
        ROWS,
        ORDER,
        METADATA,
        /** A difference between the schemas that leaves the meaning of every value as it was. */
        REPRESENTATION,
        NOTE;

        public boolean fails() {
            return this != REPRESENTATION && this != NOTE;
        }
    }

    static Remark about(Kind kind, Column column, String rest) {
        String name = ColumnNames.quote(column.path());
        return new Remark(kind, name, "column " + name + " " + rest);
    }

    public static Remark note(String message) {
        return new Remark(Kind.NOTE, null, message);
    }

    Remark at(String place) {
        return new Remark(kind, column, place + ": " + message);
    }
}
