package dev.marquetry.internal.schema;

import dev.marquetry.internal.schema.LogicalType.Unit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One node of a schema exactly as a file declares it: a field that the file leaves out is null. */
public record SchemaElement(
        @Nullable PhysicalType type,
        @Nullable Integer typeLength,
        @Nullable Repetition repetition,
        String name,
        @Nullable Integer childCount,
        @Nullable Integer convertedType,
        @Nullable Integer scale,
        @Nullable Integer precision,
        @Nullable Integer fieldId,
        @Nullable Annotation annotation) {

    /** The one ConvertedType that no LogicalType stands for. */
    private static final int INTERVAL = 21;

    /** A group with no annotation. Only the root has no repetition. */
    public static SchemaElement group(String name, @Nullable Repetition repetition, int childCount) {
        return new SchemaElement(null, null, repetition, name, childCount, null, null, null, null, null);
    }

    public SchemaElement withChildCount(int count) {
        return new SchemaElement(
                type, typeLength, repetition, name, count, convertedType, scale, precision, fieldId, annotation);
    }

    /** Some writers give groups a type, and leaves a child count of zero. */
    public boolean isLeaf() {
        return type != null && (childCount == null || childCount == 0);
    }

    /**
     * The annotation wins, because a ConvertedType cannot tell local times from UTC. The exception is an interval,
     * which parquet-java annotates as always null for want of a better member.
     */
    public LogicalType logicalType() {
        if (annotation != null && !Objects.equals(convertedType, INTERVAL)) {
            return annotation.meaning();
        }
        if (convertedType == null) {
            return new LogicalType.None();
        }
        return switch (convertedType) {
            case 0 -> new LogicalType.Text();
            case 1, 2 -> new LogicalType.Map();
            case 3 -> new LogicalType.List();
            case 4 -> new LogicalType.Enum();
            case 5 -> LogicalType.decimal(precision == null ? 0 : precision, scale == null ? 0 : scale);
            case 6 -> new LogicalType.Date();
            case 7 -> new LogicalType.Time(Unit.MILLIS, true);
            case 8 -> new LogicalType.Time(Unit.MICROS, true);
            case 9 -> new LogicalType.Timestamp(Unit.MILLIS, true);
            case 10 -> new LogicalType.Timestamp(Unit.MICROS, true);
            case 11, 12, 13, 14 -> new LogicalType.Int(Byte.SIZE << (convertedType - 11), false);
            case 15, 16, 17, 18 -> new LogicalType.Int(Byte.SIZE << (convertedType - 15), true);
            case 19 -> new LogicalType.Json();
            case 20 -> new LogicalType.Bson();
            case INTERVAL -> new LogicalType.Interval();
            default -> new LogicalType.Unrecognised();
        };
    }

    /** Everything but the name, for messages: {@code optional INT32 Decimal[precision=9, scale=2], field id 4}. */
    public String describe() {
        LogicalType meaning = logicalType();
        return (repetition == null ? "" : repetition.name().toLowerCase(Locale.ROOT) + " ")
                + (isLeaf() ? type : "group")
                + (type == PhysicalType.FIXED_LEN_BYTE_ARRAY ? "(" + typeLength + ")" : "")
                + (meaning instanceof LogicalType.None
                        ? ""
                        : " " + meaning.toString().replace("[]", ""))
                + (fieldId == null ? "" : ", field id " + fieldId);
    }

    // Written out because a record's own equals and hashCode take tens of milliseconds to link on first use.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SchemaElement that && Arrays.equals(parts(), that.parts());
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + (type == null ? -1 : type.id());
    }

    private @Nullable Object[] parts() {
        return new @Nullable Object[] {
            type, typeLength, repetition, name, childCount, convertedType, scale, precision, fieldId, annotation
        };
    }
}
