package dev.marquetry.internal.column;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;

/**
 * All that moving a column needs to know of its type. Whatever fits a word and orders as a number is held as
 * {@link Integers}, sign-extended and bit for bit; the rest is held as {@link Binaries}.
 *
 * @param width the bytes of one PLAIN value; 0 where they vary, and for booleans
 */
public record Shape(boolean binary, int width, int maxDefinition, int maxRepetition) {
    /** A required number that the engine computes, such as a row's partition. */
    public static final Shape NUMBER = new Shape(false, Long.BYTES, 0, 0);

    public static Shape of(Column column) {
        boolean binary = switch (column.type()) {
            case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> false;
            case INT96, BYTE_ARRAY -> true;
            case FIXED_LEN_BYTE_ARRAY ->
                column.typeLength() > Long.BYTES
                        || (column.order() != SortOrder.DECIMAL && column.order() != SortOrder.FLOAT16);
        };
        return new Shape(binary, column.typeLength(), column.maxDefinition(), column.maxRepetition());
    }
}
