package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import java.util.List;
import java.util.Objects;

/** Values of 64 bits: integers, timestamps, times and decimals. */
public final class LongColumn extends Column {
    private final long[] values;

    LongColumn(ColumnData data) {
        super(data, List.of());
        this.values = ((ColumnData.Longs) data.content()).values();
    }

    /** A column of all of an array, which is not copied. */
    public static LongColumn of(long... values) {
        return of(values, values.length);
    }

    /** A column of the first {@code size} values of an array, which is not copied. */
    public static LongColumn of(long[] values, int size) {
        return new LongColumn(checked(size, values.length, new ColumnData.Longs(values)));
    }

    /** The array itself, which may be longer than {@link #size}. A scan leaves zero where a value is null. */
    public long[] values() {
        return values;
    }

    /** The value at an index. */
    public long get(int index) {
        return values[Objects.checkIndex(index, size())];
    }
}
