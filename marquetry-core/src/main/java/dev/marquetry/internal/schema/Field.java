package dev.marquetry.internal.schema;

import java.util.List;

/**
 * A node of the schema's tree. Its leaves are the columns from {@code firstColumn} up to, but not including,
 * {@code endColumn}. The levels count this field and its ancestors; the root has an empty path and levels of zero.
 */
public record Field(
        SchemaElement element,
        List<String> path,
        List<Field> children,
        int definitionLevel,
        int repetitionLevel,
        int firstColumn,
        int endColumn) {

    public String name() {
        return element.name();
    }

    public boolean isLeaf() {
        return children.isEmpty() && endColumn > firstColumn;
    }
}
