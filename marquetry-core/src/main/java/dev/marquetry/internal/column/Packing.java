package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * How integers are narrowed: only the lowest {@code width} bytes of each are stored, and {@code base}, which no value
 * is below, restores the rest. So values of one width are the same bytes whatever their base, and a range can move
 * without a value being touched. The kernels move whole words and let each store overwrite the spare bytes of the one
 * before, so one loop serves every width. The hottest also have loops for the narrowest, where a fixed stride halves
 * their time.
 */
public record Packing(int width, long base) {
    /** The narrowest packing for a range. */
    public static Packing of(long min, long max) {
        return new Packing(Math.max(1, (Bytes.bitWidth(max - min) + 7) / Byte.SIZE), min);
    }

    boolean holds(long value) {
        return ((value - base) & ~mask()) == 0;
    }

    long get(byte[] data, int index) {
        return restore(Bytes.getLong(data, index * width), base, mask());
    }

    void unpack(byte[] data, int from, int count, long[] target) {
        if (width == Long.BYTES) {
            Bytes.getLongs(data, from * Long.BYTES, count, target);
        } else {
            unpackWords(data, from, count, target);
        }
    }

    private void unpackWords(byte[] data, int from, int count, long[] target) {
        int step = width;
        long offset = base;
        long mask = mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            target[i] = restore(Bytes.getLong(data, position), offset, mask);
        }
    }

    void unpack(byte[] data, int[] indexes, int from, int to, long[] target) {
        int step = width;
        long offset = base;
        long mask = mask();
        for (int i = from; i < to; i++) {
            target[i] = restore(Bytes.getLong(data, indexes[i] * step), offset, mask);
        }
    }

    /** Puts {@code table[start + value - base]} for each value at the start of {@code target}. */
    void lookUp(byte[] data, int from, int count, int[] table, int start, long[] target) {
        if (width == Byte.BYTES) {
            lookUpBytes(data, from, count, table, start, (int) base, target);
        } else {
            lookUpWords(data, from, count, table, start, target);
        }
    }

    private static void lookUpBytes(
            byte[] data, int from, int count, int[] table, int start, int first, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = table[start + ((data[from + i] - first) & 0xFF)];
        }
    }

    private void lookUpWords(byte[] data, int from, int count, int[] table, int start, long[] target) {
        int step = width;
        int first = (int) base;
        int mask = (int) mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            target[i] = table[start + ((Bytes.getInt(data, position) - first) & mask)];
        }
    }

    /** Sets {@code table[value - base]} to 1 for each value. */
    void mark(byte[] data, int from, int count, int[] table) {
        int step = width;
        int first = (int) base;
        int mask = (int) mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            table[(Bytes.getInt(data, position) - first) & mask] = 1;
        }
    }

    void pack(long[] values, int count, byte[] data, int at) {
        if (width == Byte.BYTES) {
            packBytes(values, count, data, at);
        } else if (width == Long.BYTES) {
            Bytes.putLongs(data, at * Long.BYTES, count, values);
        } else {
            packWords(values, count, data, at);
        }
    }

    private static void packBytes(long[] values, int count, byte[] data, int at) {
        for (int i = 0; i < count; i++) {
            data[at + i] = (byte) values[i];
        }
    }

    private void packWords(long[] values, int count, byte[] data, int at) {
        int step = width;
        for (int i = 0, position = at * step; i < count; i++, position += step) {
            Bytes.putLong(data, position, values[i]);
        }
    }

    void fill(long value, int count, byte[] data, int at) {
        int step = width;
        if (step == Byte.BYTES) {
            Arrays.fill(data, at, at + count, (byte) value);
            return;
        }
        for (int i = 0, position = at * step; i < count; i++, position += step) {
            Bytes.putLong(data, position, value);
        }
    }

    /** Copies values in another packing, which start at a byte offset, into this one. */
    void repack(Packing old, byte[] source, int offset, int count, byte[] data, int at) {
        int step = width;
        int oldStep = old.width;
        if (step == oldStep) {
            System.arraycopy(source, offset, data, at * step, count * step);
            return;
        }
        long oldBase = old.base;
        long mask = old.mask();
        for (int i = 0, read = offset, write = at * step; i < count; i++, read += oldStep, write += step) {
            Bytes.putLong(data, write, restore(Bytes.getLong(source, read), oldBase, mask));
        }
    }

    /** Copies chosen values. */
    void gather(byte[] source, int[] indexes, int from, int count, byte[] data, int at) {
        if (width == Byte.BYTES) {
            gatherBytes(source, indexes, from, count, data, at);
        } else if (width == Short.BYTES) {
            gatherShorts(source, indexes, from, count, data, at);
        } else {
            gatherWords(source, indexes, from, count, data, at);
        }
    }

    private static void gatherBytes(byte[] source, int[] indexes, int from, int count, byte[] data, int at) {
        for (int i = 0; i < count; i++) {
            data[at + i] = source[indexes[from + i]];
        }
    }

    private static void gatherShorts(byte[] source, int[] indexes, int from, int count, byte[] data, int at) {
        for (int i = 0; i < count; i++) {
            Bytes.putShort(
                    data, (at + i) * Short.BYTES, Bytes.getUnsignedShort(source, indexes[from + i] * Short.BYTES));
        }
    }

    private void gatherWords(byte[] source, int[] indexes, int from, int count, byte[] data, int at) {
        int step = width;
        for (int i = from, write = at * step; i < from + count; i++, write += step) {
            Bytes.putLong(data, write, Bytes.getLong(source, indexes[i] * step));
        }
    }

    /** Copies short ranges of values, and returns where the last ends. Each is written as whole words. */
    int gatherRanges(byte[] source, Selection.Ranges ranges, int from, int to, byte[] data, int at) {
        int step = width;
        int[] starts = ranges.starts();
        int[] lengths = ranges.lengths();
        int write = at * step;
        for (int i = from; i < to; i++) {
            int read = starts[i] * step;
            int length = lengths[i] * step;
            Bytes.putLong(data, write, Bytes.getLong(source, read));
            if (step > Byte.BYTES) {
                Bytes.putLong(data, write + Long.BYTES, Bytes.getLong(source, read + Long.BYTES));
            }
            if (length > (step > Byte.BYTES ? 2 * Long.BYTES : Long.BYTES)) {
                System.arraycopy(source, read, data, write, length);
            }
            write += length;
        }
        return write / step;
    }

    private static long restore(long stored, long base, long mask) {
        return base + ((stored - base) & mask);
    }

    private long mask() {
        return -1L >>> -(width * Byte.SIZE);
    }
}
