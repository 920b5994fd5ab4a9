package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;

/** Settles the Arrow type of a column: the one that is declared, wherever it can hold what is stored. */
final class LeafTypes {
    private static final int MOST_DIGITS = 76;

    private LeafTypes() {}

    static ArrowType of(ArrowType declared, Column column) {
        LogicalType meaning = column.element().logicalType();
        LogicalType.Unit unit = meaning instanceof LogicalType.Timestamp timestamp
                ? timestamp.unit()
                : meaning instanceof LogicalType.Time time ? time.unit() : null;
        ArrowType type = declared;
        if (unit != null && (unit != LogicalType.Unit.MILLIS || declared.first() != TimeUnit.SECOND)) {
            // A finer unit than the stored one has a shorter range.
            int bits = declared.id() != Type.Time ? 0 : unit == LogicalType.Unit.MILLIS ? Integer.SIZE : Long.SIZE;
            type = new ArrowType(declared.id(), ArrowType.unit(unit), bits, 0);
        }
        return holds(type, column) ? type : physical(column);
    }

    /** An annotation may be on a physical type that the format does not allow for it. */
    private static boolean holds(ArrowType type, Column column) {
        boolean integer = column.type() == PhysicalType.INT32 || column.type() == PhysicalType.INT64;
        int width = Layouts.width(type);
        return switch (type.id()) {
            case Type.Null -> true;
            case Type.Int -> integer && Math.max(width, Integer.BYTES) >= column.typeLength();
            case Type.FloatingPoint -> type.first() == Precision.HALF && column.order() == SortOrder.FLOAT16;
            case Type.Decimal ->
                column.order() != SortOrder.UNDEFINED
                        && type.first() <= MOST_DIGITS
                        && Integer.bitCount(width) == 1
                        && width >= (integer ? Integer.BYTES : 1)
                        && width <= 32;
            case Type.Date, Type.Time, Type.Duration -> integer && width >= column.typeLength() && width <= Long.BYTES;
            case Type.Timestamp ->
                (integer || column.type() == PhysicalType.INT96)
                        && type.first() >= TimeUnit.SECOND
                        && type.first() <= TimeUnit.NANOSECOND;
            default ->
                (Layouts.isText(type) || Layouts.isBinary(type))
                        && Shape.of(column).binary();
        };
    }

    private static ArrowType physical(Column column) {
        return switch (column.type()) {
            case BOOLEAN -> ArrowType.of(Type.Bool);
            case INT32, INT64 -> ArrowType.integer(column.typeLength() * Byte.SIZE, true);
            case FLOAT -> ArrowType.of(Type.FloatingPoint, Precision.SINGLE);
            case DOUBLE -> ArrowType.of(Type.FloatingPoint, Precision.DOUBLE);
            case BYTE_ARRAY -> ArrowType.of(Type.Binary);
            case INT96, FIXED_LEN_BYTE_ARRAY -> ArrowType.of(Type.FixedSizeBinary, column.typeLength());
        };
    }
}
