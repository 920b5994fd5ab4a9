package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as Arrow and Spark see it, without the groups that Parquet needs to spell lists and maps. A list has one
 * child, its element; a map has its key and its value.
 */
record LogicalField(Kind kind, SchemaElement element, int firstColumn, List<LogicalField> children) {
    enum Kind {
        LEAF,
        STRUCT,
        LIST,
        MAP
    }

    String name() {
        return element.name();
    }

    boolean optional() {
        return element.repetition() == Repetition.OPTIONAL;
    }

    static List<LogicalField> childrenOf(Field group) {
        List<LogicalField> children = new ArrayList<>();
        for (Field child : group.children()) {
            LogicalField value = of(child);
            children.add(
                    child.isRepeated()
                            ? new LogicalField(Kind.LIST, child.element(), child.firstColumn(), List.of(value))
                            : value);
        }
        return children;
    }

    /** The width and sign of an integer column, or null for any other. */
    LogicalType.@Nullable Int integer() {
        if (kind != Kind.LEAF) {
            return null;
        }
        LogicalType meaning = element.logicalType();
        if (meaning instanceof LogicalType.Int integer) {
            return integer;
        }
        boolean narrow = element.type() == PhysicalType.INT32;
        return meaning instanceof LogicalType.None && (narrow || element.type() == PhysicalType.INT64)
                ? new LogicalType.Int(narrow ? Integer.SIZE : Long.SIZE, true)
                : null;
    }

    /** One value of the field, whether or not it repeats. */
    private static LogicalField of(Field field) {
        SchemaElement element = field.element();
        if (field.isLeaf()) {
            return new LogicalField(Kind.LEAF, element, field.firstColumn(), List.of());
        }
        if (field.children().size() == 1 && field.children().get(0).isRepeated()) {
            Field repeated = field.children().get(0);
            int width = repeated.children().size();
            if (element.logicalType() instanceof LogicalType.Map && (width == 1 || width == 2)) {
                return new LogicalField(
                        width == 2 ? Kind.MAP : Kind.LIST, element, field.firstColumn(), childrenOf(repeated));
            }
            if (element.logicalType() instanceof LogicalType.List) {
                return new LogicalField(
                        Kind.LIST,
                        element,
                        field.firstColumn(),
                        repeated.wrapsElement() ? childrenOf(repeated) : List.of(of(repeated)));
            }
        }
        return new LogicalField(Kind.STRUCT, element, field.firstColumn(), childrenOf(field));
    }
}
