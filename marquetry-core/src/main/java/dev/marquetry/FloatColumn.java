package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;
import java.util.Objects;

/** Single-precision numbers. */
public final class FloatColumn extends Column {
    private final float[] values;

    FloatColumn(ColumnData data) {
        super(data, List.of());
        this.values = ((ColumnData.Floats) data.content()).values();
    }

    /** A column of all of an array, which is not copied. */
    public static FloatColumn of(float... values) {
        return of(values, values.length);
    }

    /** A column of the first {@code size} values of an array, which is not copied. */
    public static FloatColumn of(float[] values, int size) {
        return new FloatColumn(checked(size, values.length, new ColumnData.Floats(values)));
    }

    /** The array itself, which may be longer than {@link #size}. A scan leaves zero where a value is null. */
    public float[] values() {
        return values;
    }

    /** The value at an index. */
    public float get(int index) {
        return values[Objects.checkIndex(index, size())];
    }
}
