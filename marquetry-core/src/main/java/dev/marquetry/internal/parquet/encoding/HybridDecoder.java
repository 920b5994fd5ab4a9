package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * Reads the RLE/bit-packed hybrid, value by value or run by run. Every value is below 2 to the bit width. The stream
 * does not say how many values it holds, and its last run may be padded, so the caller stops by its own count.
 */
public final class HybridDecoder {
    private final ByteSource source;
    private final int bitWidth;
    private int left;
    private boolean repeat;
    private long repeatedValue;
    private int packedOffset;
    private int packedCount;

    public HybridDecoder(ByteSource source, int bitWidth) {
        if (bitWidth < 0 || bitWidth > Integer.SIZE) {
            throw Failure.corrupt("run-length values are said to be " + bitWidth + " bits wide, and 32 is the most");
        }
        this.source = source;
        this.bitWidth = bitWidth;
    }

    /** How many values are left in the current run, after moving to the next run if there were none. */
    public int nextRun() {
        while (left == 0) {
            readHeader();
        }
        return left;
    }

    /** Whether the run that {@link #nextRun} found repeats one value. */
    public boolean isRepeat() {
        return repeat;
    }

    public long repeatedValue() {
        return repeatedValue;
    }

    public int bitWidth() {
        return bitWidth;
    }

    public byte[] array() {
        return source.array();
    }

    /** Where the next value of a packed run starts in the {@link #array}, in bits. */
    public long packedBit() {
        return (long) packedOffset * Byte.SIZE + (long) (packedCount - left) * bitWidth;
    }

    public void skip(int count) {
        for (int done = 0; done < count; ) {
            int step = Math.min(count - done, nextRun());
            left -= step;
            done += step;
        }
    }

    public void read(long[] target, int offset, int count) {
        int end = offset + count;
        for (int at = offset; at < end; ) {
            int step = Math.min(end - at, nextRun());
            if (repeat) {
                Arrays.fill(target, at, at + step, repeatedValue);
            } else {
                BitPacking.unpack(source.array(), packedOffset, packedCount - left, bitWidth, target, at, step);
            }
            left -= step;
            at += step;
        }
    }

    /** Reads values of fewer than 8 bits, a byte each and eight at a time, into the start of a padded array. */
    public void read(byte[] target, int count) {
        for (int at = 0; at < count; ) {
            int step = Math.min(count - at, nextRun());
            if (repeat) {
                for (int i = 0; i < step; i += Long.BYTES) {
                    Bytes.putLong(target, at + i, repeatedValue * Bytes.EACH_BYTE);
                }
            } else {
                spread((long) (packedCount - left) * bitWidth, target, at, step);
            }
            left -= step;
            at += step;
        }
    }

    /** Halves a word's eight values three times, moving the upper ones away each time. */
    private void spread(long firstBit, byte[] target, int at, int count) {
        byte[] packed = source.array();
        int width = bitWidth;
        long four = (1L << (4 * width)) - 1;
        long two = ((1L << (2 * width)) - 1) * 0x0000_0001_0000_0001L;
        long one = ((1L << width) - 1) * 0x0001_0001_0001_0001L;
        for (int i = 0, read = packedOffset + (int) (firstBit >>> 3); i < count; i += Long.BYTES, read += width) {
            long word = Bytes.getLong(packed, read) >>> (firstBit & 7);
            word = (word & four) | ((word >>> (4 * width)) & four) << 32;
            word = (word & two) | ((word >>> (2 * width)) & two) << 16;
            Bytes.putLong(target, at + i, (word & one) | ((word >>> width) & one) << 8);
        }
    }

    /**
     * Takes the next values as indexes into a table of {@code size} words, and stores the lowest {@code width} bytes of
     * each word in a padded array, from its {@code first}th place on.
     */
    public void lookUp(long[] table, int size, int count, byte[] target, int first, int width) {
        for (int done = 0; done < count; ) {
            int step = Math.min(count - done, nextRun());
            int start = (first + done) * width;
            if (repeat) {
                fill(table[checkIndex(repeatedValue, size)], step, target, start, width);
            } else {
                lookUpPacked(table, size, step, target, start, width);
            }
            left -= step;
            done += step;
        }
    }

    /** An index that a page holds, which must be within its dictionary. */
    public static int checkIndex(long index, int size) {
        if (index >= size) {
            throw pastDictionary(index, size);
        }
        return (int) index;
    }

    private static Failure pastDictionary(long index, int size) {
        return Failure.corrupt("a page names entry " + index + " of a dictionary that has " + size);
    }

    private static void fill(long word, int count, byte[] target, int start, int width) {
        for (int i = 0, write = start; i < count; i++, write += width) {
            Bytes.putLong(target, write, word);
        }
    }

    private void lookUpPacked(long[] table, int size, int count, byte[] target, int start, int width) {
        long bit = packedBit();
        int done = width <= Short.BYTES && 4 * bitWidth < Long.SIZE - 7 ? count & -4 : 0;
        lookUpFours(bit, table, size, done, target, start, width);
        lookUpEach(bit + (long) done * bitWidth, table, size, count - done, target, start + done * width, width);
    }

    /** Four narrow values take one load and one store, which halves their time. */
    private void lookUpFours(long firstBit, long[] table, int size, int count, byte[] target, int start, int width) {
        byte[] packed = source.array();
        int base = (int) (firstBit >>> 3);
        int step = bitWidth;
        int mask = (1 << step) - 1;
        int shift = width * Byte.SIZE;
        long kept = Bytes.mask(shift);
        for (int i = 0, bit = (int) firstBit & 7; i < count; i += 4, bit += 4 * step) {
            long first = Bytes.getLong(packed, base + (bit >>> 3)) >>> (bit & 7);
            long second = first >>> step;
            long third = second >>> step;
            long word = table[checkIndex((int) (third >>> step) & mask, size)];
            word = word << shift | (table[checkIndex((int) third & mask, size)] & kept);
            word = word << shift | (table[checkIndex((int) second & mask, size)] & kept);
            word = word << shift | (table[checkIndex((int) first & mask, size)] & kept);
            Bytes.putLong(target, start + i * width, word);
        }
    }

    private void lookUpEach(long firstBit, long[] table, int size, int count, byte[] target, int start, int width) {
        byte[] packed = source.array();
        int base = (int) (firstBit >>> 3);
        int step = bitWidth;
        long mask = Bytes.mask(step);
        for (int i = 0, bit = (int) firstBit & 7, write = start; i < count; i++, bit += step, write += width) {
            long index = (Bytes.getLong(packed, base + (bit >>> 3)) >>> (bit & 7)) & mask;
            Bytes.putLong(target, write, table[checkIndex(index, size)]);
        }
    }

    /** Reads the values at some rising distances from the next one, and stops after the last of them. */
    public void pick(int[] distances, int count, long[] target) {
        int passed = 0;
        for (int i = 0; i < count; i++) {
            while (distances[i] - passed >= left) {
                passed += left;
                left = 0;
                readHeader();
            }
            left -= distances[i] - passed + 1;
            passed = distances[i] + 1;
            target[i] = repeat
                    ? repeatedValue
                    : BitPacking.get(source.array(), packedOffset, packedCount - left - 1, bitWidth);
        }
    }

    private void readHeader() {
        if (bitWidth == 0) {
            // Only zeros are possible, whether or not the writer spelled out their runs.
            repeat = true;
            left = Integer.MAX_VALUE;
            return;
        }
        if (source.remaining() == 0) {
            throw Failure.corrupt("a page's run-length data ends before its last value");
        }
        long header = source.readVarint();
        repeat = (header & 1) == 0;
        // No page holds more values than an int counts, so nothing past that many is ever read.
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        if (repeat) {
            repeatedValue = source.readLittleEndian((int) BitPacking.byteLength(1, bitWidth));
            if (repeatedValue >>> bitWidth != 0) {
                throw Failure.corrupt("a run repeats " + repeatedValue + ", which is wider than " + bitWidth + " bits");
            }
            left = (int) length;
        } else {
            long bytes = length * bitWidth;
            long values = length * BitPacking.GROUP;
            if (bytes > source.remaining()) {
                // Some writers leave out the padding of the last run.
                bytes = source.remaining();
                values = bytes * Byte.SIZE / bitWidth;
            }
            packedOffset = source.skip(bytes);
            packedCount = (int) Math.min(values, Integer.MAX_VALUE);
            left = packedCount;
        }
    }
}
