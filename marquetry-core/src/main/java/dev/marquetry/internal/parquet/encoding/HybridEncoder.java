package dev.marquetry.internal.parquet.encoding;

import static dev.marquetry.internal.parquet.encoding.BitPacking.GROUP;

import dev.marquetry.internal.memory.ByteSink;
import java.util.Arrays;

/** Writes the RLE/bit-packed hybrid. Every value must fit in the bit width. */
public final class HybridEncoder {
    private HybridEncoder() {}

    /**
     * Appends whole runs for these values. A count that is not a multiple of 8 may be padded, so it must be the
     * stream's last.
     */
    public static void encode(long[] values, int count, int bitWidth, ByteSink out) {
        if (bitWidth == 0) {
            repeat(0, count, bitWidth, out);
            return;
        }
        // Among packed values a repeat costs two headers, because another must take them up again.
        int shortest = shortestRepeat(bitWidth, 2);
        int shortestAfterRepeat = shortestRepeat(bitWidth, 1);
        // A repeat that saves much covers one of the groups that are probed, so most values are never compared.
        int stride = shortest + padding(shortest);
        int repeatStart = 0;
        int repeatEnd = 0;
        int probe = 0;
        while ((probe = nextCandidate(values, probe, count, stride)) <= count - GROUP) {
            int start = probe;
            while (start > repeatEnd && values[start - 1] == values[probe]) {
                start--;
            }
            start += padding(start - repeatEnd);
            int change = Arrays.mismatch(values, probe, count - 1, values, probe + 1, count);
            int end = change < 0 ? count : probe + change + 1;
            if (end - start >= (start == repeatEnd ? shortestAfterRepeat : shortest)) {
                repeatThenPack(values, repeatStart, repeatEnd, start, bitWidth, out);
                repeatStart = start;
                repeatEnd = end;
                probe = end;
            } else {
                probe += stride;
            }
        }
        // The last repeat gives up a few values to fill the last group, so that the stream can go on.
        repeatEnd = Math.max(repeatStart, repeatEnd - padding(count - repeatEnd));
        repeatThenPack(values, repeatStart, repeatEnd, count, bitWidth, out);
    }

    /** Appends one run that repeats a value, or nothing for a count of 0. */
    public static void repeat(long value, int count, int bitWidth, ByteSink out) {
        if (count > 0) {
            out.writeVarint((long) count << 1);
            out.writeLittleEndian(value, (int) BitPacking.byteLength(1, bitWidth));
        }
    }

    /** The fewest values, but at least a group, that pack into more than a repeat's value and headers take. */
    private static int shortestRepeat(int bitWidth, int headers) {
        int cost = (int) BitPacking.byteLength(1, bitWidth) + headers;
        return Math.max(GROUP, cost * Byte.SIZE / bitWidth + 1);
    }

    /** Steps to a group whose ends and middle agree, or past the last whole group. */
    private static int nextCandidate(long[] values, int from, int count, int stride) {
        int probe = from;
        for (; probe <= count - GROUP; probe += stride) {
            long value = values[probe];
            if (((value ^ values[probe + 2]) | (value ^ values[probe + 5]) | (value ^ values[probe + 7])) == 0) {
                break;
            }
        }
        return probe;
    }

    private static void repeatThenPack(long[] values, int start, int repeatEnd, int end, int bitWidth, ByteSink out) {
        if (repeatEnd > start) {
            repeat(values[start], repeatEnd - start, bitWidth, out);
        }
        int count = end - repeatEnd;
        if (count > 0) {
            int paddedCount = count + padding(count);
            out.writeVarint((long) (paddedCount / GROUP) << 1 | 1);
            BitPacking.packPadded(values, repeatEnd, count, paddedCount, bitWidth, out);
        }
    }

    private static int padding(int count) {
        return -count & (GROUP - 1);
    }
}
