package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/**
 * Codes a decimal of 9 to 16 bytes as its unscaled number, or an INT96 timestamp as its nanoseconds from 1970. Nearly
 * all of them fit a word, and then move and sort as plain numbers do. Decoding gives back the same bytes.
 */
public final class WideNumbers implements SharedDictionary {
    /** Stands for a value that does not fit. */
    private static final long NONE = Long.MIN_VALUE;

    private static final long DAY_NANOSECONDS = 86_400_000_000_000L;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final int width;
    private final boolean timestamps;
    private volatile boolean full;

    private WideNumbers(int width, boolean timestamps) {
        this.width = width;
        this.timestamps = timestamps;
    }

    /** The coding of a column, or null if it has another type. */
    public static @Nullable WideNumbers of(Column column) {
        int width = column.typeLength();
        boolean timestamps = column.order() == SortOrder.INT96;
        boolean decimals = column.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY && column.order() == SortOrder.DECIMAL;
        return timestamps || (decimals && width > Long.BYTES && width <= 2 * Long.BYTES)
                ? new WideNumbers(width, timestamps)
                : null;
    }

    /** A big-endian number in two's complement, of any length; {@link Long#MIN_VALUE} if it does not fit. */
    public static long ofDecimal(byte[] data, int offset, int length) {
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

    @Override
    public boolean isComputed() {
        return true;
    }

    @Override
    public boolean isFull() {
        return full;
    }

    @Override
    public int longest() {
        return width;
    }

    @Override
    public long @Nullable [] merge(Binaries values, Arena target) {
        long[] codes = target.longs(values.size());
        for (int from = 0; from < values.size(); from += Values.BATCH) {
            if (!narrow(values.data(), from, Math.min(values.size(), from + Values.BATCH), codes)) {
                full = true;
                return null;
            }
        }
        return codes;
    }

    @Override
    public void decode(Integers codes, int from, int count, Values target, Arena scratch) {
        Binaries values = (Binaries) target;
        long[] batch = scratch.longs(Values.BATCH);
        values.reserve((long) count * width);
        for (int done = 0; done < count; done += Values.BATCH) {
            int length = Math.min(Values.BATCH, count - done);
            codes.read(from + done, length, batch);
            widen(batch, length, values.data(), values.start(values.size()));
            values.appendReserved(length);
        }
        scratch.release(batch);
    }

    @Override
    public Binaries decode(Integers codes, Arena target) {
        Binaries values = new Binaries(width, codes.size(), target);
        decode(codes, 0, codes.size(), values, target);
        return values;
    }

    @Override
    public void close() {}

    private boolean narrow(byte[] data, int from, int to, long[] codes) {
        for (int i = from; i < to; i++) {
            codes[i] = timestamps ? ofInt96(data, i * width) : ofDecimal(data, i * width, width);
            if (codes[i] == NONE) {
                return false;
            }
        }
        return true;
    }

    private void widen(long[] codes, int count, byte[] data, int start) {
        for (int i = 0, at = start; i < count; i++, at += width) {
            long code = codes[i];
            if (timestamps) {
                long day = Math.floorDiv(code, DAY_NANOSECONDS);
                Bytes.putLong(data, at, code - day * DAY_NANOSECONDS);
                Bytes.putInt(data, at + Long.BYTES, (int) (day + JULIAN_DAY_OF_1970));
            } else {
                Bytes.putLong(data, at, code >> 63);
                Bytes.putLong(data, at + width - Long.BYTES, Long.reverseBytes(code));
            }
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
