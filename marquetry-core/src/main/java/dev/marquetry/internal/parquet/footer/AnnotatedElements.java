package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the schema elements that declare a meaning, to readers of LogicalType and of the older ConvertedType. */
public final class AnnotatedElements {
    /** The one field that geometries and geographies share. */
    private static final int COORDINATE_SYSTEM = Tags.ID + Tags.BINARY;

    private static final int VARIANT_VERSION = Tags.ID + Tags.I8;
    private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);
    private static final int TIME_MILLIS = 7;
    private static final int TIMESTAMP_MILLIS = 9;
    private static final int UINT_8 = 11;
    private static final int INT_8 = 15;

    private AnnotatedElements() {}

    /** An element without name or repetition; a group if it has no type. */
    public static SchemaElement of(@Nullable PhysicalType type, @Nullable Integer length, LogicalType meaning) {
        if (meaning instanceof LogicalType.None) {
            return element(type, length, null, null);
        } else if (meaning instanceof LogicalType.Interval) {
            return element(type, length, 21, null);
        } else if (meaning instanceof LogicalType.Text) {
            return element(type, length, 0, bare(Tags.LogicalType.STRING, meaning));
        } else if (meaning instanceof LogicalType.Map) {
            return element(type, length, 1, bare(Tags.LogicalType.MAP_TYPE, meaning));
        } else if (meaning instanceof LogicalType.List) {
            return element(type, length, 3, bare(Tags.LogicalType.LIST_TYPE, meaning));
        } else if (meaning instanceof LogicalType.Enum) {
            return element(type, length, 4, bare(Tags.LogicalType.ENUM, meaning));
        } else if (meaning instanceof LogicalType.Date) {
            return element(type, length, 6, bare(Tags.LogicalType.DATE, meaning));
        } else if (meaning instanceof LogicalType.Json) {
            return element(type, length, 19, bare(Tags.LogicalType.JSON, meaning));
        } else if (meaning instanceof LogicalType.Bson) {
            return element(type, length, 20, bare(Tags.LogicalType.BSON, meaning));
        } else if (meaning instanceof LogicalType.Uuid) {
            return element(type, length, null, bare(Tags.LogicalType.UUID_TYPE, meaning));
        } else if (meaning instanceof LogicalType.Float16) {
            return element(type, length, null, bare(Tags.LogicalType.FLOAT16, meaning));
        } else if (meaning instanceof LogicalType.AlwaysNull) {
            return element(type, length, null, bare(Tags.LogicalType.UNKNOWN, meaning));
        }
        throw new IllegalArgumentException(meaning + " has parameters");
    }

    public static SchemaElement integer(int bits, boolean signed) {
        Annotation annotation = annotation(Tags.LogicalType.INTEGER, new LogicalType.Int(bits, signed), out -> {
            out.writeByte(Tags.IntType.BIT_WIDTH, bits);
            out.writeBoolean(Tags.IntType.SIGNED, signed);
        });
        int converted = (signed ? INT_8 : UINT_8) + Integer.numberOfTrailingZeros(bits / Byte.SIZE);
        return element(bits == Long.SIZE ? PhysicalType.INT64 : PhysicalType.INT32, null, converted, annotation);
    }

    /** In the smallest storage that holds it. */
    public static SchemaElement decimal(int precision, int scale) {
        Annotation annotation = annotation(Tags.LogicalType.DECIMAL, new LogicalType.Decimal(precision, scale), out -> {
            out.writeNumber(Tags.DecimalType.SCALE, scale);
            out.writeNumber(Tags.DecimalType.PRECISION, precision);
        });
        int bytes = (int) ((precision * BITS_PER_DIGIT + 1) / Byte.SIZE) + 1;
        PhysicalType type = bytes <= Integer.BYTES
                ? PhysicalType.INT32
                : bytes <= Long.BYTES ? PhysicalType.INT64 : PhysicalType.FIXED_LEN_BYTE_ARRAY;
        Integer length = bytes > Long.BYTES ? bytes : null;
        return new SchemaElement(type, length, null, "", null, 5, scale, precision, null, annotation);
    }

    public static SchemaElement time(Unit unit, boolean utc) {
        return element(
                unit == Unit.MILLIS ? PhysicalType.INT32 : PhysicalType.INT64,
                null,
                converted(TIME_MILLIS, unit),
                temporal(Tags.LogicalType.TIME, new LogicalType.Time(unit, utc), unit, utc));
    }

    public static SchemaElement timestamp(Unit unit, boolean utc) {
        return element(
                PhysicalType.INT64,
                null,
                converted(TIMESTAMP_MILLIS, unit),
                temporal(Tags.LogicalType.TIMESTAMP, new LogicalType.Timestamp(unit, utc), unit, utc));
    }

    /** A geometry or a geography, in the default coordinate system if none is given. */
    public static SchemaElement shape(boolean planar, @Nullable String coordinateSystem) {
        Annotation annotation = annotation(
                planar ? Tags.LogicalType.GEOMETRY : Tags.LogicalType.GEOGRAPHY,
                planar ? new LogicalType.Geometry() : new LogicalType.Geography(),
                out -> {
                    if (coordinateSystem != null) {
                        out.writeBinary(COORDINATE_SYSTEM, coordinateSystem.getBytes(StandardCharsets.UTF_8));
                    }
                });
        return element(PhysicalType.BYTE_ARRAY, null, null, annotation);
    }

    public static SchemaElement variant() {
        Annotation annotation = annotation(
                Tags.LogicalType.VARIANT, new LogicalType.Variant(), out -> out.writeByte(VARIANT_VERSION, 1));
        return element(null, null, null, annotation);
    }

    private static @Nullable Integer converted(int millis, Unit unit) {
        return switch (unit) {
            case MILLIS -> millis;
            case MICROS -> millis + 1;
            case NANOS -> null;
        };
    }

    private static Annotation temporal(int member, LogicalType meaning, Unit unit, boolean utc) {
        return annotation(member, meaning, out -> {
            out.writeBoolean(Tags.TimeType.UTC, utc);
            out.beginStruct(Tags.TimeType.UNIT);
            out.writeEmptyStruct(
                    switch (unit) {
                        case MILLIS -> Tags.TimeUnit.MILLIS;
                        case MICROS -> Tags.TimeUnit.MICROS;
                        case NANOS -> Tags.TimeUnit.NANOS;
                    });
            out.endStruct();
        });
    }

    private static Annotation bare(int member, LogicalType meaning) {
        return annotation(member, meaning, out -> {});
    }

    private static Annotation annotation(int member, LogicalType meaning, Consumer<ThriftWriter> parameters) {
        byte[] thrift = SchemaBytes.structure(out -> {
            out.beginStruct(member);
            parameters.accept(out);
            out.endStruct();
        });
        return new Annotation(thrift, meaning);
    }

    private static SchemaElement element(
            @Nullable PhysicalType type,
            @Nullable Integer length,
            @Nullable Integer converted,
            @Nullable Annotation annotation) {
        return new SchemaElement(type, length, null, "", null, converted, null, null, null, annotation);
    }
}
