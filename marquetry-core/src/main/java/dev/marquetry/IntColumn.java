package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;
import java.util.Objects;

/** Values of 32 bits or fewer: integers, dates, times in milliseconds, small decimals and half-precision numbers. */
public final class IntColumn extends Column {
    private final int[] values;

    IntColumn(ColumnData data) {
        super(data, List.of());
        this.values = ((ColumnData.Ints) data.content()).values();
    }

    /** A column of all of an array, which is not copied. */
    public static IntColumn of(int... values) {
        return of(values, values.length);
    }

    /** A column of the first {@code size} values of an array, which is not copied. */
    public static IntColumn of(int[] values, int size) {
        return new IntColumn(checked(size, values.length, new ColumnData.Ints(values)));
    }

    /** The array itself, which may be longer than {@link #size}. A scan leaves zero where a value is null. */
    public int[] values() {
        return values;
    }

    /** The value at an index. */
    public int get(int index) {
        return values[Objects.checkIndex(index, size())];
    }
}
