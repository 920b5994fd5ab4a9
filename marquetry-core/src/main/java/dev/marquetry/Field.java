package dev.marquetry;

import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A named part of a {@link Schema} or of a nested {@link Type}. Immutable. */
public final class Field {
    private final String name;
    private final Type type;
    private final boolean nullable;
    private final @Nullable Integer id;

    /** The field as its file spells it; null if it was built. */
    private final dev.marquetry.internal.schema.@Nullable Field stored;

    private Field(
            String name,
            Type type,
            boolean nullable,
            @Nullable Integer id,
            dev.marquetry.internal.schema.@Nullable Field stored) {
        this.name = Objects.requireNonNull(name);
        this.type = Objects.requireNonNull(type);
        this.nullable = nullable;
        this.id = id;
        this.stored = stored;
    }

    /** A field that is never null. */
    public static Field required(String name, Type type) {
        return new Field(name, type, false, null, null);
    }

    /** A field that may be null. */
    public static Field optional(String name, Type type) {
        return new Field(name, type, true, null, null);
    }

    /** This field with the id by which table formats such as Iceberg know it. */
    public Field withId(int newId) {
        return new Field(name, type, nullable, newId, null);
    }

    /** The field's own name, without those of its parents. */
    public String name() {
        return name;
    }

    /** The type of its values. */
    public Type type() {
        return type;
    }

    /** Whether a value may be null. */
    public boolean isNullable() {
        return nullable;
    }

    /** The field id, if it has one. */
    public OptionalInt id() {
        return id == null ? OptionalInt.empty() : OptionalInt.of(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field that
                && name.equals(that.name)
                && type.equals(that.type)
                && nullable == that.nullable
                && Objects.equals(id, that.id);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type);
    }

    /** Such as {@code id: int64 not null}. */
    @Override
    public String toString() {
        return name + ": " + type + (nullable ? "" : " not null") + (id == null ? "" : " id " + id);
    }

    static List<Field> membersOf(Node.Struct struct) {
        List<Field> members = new ArrayList<>();
        for (var child : struct.field().children()) {
            if (child.endColumn() > child.firstColumn()) {
                Node node = struct.members().get(members.size());
                members.add(new Field(
                        child.name(),
                        Type.of(node),
                        node.definition() > struct.definition(),
                        child.element().fieldId(),
                        child));
            }
        }
        return members;
    }

    /** In the old forms of a list, the repeated field is itself the element, and has no name or id of its own. */
    static Field elementOf(Node.Sequence list) {
        var repeated = list.repeated();
        Node node = list.element();
        if (!list.wrapped()) {
            return required("element", Type.of(node));
        }
        SchemaElement element = repeated.children().get(0).element();
        return new Field(
                element.name(), Type.of(node), node.definition() > repeated.definitionLevel(), element.fieldId(), null);
    }

    /** Adds this field's elements, with lists and maps in today's form. */
    void spell(List<SchemaElement> elements) {
        type.spell(name, nullable ? Repetition.OPTIONAL : Repetition.REQUIRED, id, elements);
    }

    /** Adds this field's elements exactly as its file has them, if it comes from one. */
    void spellAsStored(List<SchemaElement> elements) {
        if (stored == null) {
            spell(elements);
        } else {
            flatten(stored, elements);
        }
    }

    static void checkSiblings(List<Field> fields, String parent) {
        if (fields.isEmpty()) {
            throw new UsageException(parent + " has no fields, which Parquet cannot store; add one");
        }
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name)) {
                throw new UsageException(parent + " has two fields named " + field.name + "; rename one");
            }
        }
    }

    /** The position of the first field with a name. */
    static int indexOf(List<Field> fields, String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name.equals(name)) {
                return i;
            }
        }
        List<String> names = fields.stream().map(Field::name).toList();
        throw new UsageException("no field is named " + name + "; choose one of " + names);
    }

    static String describe(List<Field> fields) {
        StringJoiner text = new StringJoiner(", ");
        fields.forEach(field -> text.add(field.toString()));
        return text.toString();
    }

    private static void flatten(dev.marquetry.internal.schema.Field field, List<SchemaElement> elements) {
        elements.add(field.element());
        field.children().forEach(child -> flatten(child, elements));
    }
}
