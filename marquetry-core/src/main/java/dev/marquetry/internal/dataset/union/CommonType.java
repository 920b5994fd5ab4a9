package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type that holds every value of two others. Names, repetition and field ids play no part. */
final class CommonType {
    /** The most digits that readers commonly take, and so the most that we widen to on our own. */
    private static final int MAX_PRECISION = 38;

    private CommonType() {}

    /** An element of that type, which is one of the two where possible; null if there is none. */
    static @Nullable SchemaElement of(SchemaElement first, SchemaElement second) {
        if (first.isLeaf() != second.isLeaf()) {
            return null;
        }
        if (isSame(first, second)) {
            return first.annotation() != null || second.annotation() == null ? first : second;
        }
        if (!first.isLeaf()) {
            return null;
        }
        if (first.logicalType() instanceof LogicalType.Decimal ours
                && second.logicalType() instanceof LogicalType.Decimal theirs) {
            int scale = Math.max(ours.scale(), theirs.scale());
            long precision =
                    (long) scale + Math.max(ours.precision() - ours.scale(), theirs.precision() - theirs.scale());
            if (precision == ours.precision() && scale == ours.scale()) {
                return first;
            }
            if (precision == theirs.precision() && scale == theirs.scale()) {
                return second;
            }
            return precision > MAX_PRECISION ? null : Leaves.decimal(first.name(), (int) precision, scale);
        }
        if (isPlain(first, PhysicalType.DOUBLE) && isPlain(second, PhysicalType.FLOAT)) {
            return first;
        }
        if (isPlain(first, PhysicalType.FLOAT) && isPlain(second, PhysicalType.DOUBLE)) {
            return second;
        }
        return ofIntegers(first, second);
    }

    private static boolean isSame(SchemaElement first, SchemaElement second) {
        LogicalType meaning = first.logicalType();
        // Their parameters, such as a coordinate system, are not parsed.
        boolean opaque = meaning instanceof LogicalType.Geometry
                || meaning instanceof LogicalType.Geography
                || meaning instanceof LogicalType.Unrecognised;
        return meaning.equals(second.logicalType())
                && (!opaque
                        || (Objects.equals(first.annotation(), second.annotation())
                                && Objects.equals(first.convertedType(), second.convertedType())))
                && (!first.isLeaf() || first.type() == second.type())
                && (first.type() != PhysicalType.FIXED_LEN_BYTE_ARRAY
                        || Objects.equals(first.typeLength(), second.typeLength()));
    }

    private static @Nullable SchemaElement ofIntegers(SchemaElement first, SchemaElement second) {
        LogicalType.Int ours = integer(first);
        LogicalType.Int theirs = integer(second);
        if (ours == null || theirs == null) {
            return null;
        }
        if (holds(ours, theirs) || holds(theirs, ours)) {
            return holds(ours, theirs) ? first : second;
        }
        int unsignedBits = Math.max(ours.bits(), theirs.bits());
        return unsignedBits == Long.SIZE
                ? null
                : Leaves.plain(first.name(), unsignedBits < Integer.SIZE ? PhysicalType.INT32 : PhysicalType.INT64);
    }

    private static boolean holds(LogicalType.Int wide, LogicalType.Int narrow) {
        return wide.signed() == narrow.signed()
                ? wide.bits() >= narrow.bits()
                : wide.signed() && wide.bits() > narrow.bits();
    }

    /** The range of a plain integer, or null for another type, or for one whose storage does not match its bits. */
    private static LogicalType.@Nullable Int integer(SchemaElement element) {
        boolean wide = element.type() == PhysicalType.INT64;
        if (!wide && element.type() != PhysicalType.INT32) {
            return null;
        }
        if (element.logicalType() instanceof LogicalType.Int range) {
            return wide == (range.bits() == Long.SIZE) ? range : null;
        }
        return element.logicalType() instanceof LogicalType.None
                ? new LogicalType.Int(wide ? Long.SIZE : Integer.SIZE, true)
                : null;
    }

    private static boolean isPlain(SchemaElement element, PhysicalType type) {
        return element.type() == type && element.logicalType() instanceof LogicalType.None;
    }
}
