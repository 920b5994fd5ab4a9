package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Faults;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.Form;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import java.util.Arrays;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Turns Arrow's values of a fixed width into those of the column that {@link StoredTypes} chose, or refuses them. */
final class StoredValues {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private StoredValues() {}

    /** May overwrite {@code bytes}. */
    static ColumnData of(
            byte[] bytes, int size, long @Nullable [] validity, ArrowType type, Column column, Arena arena) {
        int width = Math.max(1, Layouts.width(type));
        clearNulls(bytes, size, validity, width);
        if (type.id() == Type.Decimal && width > column.typeLength()) {
            requireFit(bytes, size, width, column.typeLength());
        }
        ColumnData.Content content = switch (Form.of(column)) {
            case BOOLEAN -> {
                boolean[] values = arena.booleans(size);
                for (int i = 0; i < size; i++) {
                    values[i] = bytes[i] != 0;
                }
                yield new ColumnData.Booleans(values);
            }
            case FLOAT -> {
                float[] values = arena.floats(size);
                Layouts.wrap(bytes).asFloatBuffer().get(values, 0, size);
                yield new ColumnData.Floats(values);
            }
            case DOUBLE -> {
                double[] values = arena.doubles(size);
                Layouts.wrap(bytes).asDoubleBuffer().get(values, 0, size);
                yield new ColumnData.Doubles(values);
            }
            case INT -> new ColumnData.Ints(ints(bytes, size, type, arena));
            case LONG -> new ColumnData.Longs(longs(bytes, size, type, arena));
            default -> strings(bytes, size, type, column.typeLength(), arena);
        };
        if (!(content instanceof ColumnData.Strings)) {
            arena.release(bytes);
        }
        return new ColumnData(size, validity, content);
    }

    /** An integer, or the low word of a wider one. */
    static long number(byte[] bytes, int index, int width, boolean signed) {
        int spare = Long.SIZE - Math.min(width, Long.BYTES) * Byte.SIZE;
        long word = Bytes.getLong(bytes, index * width) << spare;
        return signed ? word >> spare : word >>> spare;
    }

    private static void clearNulls(byte[] bytes, int size, long @Nullable [] validity, int width) {
        for (int word = 0; validity != null && word < Bitmaps.words(size); word++) {
            for (long left = ~validity[word]; left != 0; left &= left - 1) {
                int slot = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                if (slot < size) {
                    Arrays.fill(bytes, slot * width, (slot + 1) * width, (byte) 0);
                }
            }
        }
    }

    /** The bytes that narrowing drops must only repeat the sign. */
    private static void requireFit(byte[] bytes, int size, int width, int kept) {
        long stray = 0;
        for (int from = kept; from < width; from += Long.BYTES) {
            long mask = Bytes.mask(Math.min(width - from, Long.BYTES) * Byte.SIZE);
            for (int i = 0, at = 0; i < size; i++, at += width) {
                stray |= (Bytes.getLong(bytes, at + from) ^ (bytes[at + kept - 1] >> 7)) & mask;
            }
        }
        if (stray != 0) {
            throw Faults.malformed("a decimal has more digits than its type declares");
        }
    }

    private static int[] ints(byte[] bytes, int size, ArrowType type, Arena arena) {
        int width = Layouts.width(type);
        int[] values = arena.ints(size);
        if (type.id() == Type.Date && type.first() != DateUnit.DAY) {
            for (int i = 0; i < size; i++) {
                long millis = Bytes.getLong(bytes, i * width);
                values[i] = (int) (millis / MILLIS_PER_DAY);
                if (values[i] * MILLIS_PER_DAY != millis) {
                    throw Failure.unsupported("the date64 value " + millis
                            + " is not a day that Parquet's dates can hold. Cast the column to a timestamp");
                }
            }
        } else if (type.id() == Type.Time && type.first() == TimeUnit.SECOND) {
            for (int i = 0; i < size; i++) {
                values[i] = (int) millis(Bytes.getInt(bytes, i * width), Integer.MAX_VALUE);
            }
        } else if (width == Integer.BYTES) {
            Layouts.wrap(bytes).asIntBuffer().get(values, 0, size);
        } else {
            boolean signed = type.id() != Type.Int || type.second() != 0;
            for (int i = 0; i < size; i++) {
                values[i] = (int) number(bytes, i, width, signed);
            }
        }
        return values;
    }

    private static long[] longs(byte[] bytes, int size, ArrowType type, Arena arena) {
        int width = Layouts.width(type);
        long[] values = arena.longs(size);
        if (width == Long.BYTES) {
            Layouts.wrap(bytes).asLongBuffer().get(values, 0, size);
        } else {
            for (int i = 0; i < size; i++) {
                values[i] = number(bytes, i, width, true);
            }
        }
        for (int i = 0; type.id() == Type.Timestamp && type.first() == TimeUnit.SECOND && i < size; i++) {
            values[i] = millis(values[i], Long.MAX_VALUE);
        }
        return values;
    }

    /** Parquet has no seconds. */
    private static long millis(long seconds, long most) {
        if (seconds > most / 1000 || seconds < -most / 1000) {
            throw Failure.unsupported(
                    seconds + " seconds do not fit in Parquet's milliseconds. Cast the column to integers");
        }
        return seconds * 1000;
    }

    /** Parquet's decimals are big-endian, and as short as their precision allows. */
    private static ColumnData.Strings strings(byte[] bytes, int size, ArrowType type, int length, Arena arena) {
        int[] offsets = arena.ints(size + 1L);
        for (int i = 0; i <= size; i++) {
            offsets[i] = i * length;
        }
        if (type.id() != Type.Decimal) {
            return new ColumnData.Strings(bytes, offsets);
        }
        int width = Layouts.width(type);
        byte[] reversed = arena.bytes((long) size * length);
        for (int i = 0; i < size; i++) {
            for (int b = 0; b < length; b++) {
                reversed[i * length + b] = bytes[i * width + length - 1 - b];
            }
        }
        return new ColumnData.Strings(reversed, offsets);
    }
}
