package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;

/** Which arrays hold a field. */
public enum Form {
    BOOLEAN("BooleanColumn"),
    INT("IntColumn"),
    LONG("LongColumn"),
    FLOAT("FloatColumn"),
    DOUBLE("DoubleColumn"),
    BINARY("BinaryColumn"),
    LIST("ListColumn"),
    STRUCT("StructColumn");

    private final String label;

    Form(String label) {
        this.label = label;
    }

    public static Form of(Node node) {
        if (node instanceof Node.Leaf leaf) {
            return of(leaf.column());
        }
        return node instanceof Node.Struct ? STRUCT : LIST;
    }

    public static Form of(Column column) {
        if (Shape.of(column).binary()) {
            return BINARY;
        }
        return switch (column.type()) {
            case BOOLEAN -> BOOLEAN;
            case INT32 -> INT;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            default -> column.order() == SortOrder.FLOAT16 ? INT : LONG;
        };
    }

    public static Form of(ColumnData data) {
        ColumnData.Content content = data.content();
        if (content instanceof ColumnData.Booleans) {
            return BOOLEAN;
        } else if (content instanceof ColumnData.Ints) {
            return INT;
        } else if (content instanceof ColumnData.Longs) {
            return LONG;
        } else if (content instanceof ColumnData.Floats) {
            return FLOAT;
        } else if (content instanceof ColumnData.Doubles) {
            return DOUBLE;
        } else if (content instanceof ColumnData.Lists) {
            return LIST;
        }
        return content instanceof ColumnData.Structs ? STRUCT : BINARY;
    }

    /** The class by which users know this form, with its article. */
    public String label() {
        return (this == INT ? "an " : "a ") + label;
    }
}
