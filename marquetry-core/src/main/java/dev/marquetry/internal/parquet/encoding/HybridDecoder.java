package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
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
