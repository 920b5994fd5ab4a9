package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;
import java.util.Objects;

/** Double-precision numbers. */
public final class DoubleColumn extends Column {
    private final double[] values;

    DoubleColumn(ColumnData data) {
        super(data, List.of());
        this.values = ((ColumnData.Doubles) data.content()).values();
    }

    /** A column of all of an array, which is not copied. */
    public static DoubleColumn of(double... values) {
        return of(values, values.length);
    }

    /** A column of the first {@code size} values of an array, which is not copied. */
    public static DoubleColumn of(double[] values, int size) {
        return new DoubleColumn(checked(size, values.length, new ColumnData.Doubles(values)));
    }

    /** The array itself, which may be longer than {@link #size}. A scan leaves zero where a value is null. */
    public double[] values() {
        return values;
    }

    /** The value at an index. */
    public double get(int index) {
        return values[Objects.checkIndex(index, size())];
    }
}
