package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;

/** Lays out a column's values as a type of fixed width has them, with a byte for each boolean. */
final class FixedValues {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long[] UNITS_PER_SECOND = {1, 1_000, 1_000_000, 1_000_000_000};
    private static final long SECONDS_PER_DAY = 86_400;

    private FixedValues() {}

    static byte[] of(ColumnData data, Column column, ArrowType type, Arena arena) {
        int size = data.size();
        int width = Math.max(1, Layouts.width(type));
        byte[] target = arena.bytes((long) size * width);
        ByteBuffer bulk = Layouts.wrap(target);
        LogicalType meaning = column.element().logicalType();
        boolean days = meaning instanceof LogicalType.Date && type.id() == Type.Date && type.first() != DateUnit.DAY;
        boolean seconds = (meaning instanceof LogicalType.Timestamp || meaning instanceof LogicalType.Time)
                && type.id() != Type.Int
                && type.first() == TimeUnit.SECOND;
        ColumnData.Content content = data.content();
        if (content instanceof ColumnData.Strings strings) {
            fromBytes(strings, size, type, target);
        } else if (content instanceof ColumnData.Booleans booleans) {
            for (int i = 0; i < size; i++) {
                target[i] = (byte) (booleans.values()[i] ? 1 : 0);
            }
        } else if (content instanceof ColumnData.Floats floats) {
            bulk.asFloatBuffer().put(floats.values(), 0, size);
        } else if (content instanceof ColumnData.Doubles doubles) {
            bulk.asDoubleBuffer().put(doubles.values(), 0, size);
        } else if (content instanceof ColumnData.Longs longs && width == Long.BYTES && !seconds) {
            bulk.asLongBuffer().put(longs.values(), 0, size);
        } else if (content instanceof ColumnData.Ints ints && width == Integer.BYTES && !seconds) {
            bulk.asIntBuffer().put(ints.values(), 0, size);
        } else {
            long[] batch = arena.longs(Values.BATCH);
            for (int done = 0; done < size; done += Values.BATCH) {
                int count = Math.min(Values.BATCH, size - done);
                load(content, done, count, batch);
                for (int i = 0; (days || seconds) && i < count; i++) {
                    batch[i] = days ? batch[i] * MILLIS_PER_DAY : divide(batch[i], 1000);
                }
                store(batch, count, width, target, done * width);
            }
        }
        return target;
    }

    private static void load(ColumnData.Content content, int from, int count, long[] batch) {
        if (content instanceof ColumnData.Longs longs) {
            System.arraycopy(longs.values(), from, batch, 0, count);
            return;
        }
        int[] values = ((ColumnData.Ints) content).values();
        for (int i = 0; i < count; i++) {
            batch[i] = values[from + i];
        }
    }

    /** Each store may overwrite the start of the next value, or the array's padding. */
    private static void store(long[] batch, int count, int width, byte[] target, int start) {
        if (width <= Long.BYTES) {
            for (int i = 0, position = start; i < count; i++, position += width) {
                Bytes.putLong(target, position, batch[i]);
            }
            return;
        }
        for (int i = 0, position = start; i < count; i++, position += width) {
            Bytes.putLong(target, position, batch[i]);
            for (int word = Long.BYTES; word < width; word += Long.BYTES) {
                Bytes.putLong(target, position + word, batch[i] >> 63);
            }
        }
    }

    /** A null has no bytes, and becomes zeros. */
    private static void fromBytes(ColumnData.Strings strings, int size, ArrowType type, byte[] target) {
        int width = Layouts.width(type);
        byte[] data = strings.bytes();
        int[] offsets = strings.offsets();
        for (int i = 0, at = 0; i < size; i++, at += width) {
            if (offsets[i] == offsets[i + 1]) {
                Arrays.fill(target, at, at + width, (byte) 0);
            } else if (type.id() == Type.Decimal) {
                decimal(data, offsets[i], offsets[i + 1], target, at, width);
            } else if (type.id() == Type.Timestamp) {
                Bytes.putLong(target, at, timestamp(data, offsets[i], UNITS_PER_SECOND[type.first()]));
            } else {
                System.arraycopy(data, offsets[i], target, at, width);
            }
        }
    }

    /** Parquet's are big-endian and of any length. */
    private static void decimal(byte[] data, int start, int end, byte[] target, int at, int width) {
        int kept = Math.min(end - start, width);
        byte sign = (byte) (data[end - kept] >> 7);
        for (int i = 0; i < width; i++) {
            target[at + i] = i < kept ? data[end - 1 - i] : sign;
        }
        for (int i = start; i < end - kept; i++) {
            if (data[i] != sign) {
                throw Failure.corrupt("a decimal has more digits than its column declares");
            }
        }
    }

    /** An INT96 is the nanoseconds of a day, and the Julian day. */
    private static long timestamp(byte[] data, int start, long unitsPerSecond) {
        long within = divide(Bytes.getLong(data, start), UNITS_PER_SECOND[TimeUnit.NANOSECOND] / unitsPerSecond);
        long day = Bytes.getInt(data, start + Long.BYTES) - JULIAN_DAY_OF_1970;
        long perDay = SECONDS_PER_DAY * unitsPerSecond;
        if (unitsPerSecond == UNITS_PER_SECOND[TimeUnit.MICROSECOND]) {
            // Spark overflows when it writes its latest years, and overflowing back restores them.
            return day * perDay + within;
        }
        try {
            // The earliest day starts before the range does, so days before 1970 count back from their end.
            int ahead = day < 0 ? 1 : 0;
            return Math.addExact(Math.multiplyExact(day + ahead, perDay), Math.subtractExact(within, ahead * perDay));
        } catch (ArithmeticException e) {
            throw Failure.unsupported("an INT96 timestamp lies outside the years that Arrow's timestamps can hold."
                    + " Leave out its row with --where, or the column with --columns");
        }
    }

    private static long divide(long value, long divisor) {
        if (value % divisor != 0) {
            throw Failure.unsupported("a time is finer than the unit that the file's footer keys declare for it."
                    + " Rewrite the file with the tool that wrote it, or leave the column out with --columns");
        }
        return value / divisor;
    }
}
