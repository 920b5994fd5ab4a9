package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import org.jspecify.annotations.Nullable;

/** {@code true} and {@code false}, read in any case. */
final class BooleanText extends ValueText {
    BooleanText(Column column) {
        super(column);
    }

    @Override
    public String format(Scalar value) {
        return Boolean.toString(bits(value) != 0);
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        boolean truth = text.equalsIgnoreCase("true");
        return truth || text.equalsIgnoreCase("false") ? new Scalar.Word(truth ? 1 : 0) : null;
    }

    @Override
    String expected() {
        return "true or false";
    }
}
