package dev.marquetry.internal.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** The first field of exactly this name. */
    public @Nullable Field child(String childName) {
        for (Field child : children) {
            if (child.name().equals(childName)) {
                return child;
            }
        }
        return null;
    }

    public boolean isLeaf() {
        return children.isEmpty() && endColumn > firstColumn;
    }

    public boolean isRepeated() {
        return element.repetition() == Repetition.REPEATED;
    }

    /**
     * Whether this, the repeated field of a list, holds the element. In the old forms of two levels it is the element
     * itself, which the format's rules tell by its shape or its name.
     */
    public boolean wrapsElement() {
        return children.size() == 1
                && !children.get(0).isRepeated()
                && !name().equals("array")
                && !name().equals(path.get(path.size() - 2) + "_tuple");
    }
}
