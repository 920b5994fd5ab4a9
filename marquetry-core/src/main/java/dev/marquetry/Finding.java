package dev.marquetry;

import dev.marquetry.internal.verify.Remark;
import java.util.Optional;

/** One thing that a {@link Verdict} reports. Immutable. */
public final class Finding {
    private final Remark remark;

    /** What a finding is about. */
    public enum Kind {
        /** A column is missing or new, or its values have another meaning. */
        SCHEMA,
        /** Rows were lost, added or changed. */
        ROWS,
        /** A row is out of the order that was asked for. */
        ORDER,
        /** Statistics, an index, a Bloom filter or a declared order could mislead a reader. */
        METADATA,
        /** The same values are stored in another way: optional for required, a wider type, no field id. */
        REPRESENTATION,
        /** Something to know, such as what was not checked. */
        NOTE
    }

    Finding(Remark remark) {
        this.remark = remark;
    }

    /** What this is about. */
    public Kind kind() {
        return Kind.valueOf(remark.kind().name());
    }

    /** Whether this shows the rewrite to be wrong. All kinds do but {@code REPRESENTATION} and {@code NOTE}. */
    public boolean fails() {
        return remark.kind().fails();
    }

    /** The column to blame, if there is one, spelled as a sort key would be. */
    public Optional<String> column() {
        return Optional.ofNullable(remark.column());
    }

    /** One sentence for the user. Rows, row groups and pages count from 0. It may quote control characters. */
    public String message() {
        return remark.message();
    }

    @Override
    public String toString() {
        return kind() + ": " + message();
    }
}
