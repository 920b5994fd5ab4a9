package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;

/**
 * Lists, or maps as lists of structs of a key and a value. List {@code i} is the {@link #elements} from {@code
 * offsets()[i]} up to, but not including, {@code offsets()[i + 1]}.
 */
public final class ListColumn extends Column {
    private final int[] offsets;
    private final Column elements;

    ListColumn(ColumnData data, List<Field> nested) {
        super(data, nested);
        ColumnData.Lists lists = (ColumnData.Lists) data.content();
        this.offsets = lists.offsets();
        this.elements = wrap(List.of(lists.elements()), nested).get(0);
    }

    /** A column of {@code offsets.length - 1} lists. Nothing is copied. */
    public static ListColumn of(int[] offsets, Column elements) {
        return of(offsets, elements, offsets.length - 1);
    }

    /** A column of {@code size} lists, which take the first {@code size + 1} offsets. Nothing is copied. */
    public static ListColumn of(int[] offsets, Column elements, int size) {
        return new ListColumn(
                checked(size, offsets.length - 1, new ColumnData.Lists(offsets, elements.data())), List.of());
    }

    /** The array itself, of at least {@code size() + 1} entries. A scan starts it at 0, and leaves a null list empty. */
    public int[] offsets() {
        return offsets;
    }

    /** The elements of all the lists. */
    public Column elements() {
        return elements;
    }
}
