package dev.marquetry.internal.dataset.union;

import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Unites schemas by name, and the parts of lists and maps by position, since writers name those as they please. The
 * first schema sets the order and spelling; a field that only later ones have follows the others of its group. A single
 * schema comes out as it went in. A clash spoils only its own columns, so that a job can leave them out.
 */
public final class SchemaUnion {
    private final List<Member> members;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<List<Origin>> origins = new ArrayList<>();
    private final Map<Integer, String> clashes = new HashMap<>();
    private final Map<Integer, List<Part>> holdersOfIds = new HashMap<>();
    private int columnCount;

    /** A schema's root, and a file that has it, for messages. */
    public record Member(Field root, String file) {}

    /**
     * A member's field at the node being united or, if it has none, its deepest field above that node.
     *
     * @param levels the union's definition level for each of the member's, up to that of the field
     */
    @SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
    private record Part(int member, Field field, boolean present, int[] levels) {
        Part absent() {
            return new Part(member, field, false, levels);
        }
    }

    public SchemaUnion(List<Member> members) {
        this.members = members;
        List<Part> roots = new ArrayList<>();
        for (Member member : members) {
            roots.add(new Part(roots.size(), member.root(), true, new int[] {0}));
            origins.add(new ArrayList<>());
        }
        addGroup(members.get(0).root().element(), roots, 0, Matching.BY_NAME, false);
    }

    public List<SchemaElement> elements() {
        return elements;
    }

    /** Where a member finds each column. */
    public List<Origin> origins(int member) {
        return origins.get(member);
    }

    /** Why columns cannot be united, by their number. */
    public Map<Integer, String> clashes() {
        return clashes;
    }

    /** In a {@code rigid} field, which is a VARIANT or a map's key, nothing may be missing. */
    private void addGroup(SchemaElement group, List<Part> parts, int level, Matching matching, boolean rigid) {
        List<@Nullable Field> parents = new ArrayList<>();
        for (Part part : parts) {
            parents.add(part.present ? part.field : null);
        }
        List<@Nullable Field[]> children = matching.match(parents);
        boolean sameCount = children.size() == Objects.requireNonNullElse(group.childCount(), 0);
        elements.add(sameCount ? group : group.withChildCount(children.size()));
        for (int i = 0; i < children.size(); i++) {
            addField(children.get(i), parts, level, matching, rigid || (matching == Matching.ENTRY && i == 0));
        }
    }

    private void addField(
            @Nullable Field[] fields, List<Part> parents, int parentLevel, Matching outer, boolean rigid) {
        dropAlwaysNull(fields);
        List<Part> holders = new ArrayList<>();
        Part lacking = null;
        for (Part parent : parents) {
            Field field = fields[parent.member];
            if (field != null) {
                holders.add(new Part(parent.member, field, true, parent.levels));
            } else if (parent.present) {
                lacking = parent;
            }
        }
        Part first = holders.get(0);
        SchemaElement element = first.field.element();
        String clash = rigid && lacking != null
                ? label(first) + " is in " + file(first) + " but not in " + file(lacking)
                        + ", and a VARIANT or a map's key must have the same fields in every file"
                : null;
        for (int i = 1; i < holders.size() && clash == null; i++) {
            SchemaElement united = unite(element, holders.get(i).field.element());
            if (united == null) {
                clash = describeClash(holders, holders.get(i));
            } else {
                element = united;
            }
        }
        if (clash != null) {
            element = first.field.element();
            Arrays.fill(fields, first.member + 1, fields.length, null);
        } else if (members.size() > 1) {
            clash = claimId(element.fieldId(), holders);
        }
        if (lacking != null && element.repetition() == Repetition.REQUIRED) {
            element = Leaves.placed(
                    element, element.name(), Repetition.OPTIONAL, element.childCount(), element.fieldId());
        }
        int level = parentLevel + (element.repetition() == Repetition.REQUIRED ? 0 : 1);
        List<Part> parts = descend(parents, fields, level);
        int firstColumn = columnCount;
        if (element.isLeaf()) {
            addLeaf(element, parts, level);
        } else {
            boolean variant = element.logicalType() instanceof LogicalType.Variant;
            addGroup(element, parts, level, outer.inside(element), rigid || variant);
        }
        for (int column = firstColumn; clash != null && column < columnCount; column++) {
            clashes.put(column, clash + ". Rewrite one of the files, or leave the column out with --columns");
        }
    }

    /** A column that is typed as always null says nothing of its type, so it is as good as missing. */
    private static void dropAlwaysNull(@Nullable Field[] fields) {
        boolean typed = false;
        for (Field field : fields) {
            typed |= field != null && !isAlwaysNull(field);
        }
        for (int i = 0; typed && i < fields.length; i++) {
            Field field = fields[i];
            fields[i] = field != null && isAlwaysNull(field) ? null : field;
        }
    }

    private static boolean isAlwaysNull(Field field) {
        return field.isLeaf()
                && field.element().repetition() == Repetition.OPTIONAL
                && field.element().logicalType() instanceof LogicalType.AlwaysNull;
    }

    private static List<Part> descend(List<Part> parents, @Nullable Field[] fields, int level) {
        List<Part> parts = new ArrayList<>();
        for (Part parent : parents) {
            Field field = fields[parent.member];
            if (field == null) {
                parts.add(parent.absent());
            } else {
                int[] levels = Arrays.copyOf(parent.levels, field.definitionLevel() + 1);
                levels[field.definitionLevel()] = level;
                parts.add(new Part(parent.member, field, true, levels));
            }
        }
        return parts;
    }

    private void addLeaf(SchemaElement element, List<Part> parts, int level) {
        elements.add(element);
        columnCount++;
        for (Part part : parts) {
            Field field = part.field;
            Origin origin;
            if (part.present) {
                origin = new Origin.Stored(
                        field.firstColumn(),
                        level == field.definitionLevel() ? null : part.levels,
                        members.size() == 1 ? null : Widening.between(field.element(), element));
            } else if (field.definitionLevel() > 0 && field.endColumn() > field.firstColumn()) {
                origin = new Origin.Absent(field.firstColumn(), field.repetitionLevel(), part.levels);
            } else {
                origin = part.levels[0] == 0 ? Origin.NULL : new Origin.Absent(-1, 0, part.levels);
            }
            origins.get(part.member).add(origin);
        }
    }

    /** One element for both, under the first's name, or null if they clash. */
    private static @Nullable SchemaElement unite(SchemaElement first, SchemaElement second) {
        if (first.equals(second)) {
            return first;
        }
        boolean repeated = first.repetition() == Repetition.REPEATED;
        // Old files annotate the repeated group of a map too, where it means nothing.
        boolean entries = repeated && !first.isLeaf() && !second.isLeaf() && (isMap(first) || isMap(second));
        SchemaElement type = entries ? first : CommonType.of(first, second);
        Integer id = first.fieldId() == null ? second.fieldId() : first.fieldId();
        if (type == null
                || repeated != (second.repetition() == Repetition.REPEATED)
                || (second.fieldId() != null && !second.fieldId().equals(id))) {
            return null;
        }
        Repetition repetition = first.repetition() == second.repetition() ? first.repetition() : Repetition.OPTIONAL;
        return Leaves.placed(type, first.name(), repetition, first.childCount(), id);
    }

    private static boolean isMap(SchemaElement element) {
        return element.logicalType() instanceof LogicalType.Map;
    }

    private String describeClash(List<Part> holders, Part second) {
        Part first = holders.get(0);
        for (Part holder : holders) {
            if (unite(holder.field.element(), second.field.element()) == null) {
                first = holder;
                break;
            }
        }
        String ours = first.field.element().describe();
        String theirs = second.field.element().describe();
        return label(first) + " is " + ours + " in " + file(first) + ", but "
                + (ours.equals(theirs) ? "has other parameters" : theirs) + " in " + file(second);
    }

    /** An id that two files give to different fields marks a renamed column, which a union by name would cut in two. */
    private @Nullable String claimId(@Nullable Integer id, List<Part> holders) {
        if (id == null) {
            return null;
        }
        List<Part> claimants = new ArrayList<>(holders);
        claimants.removeIf(part -> !id.equals(part.field.element().fieldId()));
        List<Part> earlier = holdersOfIds.putIfAbsent(id, claimants);
        if (earlier == null) {
            return null;
        }
        for (Part part : claimants) {
            for (Part other : earlier) {
                if (other.member == part.member) {
                    return null; // Its writer does not keep ids apart, so they mean nothing.
                }
            }
        }
        return "field id " + id + " is " + label(earlier.get(0)) + " in " + file(earlier.get(0)) + ", but "
                + label(claimants.get(0)) + " in " + file(claimants.get(0));
    }

    private String file(Part part) {
        return members.get(part.member).file();
    }

    private static String label(Part part) {
        return "column " + ColumnNames.quote(part.field.path());
    }
}
