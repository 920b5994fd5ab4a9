package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;

/**
 * Structs, as one column for each member. Where a struct is null its members still have a value each, which means
 * nothing: a scan marks it null if the member is optional.
 */
public final class StructColumn extends Column {
    private final List<Column> members;

    StructColumn(ColumnData data, List<Field> nested) {
        super(data, nested);
        this.members = wrap(((ColumnData.Structs) data.content()).members(), nested);
    }

    /** A column of members of one size, in the order of the struct's fields. */
    public static StructColumn of(Column... members) {
        return of(List.of(members));
    }

    /** The same as {@link #of(Column...)}. */
    public static StructColumn of(List<? extends Column> members) {
        int size = members.isEmpty() ? 0 : members.get(0).size();
        return new StructColumn(new ColumnData(size, null, new ColumnData.Structs(unwrap(members))), List.of());
    }

    /** The members, in the order of the struct's fields. */
    public List<Column> members() {
        return members;
    }

    /** The member at a position. */
    public Column member(int index) {
        return members.get(index);
    }

    /** The member that has exactly this name. Only a column that was taken from a {@link Batch} knows its names. */
    public Column member(String name) {
        return members.get(Field.indexOf(nested(), name));
    }
}
