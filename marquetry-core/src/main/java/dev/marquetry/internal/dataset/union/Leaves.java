package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.parquet.footer.SchemaBytes;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.math.BigInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Schema elements for the columns that no file declares. */
public final class Leaves {
    private static final int UTF8 = 0;
    private static final int DECIMAL = 5;
    private static final int DATE = 6;
    private static final int TIMESTAMP_MICROS = 10;

    private Leaves() {}

    public static SchemaElement plain(String name, PhysicalType type) {
        return new SchemaElement(type, null, Repetition.OPTIONAL, name, null, null, null, null, null, null);
    }

    public static SchemaElement text(String name, Repetition repetition) {
        Annotation annotation =
                annotation(new LogicalType.Text(), out -> out.writeEmptyStruct(Tags.LogicalType.STRING));
        return new SchemaElement(
                PhysicalType.BYTE_ARRAY, null, repetition, name, null, UTF8, null, null, null, annotation);
    }

    public static SchemaElement date(String name) {
        Annotation annotation = annotation(new LogicalType.Date(), out -> out.writeEmptyStruct(Tags.LogicalType.DATE));
        return new SchemaElement(
                PhysicalType.INT32, null, Repetition.OPTIONAL, name, null, DATE, null, null, null, annotation);
    }

    /** A wall-clock reading in microseconds. */
    public static SchemaElement timestamp(String name) {
        Annotation annotation = annotation(new LogicalType.Timestamp(LogicalType.Unit.MICROS, false), out -> {
            out.beginStruct(Tags.LogicalType.TIMESTAMP);
            out.writeBoolean(Tags.TimeType.UTC, false);
            out.beginStruct(Tags.TimeType.UNIT);
            out.writeEmptyStruct(Tags.TimeUnit.MICROS);
            out.endStruct();
            out.endStruct();
        });
        return new SchemaElement(
                PhysicalType.INT64,
                null,
                Repetition.OPTIONAL,
                name,
                null,
                TIMESTAMP_MICROS,
                null,
                null,
                null,
                annotation);
    }

    /** In the smallest storage that holds it. */
    static SchemaElement decimal(String name, int precision, int scale) {
        Annotation annotation = annotation(new LogicalType.Decimal(precision, scale), out -> {
            out.beginStruct(Tags.LogicalType.DECIMAL);
            out.writeNumber(Tags.DecimalType.SCALE, scale);
            out.writeNumber(Tags.DecimalType.PRECISION, precision);
            out.endStruct();
        });
        int bytes = BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
        PhysicalType type = bytes <= Integer.BYTES
                ? PhysicalType.INT32
                : bytes <= Long.BYTES ? PhysicalType.INT64 : PhysicalType.FIXED_LEN_BYTE_ARRAY;
        Integer length = bytes > Long.BYTES ? bytes : null;
        return new SchemaElement(
                type, length, Repetition.OPTIONAL, name, null, DECIMAL, scale, precision, null, annotation);
    }

    /** The type of one element in the place of another. */
    public static SchemaElement placed(
            SchemaElement type,
            String name,
            @Nullable Repetition repetition,
            @Nullable Integer childCount,
            @Nullable Integer fieldId) {
        return new SchemaElement(
                type.type(),
                type.typeLength(),
                repetition,
                name,
                childCount,
                type.convertedType(),
                type.scale(),
                type.precision(),
                fieldId,
                type.annotation());
    }

    private static Annotation annotation(LogicalType meaning, Consumer<ThriftWriter> member) {
        return new Annotation(SchemaBytes.structure(member), meaning);
    }
}
