package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.parquet.footer.AnnotatedElements;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Schema elements for the columns that no file declares. */
public final class Leaves {
    private Leaves() {}

    public static SchemaElement plain(String name, PhysicalType type) {
        return new SchemaElement(type, null, Repetition.OPTIONAL, name, null, null, null, null, null, null);
    }

    public static SchemaElement text(String name, Repetition repetition) {
        SchemaElement type = AnnotatedElements.of(PhysicalType.BYTE_ARRAY, null, new LogicalType.Text());
        return placed(type, name, repetition, null, null);
    }

    public static SchemaElement date(String name) {
        return optional(name, AnnotatedElements.of(PhysicalType.INT32, null, new LogicalType.Date()));
    }

    /** A wall-clock reading in microseconds. */
    public static SchemaElement timestamp(String name) {
        return optional(name, AnnotatedElements.timestamp(LogicalType.Unit.MICROS, false));
    }

    /** In the smallest storage that holds it. */
    static SchemaElement decimal(String name, int precision, int scale) {
        return optional(name, AnnotatedElements.decimal(precision, scale));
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

    private static SchemaElement optional(String name, SchemaElement type) {
        return placed(type, name, Repetition.OPTIONAL, null, null);
    }
}
