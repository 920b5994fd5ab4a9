package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;
import java.util.Objects;

/** Booleans. */
public final class BooleanColumn extends Column {
    private final boolean[] values;

    BooleanColumn(ColumnData data) {
        super(data, List.of());
        this.values = ((ColumnData.Booleans) data.content()).values();
    }

    /** A column of all of an array, which is not copied. */
    public static BooleanColumn of(boolean... values) {
        return of(values, values.length);
    }

    /** A column of the first {@code size} values of an array, which is not copied. */
    public static BooleanColumn of(boolean[] values, int size) {
        return new BooleanColumn(checked(size, values.length, new ColumnData.Booleans(values)));
    }

    /** The array itself, which may be longer than {@link #size}. A scan leaves false where a value is null. */
    public boolean[] values() {
        return values;
    }

    /** The value at an index. */
    public boolean get(int index) {
        return values[Objects.checkIndex(index, size())];
    }
}
