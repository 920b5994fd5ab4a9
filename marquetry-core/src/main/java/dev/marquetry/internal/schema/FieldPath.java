package dev.marquetry.internal.schema;

import java.util.AbstractList;
import java.util.List;

/** A path that shares its parent's names, so that a schema's size does not grow with its depth. */
final class FieldPath extends AbstractList<String> {
    private final List<String> parent;
    private final String name;
    private final int size;

    FieldPath(List<String> parent, String name) {
        this.parent = parent;
        this.name = name;
        this.size = parent.size() + 1;
    }

    @Override
    public String get(int index) {
        return index == size - 1 ? name : parent.get(index);
    }

    @Override
    public int size() {
        return size;
    }
}
