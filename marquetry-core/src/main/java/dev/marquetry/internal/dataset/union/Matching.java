package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the fields of a group are matched between schemas. */
enum Matching {
    BY_NAME,
    /** The one repeated field of a list. */
    LIST,
    /** Inside that field: the element, or the element's own fields in the old two-level form. */
    ELEMENT,
    /** The one repeated group of a map. */
    MAP,
    /** Inside that group: the key, then the value. */
    ENTRY;

    /** The matching for the fields of a group that was itself matched in this way. */
    Matching inside(SchemaElement group) {
        LogicalType meaning = group.logicalType();
        if (this == MAP) {
            return ENTRY;
        }
        if (meaning instanceof LogicalType.List) {
            return LIST;
        }
        return meaning instanceof LogicalType.Map ? MAP : this == LIST ? ELEMENT : BY_NAME;
    }

    /** For each field of the union, that of each parent, or null. A parent may be null too. */
    List<@Nullable Field[]> match(List<@Nullable Field> parents) {
        boolean byPosition = this != BY_NAME;
        boolean threeLevels = false;
        for (Field parent : parents) {
            if (parent != null && this != BY_NAME && this != ENTRY) {
                byPosition &= this == ELEMENT
                        ? parent.wrapsElement()
                        : parent.children().size() == 1;
                threeLevels |=
                        this == LIST && byPosition && parent.children().get(0).wrapsElement();
            }
        }
        Map<String, @Nullable Field[]> matches = new LinkedHashMap<>();
        for (int member = 0; member < parents.size(); member++) {
            Field parent = parents.get(member);
            for (Field child : parent == null ? List.<Field>of() : parent.children()) {
                // Fields of one name, or of none when position counts, are matched in their order.
                for (int occurrence = 0; ; occurrence++) {
                    String key = occurrence + (byPosition ? "" : " " + child.name());
                    @Nullable Field[] fields = matches.get(key);
                    if (fields == null) {
                        fields = new Field[parents.size()];
                        matches.put(key, fields);
                    }
                    if (fields[member] == null) {
                        fields[member] = byPosition && threeLevels ? inThreeLevels(child) : child;
                        break;
                    }
                }
            }
        }
        return new ArrayList<>(matches.values());
    }

    /** A two-level list has the same levels as one of three whose element is required. */
    private static Field inThreeLevels(Field repeated) {
        SchemaElement own = repeated.element();
        if (repeated.wrapsElement() || !repeated.isRepeated()) {
            return repeated;
        }
        SchemaElement element = Leaves.placed(own, "element", Repetition.REQUIRED, own.childCount(), own.fieldId());
        List<Field> wrapped = List.of(inPlaceOf(repeated, element, repeated.children()));
        return inPlaceOf(repeated, SchemaElement.group("list", Repetition.REPEATED, 1), wrapped);
    }

    private static Field inPlaceOf(Field field, SchemaElement element, List<Field> children) {
        return new Field(
                element,
                field.path(),
                children,
                field.definitionLevel(),
                field.repetitionLevel(),
                field.firstColumn(),
                field.endColumn());
    }
}
