package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/** Writes the values of a whole page in the three delta encodings. The inputs are left as they were. */
public final class DeltaEncoder {
    // The block shape of parquet-java, which every reader has met.
    private static final int BLOCK = 128;
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK = BLOCK / MINIBLOCKS;

    private DeltaEncoder() {}

    /** Appends DELTA_BINARY_PACKED. INT32 values come sign-extended, and their deltas wrap at 32 bits. */
    public static void encodeIntegers(long[] values, int count, boolean int32, ByteSink out) {
        out.writeVarint(BLOCK);
        out.writeVarint(MINIBLOCKS);
        out.writeVarint(count);
        out.writeZigzag(count == 0 ? 0 : values[0]);
        long[] deltas = new long[BLOCK];
        for (int first = 1; first < count; first += BLOCK) {
            int size = Math.min(BLOCK, count - first);
            long minimum = Long.MAX_VALUE;
            for (int i = 0; i < size; i++) {
                long difference = values[first + i] - values[first + i - 1];
                long delta = int32 ? (int) difference : difference;
                deltas[i] = delta;
                minimum = Math.min(minimum, delta);
            }
            // The padding of the last miniblock packs as zeros.
            Arrays.fill(deltas, size, BLOCK, minimum);
            writeBlock(deltas, size, minimum, out);
        }
    }

    /** Appends DELTA_LENGTH_BYTE_ARRAY for PLAIN BYTE_ARRAY values. */
    public static void encodeLengths(ByteSource plain, int count, Arena arena, ByteSink out) {
        long[] lengths = arena.longs(count);
        byte[] source = plain.array();
        int position = plain.position();
        for (int i = 0; i < count; i++) {
            int length = Bytes.getInt(source, position);
            lengths[i] = length;
            position += Integer.BYTES + length;
        }
        writeSuffixes(plain, lengths, count, out);
        arena.release(lengths);
    }

    /** Appends DELTA_BYTE_ARRAY for PLAIN BYTE_ARRAY values. */
    public static void encodePrefixes(ByteSource plain, int count, Arena arena, ByteSink out) {
        long[] prefixes = arena.longs(count);
        long[] suffixes = arena.longs(count);
        byte[] source = plain.array();
        int previous = plain.position();
        int previousLength = 0;
        for (int i = 0; i < count; i++) {
            int length = Bytes.getInt(source, previous + previousLength);
            int start = previous + previousLength + Integer.BYTES;
            int prefix = Bytes.mismatch(source, previous, start, 0, Math.min(previousLength, length));
            prefixes[i] = prefix;
            suffixes[i] = (long) length - prefix;
            previous = start;
            previousLength = length;
        }
        encodeIntegers(prefixes, count, true, out);
        writeSuffixes(plain, suffixes, count, out);
        arena.release(suffixes);
        arena.release(prefixes);
    }

    private static void writeBlock(long[] deltas, int size, long minimum, ByteSink out) {
        out.writeZigzag(minimum);
        int widths = out.size();
        out.writeLittleEndian(0, MINIBLOCKS);
        for (int first = 0; first < size; first += MINIBLOCK) {
            long usedBits = 0;
            for (int i = first; i < first + MINIBLOCK; i++) {
                deltas[i] -= minimum;
                usedBits |= deltas[i];
            }
            int bitWidth = Bytes.bitWidth(usedBits);
            out.array()[widths + first / MINIBLOCK] = (byte) bitWidth;
            BitPacking.pack(deltas, first, MINIBLOCK, bitWidth, out);
        }
    }

    /** Writes the lengths, and then that many bytes from the end of each value. */
    private static void writeSuffixes(ByteSource plain, long[] lengths, int count, ByteSink out) {
        encodeIntegers(lengths, count, true, out);
        byte[] source = plain.array();
        byte[] target = out.reserve(plain.remaining() - (long) count * Integer.BYTES);
        int end = plain.position();
        int to = out.size();
        for (int i = 0; i < count; i++) {
            int length = (int) lengths[i];
            end += Integer.BYTES + Bytes.getInt(source, end);
            ValueBytes.copy(source, end - length, target, to, length);
            to += length;
        }
        out.advance(to - out.size());
    }
}
