package dev.marquetry.internal.logical;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one column into text and back, the same on every machine. Parsing what was formatted gives the
 * same bits, except for a NaN's payload, text that is not UTF-8, and values that break their own type (a decimal with
 * too many digits, an INT96 whose nanoseconds pass its day). Immutable.
 */
public abstract sealed class ValueText
        permits BooleanText, ExactText, FloatText, TemporalText, IntervalText, UuidText, BinaryText {
    final Column column;

    ValueText(Column column) {
        this.column = column;
    }

    public static ValueText of(Column column) {
        return switch (Meaning.of(column)) {
            case BOOLEAN -> new BooleanText(column);
            case INTEGER, DECIMAL -> new ExactText(column);
            case FLOAT -> new FloatText(column);
            case DATE, TIME, TIMESTAMP -> new TemporalText(column);
            case INTERVAL -> new IntervalText(column);
            case UUID -> new UuidText(column);
            case TEXT, BYTES -> new BinaryText(column);
        };
    }

    public abstract String format(Scalar value);

    /**
     * The value that a text spells, in our way or another engine's, or null if the column cannot hold exactly that.
     * Only floating-point numbers are rounded.
     */
    public abstract @Nullable Scalar tryParse(String text);

    /** Like {@link #tryParse}, but text that does not fit is a usage failure. */
    public final Scalar parse(String text) {
        Scalar value = tryParse(text);
        if (value == null) {
            throw Failure.usage("'" + text + "' does not fit column " + ColumnNames.quote(column.path())
                    + ", which holds " + expected());
        }
        return value;
    }

    /** What the column holds, with an example where that helps. */
    abstract String expected();

    static long bits(Scalar value) {
        return ((Scalar.Word) value).bits();
    }

    static byte[] bytes(Scalar value) {
        return ((Scalar.Binary) value).bytes();
    }
}
