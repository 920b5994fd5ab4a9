package dev.marquetry.internal.schema;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the field that a user means by a name in the syntax of {@link ColumnNames}. Faults are usage failures. */
public final class ColumnLookup {
    /** Only this many characters of a name count towards a suggestion, which bounds the search. */
    private static final int COMPARED_LENGTH = 100;

    private ColumnLookup() {}

    /** Tries the path, then a top-level field with exactly the typed name, then both again ignoring case. */
    public static Field field(Schema schema, String typedName) {
        List<String> path = ColumnNames.parse(typedName);
        for (boolean ignoreCase : new boolean[] {false, true}) {
            List<Field> matches = matches(schema, path, ignoreCase);
            if (matches.isEmpty()) {
                matches = matches(schema, List.of(typedName), ignoreCase);
            }
            if (matches.size() > 1) {
                throw ambiguous(typedName, matches);
            }
            if (matches.size() == 1) {
                return matches.get(0);
            }
        }
        throw unknown(schema, typedName, path);
    }

    /** Finds a leaf. A list of plain values stands for its elements. */
    public static Column column(Schema schema, String typedName) {
        Field field = field(schema, typedName);
        boolean simpleList = field.element().logicalType() instanceof LogicalType.List
                && field.endColumn() == field.firstColumn() + 1;
        if (!field.isLeaf() && !simpleList) {
            throw Failure.usage(spelling(field) + " is a group of fields; name one column" + example(schema, field));
        }
        return schema.column(field.firstColumn());
    }

    /** Finds a leaf that has one value in each row, and an order. */
    public static Column sortKey(Schema schema, String typedName) {
        Field field = field(schema, typedName);
        String refusal = "cannot order rows by " + spelling(field) + ": ";
        for (int depth = 1; depth <= field.path().size(); depth++) {
            for (Field outer : matches(schema, field.path().subList(0, depth), false)) {
                String kind = unorderedKind(outer);
                if (kind != null
                        && outer.firstColumn() <= field.firstColumn()
                        && field.endColumn() <= outer.endColumn()) {
                    throw Failure.usage(refusal + (depth == field.path().size() ? "it" : spelling(outer)) + " is "
                            + kind + "; choose a column with one plain value in each row");
                }
            }
        }
        if (!field.isLeaf()) {
            throw Failure.usage(refusal + "it is a group of fields; name one column" + example(schema, field));
        }
        Column column = schema.column(field.firstColumn());
        if (column.order() == SortOrder.UNDEFINED) {
            throw Failure.usage(refusal + "Parquet defines no order for its type ("
                    + column.element().describe() + "); choose another column");
        }
        return column;
    }

    private static @Nullable String unorderedKind(Field field) {
        LogicalType meaning = field.element().logicalType();
        if (meaning instanceof LogicalType.Variant) {
            return "a VARIANT, whose values have no common order";
        }
        if (meaning instanceof LogicalType.Map) {
            return "a map, which has any number of entries in a row";
        }
        if (meaning instanceof LogicalType.List || field.repetitionLevel() > 0) {
            return "a list, which has any number of values in a row";
        }
        return null;
    }

    private static List<Field> matches(Schema schema, List<String> path, boolean ignoreCase) {
        List<Field> matches = List.of(schema.root());
        for (String name : path) {
            List<Field> deeper = new ArrayList<>();
            for (Field parent : matches) {
                for (Field child : parent.children()) {
                    if (ignoreCase
                            ? child.name().equalsIgnoreCase(name)
                            : child.name().equals(name)) {
                        deeper.add(child);
                    }
                }
            }
            matches = deeper;
        }
        return matches;
    }

    private static Failure ambiguous(String typedName, List<Field> matches) {
        List<String> spellings =
                matches.stream().map(ColumnLookup::spelling).distinct().toList();
        return Failure.usage(typedName + " is ambiguous: "
                + (spellings.size() == 1
                        ? matches.size() + " columns have that name; rename all but one"
                        : "write " + String.join(" or ", spellings)));
    }

    private static Failure unknown(Schema schema, String typedName, List<String> path) {
        String wanted = String.join(".", path);
        List<Field> fields = new ArrayList<>(schema.root().children());
        Field nearest = null;
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            fields.addAll(field.children());
            int distance = Math.min(distance(wanted, String.join(".", field.path())), distance(wanted, field.name()));
            if (distance < least) {
                least = distance;
                nearest = field;
            }
        }
        return Failure.usage((typedName.isEmpty() ? "a column name is empty" : "there is no column " + typedName)
                + (nearest == null ? "; the schema has no columns" : "; the nearest name is " + spelling(nearest)));
    }

    /** The edits of one character that turn one name into the other, ignoring case. */
    private static int distance(String from, String to) {
        int[] row = new int[Math.min(to.length(), COMPARED_LENGTH) + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 0; i < Math.min(from.length(), COMPARED_LENGTH); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.regionMatches(true, i, to, j - 1, 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[row.length - 1];
    }

    private static String example(Schema schema, Field group) {
        return group.endColumn() == group.firstColumn()
                ? ""
                : ", such as "
                        + ColumnNames.quote(schema.column(group.firstColumn()).path());
    }

    private static String spelling(Field field) {
        return ColumnNames.quote(field.path());
    }
}
