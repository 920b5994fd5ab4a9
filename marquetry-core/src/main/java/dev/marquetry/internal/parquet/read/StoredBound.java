package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.schema.Column;
import java.util.Arrays;

/** Reads a bound of a chunk or page, which is stored as a PLAIN value without its length. */
public final class StoredBound {
    private StoredBound() {}

    /** The number of a trusted bound of a column that is not binary, sign-extended. */
    public static long number(Column column, byte[] bound) {
        long[] number = new long[1];
        byte[] padded = Arrays.copyOf(bound, bound.length + Arena.PADDING);
        new PlainDecoder(column, new ByteSource(padded, 0, bound.length), number).readNumbers(1, number);
        return number[0];
    }

    /** A trusted bound as a single value. */
    public static Values of(Column column, byte[] bound, Arena arena) {
        if (Shape.of(column).binary()) {
            Binaries value = new Binaries(0, 1, arena);
            value.append(bound, 0, bound.length);
            return value;
        }
        Integers value = new Integers(1, arena);
        value.appendRun(number(column, bound), 1);
        return value;
    }
}
