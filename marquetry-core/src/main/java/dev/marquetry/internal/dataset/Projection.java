package dev.marquetry.internal.dataset;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The columns that {@code --columns} chooses: top-level fields in the order in which they are named, and nested ones in
 * their own.
 *
 * @param columns the number that each had in the whole schema
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
record Projection(Schema schema, int[] columns) {
    /** With no terms, the schema as it is. {@code keepsLast} adds the last column unless it is left out by name. */
    static Projection of(Schema whole, List<String> terms, boolean keepsLast) {
        if (terms.isEmpty()) {
            int[] all = new int[whole.columns().size()];
            for (int column = 0; column < all.length; column++) {
                all[column] = column;
            }
            return new Projection(whole, all);
        }
        List<Field> named = new ArrayList<>();
        BitSet unwanted = new BitSet();
        for (String term : terms) {
            if (term.startsWith("!") && whole.root().child(term) == null) {
                ColumnPatterns.find(whole, term.substring(1).strip())
                        .forEach(field -> unwanted.set(field.firstColumn(), field.endColumn()));
            } else {
                named.addAll(ColumnPatterns.find(whole, term));
            }
        }
        List<Field> tops = whole.root().children();
        if (named.isEmpty()) {
            named.addAll(tops);
        } else if (keepsLast) {
            named.add(tops.get(tops.size() - 1));
        }
        BitSet chosen = new BitSet();
        named.forEach(field -> chosen.set(field.firstColumn(), field.endColumn()));
        chosen.andNot(unwanted);
        keepWhole(whole.root(), chosen, unwanted);
        if (chosen.isEmpty()) {
            throw Failure.usage("--columns " + String.join(",", terms) + " leaves no column; choose at least one");
        }
        return build(whole, named, chosen);
    }

    /** Looks up what a user typed, and tells a column that is left out of {@code whole} from one that is unknown. */
    <T> T find(Schema whole, String typed, BiFunction<Schema, String, T> lookup) {
        try {
            return lookup.apply(schema, typed);
        } catch (Failure failure) {
            if (columns.length == whole.columns().size()) {
                throw failure;
            }
            // Fails in its own words unless the choice of columns is the only fault.
            T unused = lookup.apply(whole, typed);
            throw Failure.usage("--columns leaves out the column that " + typed + " names; add it");
        }
    }

    /** This, then each sort key that it leaves out as a top-level field of its own, which may repeat a group's name. */
    Projection withSortKeys(Schema whole, List<String> typed) {
        Projection wider = this;
        for (String name : typed) {
            int column = ColumnLookup.sortKey(whole, name).index();
            if (wider.numberOf(column) < 0) {
                wider = wider.plus(whole, column);
            }
        }
        return wider;
    }

    private Projection plus(Schema whole, int column) {
        BitSet chosen = new BitSet();
        chosen.set(column);
        List<SchemaElement> added =
                build(whole, whole.root().children(), chosen).schema.elements();
        int[] numbers = Arrays.copyOf(columns, columns.length + 1);
        numbers[columns.length] = column;
        return new Projection(schema.plus(1, added.subList(1, added.size())), numbers);
    }

    /** Finds a sort key, which must be among these columns. */
    Column sortKey(Schema whole, String typed) {
        return schema.column(numberOf(ColumnLookup.sortKey(whole, typed).index()));
    }

    /** The number that a column of the whole schema has here, or -1. */
    int numberOf(int wholeColumn) {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column] == wholeColumn) {
                return column;
            }
        }
        return -1;
    }

    /** This, without some of its own top-level columns. */
    Projection without(List<Column> unwanted) {
        BitSet chosen = new BitSet();
        chosen.set(0, columns.length);
        unwanted.forEach(column -> chosen.clear(column.index()));
        Projection rest = build(schema, schema.root().children(), chosen);
        Arrays.setAll(rest.columns, column -> columns[rest.columns[column]]);
        return rest;
    }

    private static Projection build(Schema whole, List<Field> named, BitSet chosen) {
        Field[] topOfColumn = new Field[whole.columns().size()];
        for (Field top : whole.root().children()) {
            Arrays.fill(topOfColumn, top.firstColumn(), top.endColumn(), top);
        }
        List<Field> tops = new ArrayList<>();
        BitSet left = (BitSet) chosen.clone();
        int[] columns = new int[chosen.cardinality()];
        int count = 0;
        for (Field field : named) {
            if (any(left, field)) {
                Field top = topOfColumn[field.firstColumn()];
                tops.add(top);
                left.clear(top.firstColumn(), top.endColumn());
                for (int column = top.firstColumn(); column < top.endColumn(); column++) {
                    if (chosen.get(column)) {
                        columns[count++] = column;
                    }
                }
            }
        }
        return new Projection(whole.withFields(tops, nested -> any(chosen, nested)), Arrays.copyOf(columns, count));
    }

    /** Adds what chosen columns cannot be read without, and refuses to leave that out. */
    private static void keepWhole(Field field, BitSet chosen, BitSet unwanted) {
        if (field.isLeaf() || !any(chosen, field)) {
            return;
        }
        LogicalType meaning = field.element().logicalType();
        List<Field> inner =
                field.children().size() == 1 ? field.children().get(0).children() : List.of();
        List<Field> needed = new ArrayList<>();
        String kind = "";
        if (meaning instanceof LogicalType.Variant || meaning instanceof LogicalType.File) {
            needed.add(field);
            kind = meaning instanceof LogicalType.Variant ? "a VARIANT" : "a FILE";
        } else if (meaning instanceof LogicalType.Map && field.element().repetition() != Repetition.REPEATED) {
            for (int i = 0; i < inner.size(); i++) {
                if (i == 0 || !any(chosen, inner.get(i))) {
                    needed.add(inner.get(i));
                }
            }
            kind = "a map";
        } else if (meaning instanceof LogicalType.List
                && inner.size() > 1
                && chosenChildren(field.children().get(0), chosen).size() == 1) {
            // With one field left, readers would take that field for the element.
            needed.add(field);
            kind = "a list in the old two-level form";
        }
        for (Field part : needed) {
            if (any(unwanted, part)) {
                throw Failure.usage(ColumnNames.quote(field.path()) + " is " + kind
                        + ", which cannot be read without that part; keep the part, or leave out the whole column");
            }
            chosen.set(part.firstColumn(), part.endColumn());
        }
        for (Field child : field.children()) {
            keepWhole(child, chosen, unwanted);
        }
    }

    private static List<Field> chosenChildren(Field group, BitSet chosen) {
        return group.children().stream().filter(child -> any(chosen, child)).toList();
    }

    private static boolean any(BitSet columns, Field field) {
        int next = columns.nextSetBit(field.firstColumn());
        return next >= 0 && next < field.endColumn();
    }
}
