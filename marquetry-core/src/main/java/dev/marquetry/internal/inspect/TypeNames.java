package dev.marquetry.internal.inspect;

import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.Locale;
import java.util.Objects;

/** Short names for types, such as {@code int64}, {@code text} and {@code decimal(15,2)}. */
public final class TypeNames {
    private TypeNames() {}

    public static String of(SchemaElement element) {
        LogicalType meaning = element.logicalType();
        if (meaning instanceof LogicalType.Int integer) {
            return (integer.signed() ? "int" : "uint") + integer.bits();
        }
        if (meaning instanceof LogicalType.Decimal decimal) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (meaning instanceof LogicalType.Timestamp timestamp) {
            return "timestamp" + clock(timestamp.unit(), timestamp.utc());
        }
        if (meaning instanceof LogicalType.Time time) {
            return "time" + clock(time.unit(), time.utc());
        }
        if (meaning instanceof LogicalType.AlwaysNull) {
            return "null";
        }
        if (meaning instanceof LogicalType.None || meaning instanceof LogicalType.Unrecognised) {
            return element.isLeaf() ? physical(element) : "struct";
        }
        return meaning.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    private static String physical(SchemaElement leaf) {
        PhysicalType type = Objects.requireNonNull(leaf.type());
        return switch (type) {
            case BYTE_ARRAY -> "binary";
            case FIXED_LEN_BYTE_ARRAY -> "binary(" + leaf.typeLength() + ")";
            default -> type.name().toLowerCase(Locale.ROOT);
        };
    }

    private static String clock(LogicalType.Unit unit, boolean utc) {
        return "(" + unit.name().toLowerCase(Locale.ROOT) + (utc ? ",utc)" : ")");
    }
}
