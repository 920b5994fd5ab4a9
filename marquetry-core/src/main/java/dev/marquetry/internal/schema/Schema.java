package dev.marquetry.internal.schema;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A checked schema: the elements as the file lists them, the tree that they form, and its leaves. Immutable. */
public final class Schema {
    public static final int MAX_DEPTH = 100;
    public static final int MAX_ELEMENTS = 1_000_000;

    private final List<SchemaElement> elements;
    private final Field root;
    private final List<Column> columns;
    private final int hashCode;

    private Schema(List<SchemaElement> elements) {
        Tree tree = new Tree(elements);
        this.elements = elements;
        this.root = tree.root();
        this.columns = List.copyOf(tree.columns);
        this.hashCode = elements.hashCode();
    }

    /** Builds the tree from its elements in depth-first order, the root first. */
    public static Schema of(List<SchemaElement> elements) {
        checkElementCount(elements.size());
        return new Schema(List.copyOf(elements));
    }

    /** Lets a parser refuse a schema before it builds the elements. */
    public static void checkElementCount(int count) {
        if (count > MAX_ELEMENTS) {
            throw Failure.unsupported("the schema has " + count + " fields, and the limit is " + MAX_ELEMENTS
                    + "; split the columns over several datasets");
        }
    }

    /** The schema with only some of its top-level fields, in the order given, and the nested ones that pass a test. */
    public Schema withFields(List<Field> fields, Predicate<Field> keepsNested) {
        List<SchemaElement> kept = new ArrayList<>();
        addGroup(root, fields, keepsNested, kept);
        return of(kept);
    }

    /** The schema with {@code fields} more top-level fields at its end, which some elements spell out. */
    public Schema plus(int fields, List<SchemaElement> added) {
        List<SchemaElement> all = new ArrayList<>(elements);
        all.set(0, root.element().withChildCount(root.children().size() + fields));
        all.addAll(added);
        return of(all);
    }

    private static void addGroup(Field group, List<Field> children, Predicate<Field> keeps, List<SchemaElement> kept) {
        kept.add(group.element().withChildCount(children.size()));
        for (Field child : children) {
            if (child.isLeaf()) {
                kept.add(child.element());
            } else {
                addGroup(child, child.children().stream().filter(keeps).toList(), keeps, kept);
            }
        }
    }

    public List<SchemaElement> elements() {
        return elements;
    }

    public Field root() {
        return root;
    }

    public List<Column> columns() {
        return columns;
    }

    public Column column(int index) {
        return columns.get(index);
    }

    private static String label(List<String> path) {
        return "column " + ColumnNames.quote(path);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Schema that && hashCode == that.hashCode && elements.equals(that.elements));
    }

    @Override
    public int hashCode() {
        return hashCode;
    }

    @Override
    public String toString() {
        return elements.toString();
    }

    /** One depth-first pass over the elements. */
    private static final class Tree {
        private final List<SchemaElement> elements;
        private final List<Column> columns = new ArrayList<>();
        private int next;

        Tree(List<SchemaElement> elements) {
            this.elements = elements;
        }

        Field root() {
            Field root = group(take(), List.of(), 0, 0);
            if (next < elements.size()) {
                throw Failure.corrupt("the schema lists fields that belong to no group");
            }
            return root;
        }

        private SchemaElement take() {
            if (next == elements.size()) {
                throw Failure.corrupt("the schema lists fewer fields than its groups declare");
            }
            return elements.get(next++);
        }

        private Field group(SchemaElement element, List<String> path, int definition, int repetition) {
            int childCount = Objects.requireNonNullElse(element.childCount(), 0);
            if (childCount < 0) {
                throw Failure.corrupt("a group of the schema declares " + childCount + " fields");
            }
            int firstColumn = columns.size();
            List<Field> children = new ArrayList<>();
            for (int i = 0; i < childCount; i++) {
                children.add(child(path, definition, repetition));
            }
            return new Field(element, path, List.copyOf(children), definition, repetition, firstColumn, columns.size());
        }

        private Field child(List<String> parent, int parentDefinition, int parentRepetition) {
            if (parent.size() == MAX_DEPTH) {
                throw Failure.unsupported(label(parent.subList(0, 1)) + " nests deeper than " + MAX_DEPTH
                        + " levels, which is the limit; flatten it");
            }
            SchemaElement element = take();
            List<String> path = new FieldPath(parent, element.name());
            if (element.repetition() == null) {
                throw Failure.corrupt(label(path) + " is neither required, optional nor repeated");
            }
            int definition = parentDefinition + (element.repetition() == Repetition.REQUIRED ? 0 : 1);
            int repetition = parentRepetition + (element.repetition() == Repetition.REPEATED ? 1 : 0);
            if (!element.isLeaf()) {
                return group(element, path, definition, repetition);
            }
            if (element.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                    && Objects.requireNonNullElse(element.typeLength(), 0) <= 0) {
                throw Failure.corrupt(label(path) + " has values of a fixed length, but no positive length");
            }
            int index = columns.size();
            columns.add(new Column(index, path, element, definition, repetition));
            return new Field(element, path, List.of(), definition, repetition, index, index + 1);
        }
    }
}
