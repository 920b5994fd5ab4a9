package dev.marquetry.internal.rows;

import dev.marquetry.internal.logical.Floats;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Turns the values of a column into booleans and numbers where they are such, and into their text otherwise. */
final class Presenter {
    private final Column column;
    private final Meaning meaning;
    private final ValueText text;

    Presenter(Column column) {
        this.column = column;
        this.meaning = Meaning.of(column);
        this.text = ValueText.of(column);
    }

    Object present(Scalar value) {
        return switch (meaning) {
            case BOOLEAN -> Boolean.valueOf(text.format(value));
            case INTEGER -> integer(value);
            case DECIMAL -> new BigDecimal(text.format(value));
            case FLOAT -> floatingPoint(((Scalar.Word) value).bits());
            default -> text.format(value);
        };
    }

    private Object integer(Scalar value) {
        boolean passesLong = column.order() == SortOrder.UNSIGNED && column.type() == PhysicalType.INT64;
        if (passesLong) {
            return new BigInteger(text.format(value));
        }
        return Long.valueOf(text.format(value));
    }

    private Object floatingPoint(long bits) {
        double number = Floats.toDouble(bits, column.typeLength());
        if (column.type() == PhysicalType.DOUBLE) {
            return number;
        }
        return (float) number;
    }
}
