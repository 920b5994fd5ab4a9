package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Bytes;

/**
 * How integers are narrowed: each is stored as its distance from {@code base} in {@code width} bytes. The kernels move
 * whole words and let each store overwrite the spare bytes of the one before, so one loop serves every width. The
 * hottest also have loops for one and two bytes, where a fixed stride halves their time.
 */
public record Packing(int width, long base) {
    /** The narrowest packing for a range. A base of zero is preferred, so that most packings are equal. */
    public static Packing of(long min, long max) {
        int width = widthOf(max - min);
        return new Packing(width, width == Long.BYTES || (min >= 0 && widthOf(max) == width) ? 0 : min);
    }

    /** A wider packing with room on both sides of the range; as it always widens, values are repacked few times. */
    Packing widened(long min, long max) {
        int wider = Math.max(width + 1, widthOf(max - min));
        if (wider >= Long.BYTES) {
            return new Packing(Long.BYTES, 0);
        }
        return new Packing(wider, min - (Bytes.mask(wider * Byte.SIZE) - (max - min)) / 2);
    }

    boolean holds(long min, long max) {
        return width == Long.BYTES
                || (Long.compareUnsigned(min - base, max - base) <= 0 && Long.compareUnsigned(max - base, mask()) <= 0);
    }

    long get(byte[] data, int index) {
        return base + (Bytes.getLong(data, index * width) & mask());
    }

    void unpack(byte[] data, int from, int count, long[] target) {
        int step = width;
        long offset = base;
        long mask = mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            target[i] = offset + (Bytes.getLong(data, position) & mask);
        }
    }

    void unpack(byte[] data, int[] indexes, int from, int to, long[] target) {
        int step = width;
        long offset = base;
        long mask = mask();
        for (int i = from; i < to; i++) {
            target[i] = offset + (Bytes.getLong(data, indexes[i] * step) & mask);
        }
    }

    /** Puts {@code table[value - first]} for each value at the start of {@code target}. */
    void lookUp(byte[] data, int from, int count, int[] table, long first, long[] target) {
        int shift = (int) (base - first);
        if (width == Byte.BYTES) {
            lookUpBytes(data, from, count, table, shift, target);
        } else {
            lookUpWords(data, from, count, table, shift, target);
        }
    }

    private static void lookUpBytes(byte[] data, int from, int count, int[] table, int shift, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = table[(data[from + i] & 0xFF) + shift];
        }
    }

    private void lookUpWords(byte[] data, int from, int count, int[] table, int shift, long[] target) {
        int step = width;
        int mask = (int) mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            target[i] = table[(Bytes.getInt(data, position) & mask) + shift];
        }
    }

    /** Sets {@code table[value - first]} to 1 for each value. */
    void mark(byte[] data, int from, int count, int[] table, long first) {
        int step = width;
        int shift = (int) (base - first);
        int mask = (int) mask();
        for (int i = 0, position = from * step; i < count; i++, position += step) {
            table[(Bytes.getInt(data, position) & mask) + shift] = 1;
        }
    }

    void pack(long[] values, int from, int count, byte[] data, int at) {
        int step = width;
        long offset = base;
        if (step == Byte.BYTES) {
            for (int i = 0; i < count; i++) {
                data[at + i] = (byte) (values[from + i] - offset);
            }
            return;
        }
        for (int i = from, position = at * step; i < from + count; i++, position += step) {
            Bytes.putLong(data, position, values[i] - offset);
        }
    }

    void fill(long value, int count, byte[] data, int at) {
        int step = width;
        long stored = value - base;
        for (int i = 0, position = at * step; i < count; i++, position += step) {
            Bytes.putLong(data, position, stored);
        }
    }

    /** Copies values that are in another packing into this one. */
    void repack(Packing old, byte[] source, int from, int count, byte[] data, int at) {
        int step = width;
        int oldStep = old.width;
        if (step == oldStep && base == old.base) {
            System.arraycopy(source, from * step, data, at * step, count * step);
            return;
        }
        long mask = old.mask();
        long shift = old.base - base;
        for (int i = 0, read = from * oldStep, write = at * step; i < count; i++, read += oldStep, write += step) {
            Bytes.putLong(data, write, (Bytes.getLong(source, read) & mask) + shift);
        }
    }

    /** Copies chosen values from a packing that is at least as wide; the bytes past this width do not matter. */
    void gather(Packing old, byte[] source, int[] indexes, int from, int count, byte[] data, int at) {
        long shift = old.base - base;
        if (old.width == Byte.BYTES) {
            gatherBytes(source, indexes, from, count, (int) shift, data, at);
        } else if (width == Short.BYTES) {
            gatherShorts(source, old.width, indexes, from, count, (int) shift, data, at);
        } else {
            gatherWords(source, old.width, indexes, from, count, shift, data, at);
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

    private static void gatherBytes(byte[] source, int[] indexes, int from, int count, int shift, byte[] data, int at) {
        for (int i = 0; i < count; i++) {
            data[at + i] = (byte) (source[indexes[from + i]] + shift);
        }
    }

    private static void gatherShorts(
            byte[] source, int oldStep, int[] indexes, int from, int count, int shift, byte[] data, int at) {
        for (int i = 0; i < count; i++) {
            int value = Bytes.getUnsignedShort(source, indexes[from + i] * oldStep) + shift;
            Bytes.putShort(data, (at + i) * Short.BYTES, value);
        }
    }

    private void gatherWords(
            byte[] source, int oldStep, int[] indexes, int from, int count, long shift, byte[] data, int at) {
        int step = width;
        for (int i = from, write = at * step; i < from + count; i++, write += step) {
            Bytes.putLong(data, write, Bytes.getLong(source, indexes[i] * oldStep) + shift);
        }
    }

    private long mask() {
        return -1L >>> -(width * Byte.SIZE);
    }

    private static int widthOf(long unsigned) {
        return Math.max(1, (Bytes.bitWidth(unsigned) + 7) / Byte.SIZE);
    }
}
