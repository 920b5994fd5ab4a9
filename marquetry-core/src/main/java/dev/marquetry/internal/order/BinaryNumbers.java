package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/** Wide decimals and INT96 timestamps as plain numbers, which nearly all of them fit, and which sort far faster. */
final class BinaryNumbers {
    /** Stands for a value that does not fit. */
    static final long NONE = Long.MIN_VALUE;

    private static final long DAY_NANOSECONDS = 86_400_000_000_000L;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private BinaryNumbers() {}

    /** Numbers that order as the values do, or null if some value has none. */
    static @Nullable Integers of(SortOrder order, Binaries values, Arena arena) {
        if (BinaryWords.isBytewise(order)) {
            return null;
        }
        Integers numbers = new Integers(values.size(), arena);
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < values.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, values.size() - from);
            convert(order, values, from, count, batch);
            numbers.append(batch, count);
            if (numbers.min() == NONE) {
                return null;
            }
        }
        return numbers;
    }

    /** A big-endian number in two's complement. */
    static long ofDecimal(byte[] data, int offset, int length) {
        if (length <= Long.BYTES) {
            return length == 0 ? 0 : leading(data, offset, length);
        }
        long low = leading(data, offset + length - Long.BYTES, Long.BYTES);
        for (int rest = length - Long.BYTES; rest > 0; rest -= Long.BYTES) {
            int count = Math.min(rest, Long.BYTES);
            if (leading(data, offset + rest - count, count) != low >> 63) {
                return NONE;
            }
        }
        return low;
    }

    private static void convert(SortOrder order, Binaries values, int from, int count, long[] batch) {
        byte[] data = values.data();
        for (int i = 0; i < count; i++) {
            int offset = values.offset(from + i);
            batch[i] =
                    order == SortOrder.INT96 ? ofInt96(data, offset) : ofDecimal(data, offset, values.length(from + i));
        }
    }

    private static long leading(byte[] data, int offset, int count) {
        return Long.reverseBytes(Bytes.getLong(data, offset)) >> (Long.SIZE - count * Byte.SIZE);
    }

    private static long ofInt96(byte[] data, int offset) {
        long nanoseconds = Bytes.getLong(data, offset);
        long day = Bytes.getInt(data, offset + Long.BYTES) - JULIAN_DAY_OF_1970;
        return nanoseconds >= 0 && nanoseconds < DAY_NANOSECONDS && Math.abs(day) < Long.MAX_VALUE / DAY_NANOSECONDS
                ? day * DAY_NANOSECONDS + nanoseconds
                : NONE;
    }
}
