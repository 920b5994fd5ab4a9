package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.Objects;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;

/**
 * An Arrow type without its children and its time zone: a member of the format's {@code Type} union, and the numbers
 * of its table in their order there.
 */
public record ArrowType(byte id, int first, int second, int third) {
    private static final int MAX_DECIMAL128_DIGITS = 38;
    private static final int INTERVAL_BYTES = 12;

    public static ArrowType of(byte id) {
        return new ArrowType(id, 0, 0, 0);
    }

    public static ArrowType of(byte id, int first) {
        return new ArrowType(id, first, 0, 0);
    }

    public static ArrowType integer(int bits, boolean signed) {
        return new ArrowType(Type.Int, bits, signed ? 1 : 0, 0);
    }

    static ArrowType parse(String text) {
        String[] parts = text.split(",", -1);
        return new ArrowType(
                Byte.parseByte(parts[0]),
                Integer.parseInt(parts[1]),
                Integer.parseInt(parts[2]),
                Integer.parseInt(parts[3]));
    }

    String text() {
        return id + "," + first + "," + second + "," + third;
    }

    /** The type that Arrow's readers give a field of which they know nothing more. */
    static ArrowType inferred(LogicalField field) {
        return switch (field.kind()) {
            case STRUCT -> of(Type.Struct_);
            case LIST -> of(Type.List);
            case MAP -> of(Type.Map);
            case LEAF -> inferredForLeaf(field);
        };
    }

    private static ArrowType inferredForLeaf(LogicalField field) {
        LogicalType meaning = field.element().logicalType();
        LogicalType.Int integer = field.integer();
        if (integer != null) {
            return integer(integer.bits(), integer.signed());
        } else if (meaning instanceof LogicalType.Text || meaning instanceof LogicalType.Json) {
            return of(Type.Utf8);
        } else if (meaning instanceof LogicalType.Decimal decimal) {
            int bits = decimal.precision() > MAX_DECIMAL128_DIGITS ? 256 : 128;
            return new ArrowType(Type.Decimal, decimal.precision(), decimal.scale(), bits);
        } else if (meaning instanceof LogicalType.Date) {
            return of(Type.Date, DateUnit.DAY);
        } else if (meaning instanceof LogicalType.Time time) {
            return new ArrowType(Type.Time, unit(time.unit()), time.unit() == LogicalType.Unit.MILLIS ? 32 : 64, 0);
        } else if (meaning instanceof LogicalType.Timestamp timestamp) {
            return of(Type.Timestamp, unit(timestamp.unit()));
        } else if (meaning instanceof LogicalType.Float16) {
            return of(Type.FloatingPoint, Precision.HALF);
        } else if (meaning instanceof LogicalType.AlwaysNull) {
            return of(Type.Null);
        }
        return switch (Objects.requireNonNull(field.element().type())) {
            case BOOLEAN -> of(Type.Bool);
            case INT32 -> integer(Integer.SIZE, true);
            case INT64 -> integer(Long.SIZE, true);
            case INT96 -> of(Type.Timestamp, TimeUnit.NANOSECOND);
            case FLOAT -> of(Type.FloatingPoint, Precision.SINGLE);
            case DOUBLE -> of(Type.FloatingPoint, Precision.DOUBLE);
            case BYTE_ARRAY -> of(Type.Binary);
            case FIXED_LEN_BYTE_ARRAY ->
                of(Type.FixedSizeBinary, Objects.requireNonNull(field.element().typeLength()));
        };
    }

    public static short unit(LogicalType.Unit unit) {
        return switch (unit) {
            case MILLIS -> TimeUnit.MILLISECOND;
            case MICROS -> TimeUnit.MICROSECOND;
            case NANOS -> TimeUnit.NANOSECOND;
        };
    }

    /** Whether this type can hold every value of the field, and is one that Arrow's writers store that way. */
    boolean fits(LogicalField field) {
        ArrowType stored = inferred(field);
        return switch (id) {
            case Type.Utf8, Type.LargeUtf8, Type.Utf8View -> stored.id == Type.Utf8;
            case Type.Binary, Type.LargeBinary, Type.BinaryView -> stored.id == Type.Binary;
            case Type.Duration -> stored.id == Type.Int && stored.first == Long.SIZE;
            case Type.Interval -> stored.id == Type.FixedSizeBinary && stored.first == INTERVAL_BYTES;
            case Type.Date -> stored.id == id || isUnannotated(stored);
            case Type.Decimal -> stored.id == id && stored.first == first && stored.second == second;
            // Parquet has no seconds: pyarrow stores them as milliseconds, and arrow-rs as bare integers.
            case Type.Time, Type.Timestamp ->
                isUnannotated(stored)
                        || field.element().type() == PhysicalType.INT96
                        || (stored.id == id && stored.first <= Math.max(first, TimeUnit.MILLISECOND));
            default -> isList() ? stored.id == Type.List : stored.id == id && (id == Type.Map || sameNumbers(stored));
        };
    }

    private boolean isUnannotated(ArrowType stored) {
        boolean seconds = id != Type.Date && first == TimeUnit.SECOND;
        return stored.id == Type.Int && (seconds || (id == Type.Date && first == DateUnit.MILLISECOND));
    }

    private boolean sameNumbers(ArrowType other) {
        return first == other.first && second == other.second;
    }

    public boolean isList() {
        return id == Type.List
                || id == Type.LargeList
                || id == Type.FixedSizeList
                || id == Type.ListView
                || id == Type.LargeListView;
    }
}
