package dev.marquetry;

import dev.marquetry.Type.Kind;
import dev.marquetry.internal.parquet.footer.AnnotatedElements;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Translates between the kinds of {@link Type} and what files declare. */
final class Kinds {
    private static final int UUID_BYTES = 16;
    private static final int INTERVAL_BYTES = 12;

    private Kinds() {}

    static SchemaElement element(Kind kind) {
        return switch (kind) {
            case BOOLEAN, INT32, INT64, INT96, FLOAT, DOUBLE ->
                AnnotatedElements.of(PhysicalType.valueOf(kind.name()), null, new LogicalType.None());
            case INT8 -> AnnotatedElements.integer(Byte.SIZE, true);
            case INT16 -> AnnotatedElements.integer(Short.SIZE, true);
            case UINT8 -> AnnotatedElements.integer(Byte.SIZE, false);
            case UINT16 -> AnnotatedElements.integer(Short.SIZE, false);
            case UINT32 -> AnnotatedElements.integer(Integer.SIZE, false);
            case UINT64 -> AnnotatedElements.integer(Long.SIZE, false);
            case FLOAT16 -> fixed(Short.BYTES, new LogicalType.Float16());
            case UUID -> fixed(UUID_BYTES, new LogicalType.Uuid());
            case INTERVAL -> fixed(INTERVAL_BYTES, new LogicalType.Interval());
            case STRING -> bytes(new LogicalType.Text());
            case ENUM -> bytes(new LogicalType.Enum());
            case JSON -> bytes(new LogicalType.Json());
            case BSON -> bytes(new LogicalType.Bson());
            case BINARY -> bytes(new LogicalType.None());
            case DATE -> AnnotatedElements.of(PhysicalType.INT32, null, new LogicalType.Date());
            case NULL -> AnnotatedElements.of(PhysicalType.INT32, null, new LogicalType.AlwaysNull());
            case GEOMETRY, GEOGRAPHY -> AnnotatedElements.shape(kind == Kind.GEOMETRY, null);
            case DECIMAL, TIME, TIMESTAMP, LIST, MAP, STRUCT, VARIANT ->
                throw new UsageException(
                        kind + " has parameters; call Type." + kind.name().toLowerCase(Locale.ROOT));
        };
    }

    static LogicalType.Unit unit(ChronoUnit unit) {
        return switch (unit) {
            case MILLIS, MICROS, NANOS -> LogicalType.Unit.valueOf(unit.name());
            default -> throw new UsageException("Parquet cannot count in " + unit + "; use MILLIS, MICROS or NANOS");
        };
    }

    static Kind of(Column column) {
        LogicalType meaning = column.element().logicalType();
        if (meaning instanceof LogicalType.AlwaysNull) {
            return Kind.NULL;
        }
        return switch (column.type()) {
            case BOOLEAN, INT96, FLOAT, DOUBLE -> Kind.valueOf(column.type().name());
            case INT32, INT64 -> ofInteger(meaning, column.type() == PhysicalType.INT64);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ofBytes(meaning, column.typeLength());
        };
    }

    private static Kind ofInteger(LogicalType meaning, boolean wide) {
        if (meaning instanceof LogicalType.Int integer && wide == (integer.bits() == Long.SIZE)) {
            return Kind.valueOf((integer.signed() ? "INT" : "UINT") + integer.bits());
        } else if (meaning instanceof LogicalType.Decimal) {
            return Kind.DECIMAL;
        } else if (meaning instanceof LogicalType.Date && !wide) {
            return Kind.DATE;
        } else if (meaning instanceof LogicalType.Time time && wide == (time.unit() != LogicalType.Unit.MILLIS)) {
            return Kind.TIME;
        } else if (meaning instanceof LogicalType.Timestamp && wide) {
            return Kind.TIMESTAMP;
        }
        return wide ? Kind.INT64 : Kind.INT32;
    }

    private static Kind ofBytes(LogicalType meaning, int length) {
        if (meaning instanceof LogicalType.Decimal) {
            return Kind.DECIMAL;
        } else if (meaning instanceof LogicalType.Text) {
            return Kind.STRING;
        } else if (meaning instanceof LogicalType.Enum) {
            return Kind.ENUM;
        } else if (meaning instanceof LogicalType.Json) {
            return Kind.JSON;
        } else if (meaning instanceof LogicalType.Bson) {
            return Kind.BSON;
        } else if (meaning instanceof LogicalType.Geometry) {
            return Kind.GEOMETRY;
        } else if (meaning instanceof LogicalType.Geography) {
            return Kind.GEOGRAPHY;
        } else if (meaning instanceof LogicalType.Uuid && length == UUID_BYTES) {
            return Kind.UUID;
        } else if (meaning instanceof LogicalType.Interval && length == INTERVAL_BYTES) {
            return Kind.INTERVAL;
        }
        return meaning instanceof LogicalType.Float16 && length == Short.BYTES ? Kind.FLOAT16 : Kind.BINARY;
    }

    private static SchemaElement fixed(int length, LogicalType meaning) {
        return AnnotatedElements.of(PhysicalType.FIXED_LEN_BYTE_ARRAY, length, meaning);
    }

    private static SchemaElement bytes(LogicalType meaning) {
        return AnnotatedElements.of(PhysicalType.BYTE_ARRAY, null, meaning);
    }
}
