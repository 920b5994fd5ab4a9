package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * A field as its users see it. The many ways in which writers have spelled lists and maps are one here, so two
 * schemas that hold the same data have the same nodes, even where their levels differ.
 */
public sealed interface Node {
    /** The least definition level at which this is not null. */
    int definition();

    /** A primitive value. */
    record Leaf(Column column) implements Node {
        @Override
        public int definition() {
            return column.maxDefinition();
        }
    }

    /** Named members, without the empty groups that store nothing. */
    record Struct(Field field, List<String> names, List<Node> members) implements Node {
        @Override
        public int definition() {
            return field.definitionLevel();
        }
    }

    /**
     * A list, or a map as a list of structs of {@code key} and {@code value}.
     *
     * @param repeated the field whose levels say that there is an element, and that there is another
     * @param wrapped whether the element is the one child of that field, and not that field itself
     */
    record Sequence(int definition, Field repeated, Node element, boolean wrapped, boolean map) implements Node {}

    /** A schema's whole row. */
    static Struct of(Schema schema) {
        return struct(schema.root(), schema, false);
    }

    private static Node of(Field field, Schema schema) {
        return field.isRepeated()
                ? new Sequence(field.definitionLevel() - 1, field, occurrence(field, schema), false, false)
                : occurrence(field, schema);
    }

    /** What one occurrence of a field holds. */
    private static Node occurrence(Field field, Schema schema) {
        if (field.isLeaf()) {
            return new Leaf(schema.column(field.firstColumn()));
        }
        LogicalType type = field.element().logicalType();
        if (field.children().size() == 1 && field.children().get(0).isRepeated()) {
            Field repeated = field.children().get(0);
            if (type instanceof LogicalType.List) {
                boolean wrapped = repeated.wrapsElement();
                Node element = wrapped ? of(repeated.children().get(0), schema) : occurrence(repeated, schema);
                return new Sequence(field.definitionLevel(), repeated, element, wrapped, false);
            }
            if (type instanceof LogicalType.Map
                    && !repeated.isLeaf()
                    && repeated.children().size() <= 2) {
                return new Sequence(field.definitionLevel(), repeated, struct(repeated, schema, true), false, true);
            }
        }
        return struct(field, schema, false);
    }

    private static Struct struct(Field field, Schema schema, boolean mapEntry) {
        List<String> names = new ArrayList<>();
        List<Node> members = new ArrayList<>();
        for (Field child : field.children()) {
            if (child.endColumn() > child.firstColumn()) {
                names.add(!mapEntry ? child.name() : names.isEmpty() ? "key" : "value");
                members.add(of(child, schema));
            }
        }
        return new Struct(field, names, members);
    }
}
