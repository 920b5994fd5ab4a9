package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;

/**
 * Values of 0 to 64 bits, packed least significant bit first. A group of 8 values is a whole number of bytes, and up
 * to 16 bits a value it is moved as one or two words. The kernels read and write into the arrays' padding.
 */
public final class BitPacking {
    /** The values in a group. */
    static final int GROUP = 8;

    /** The widest value that one word holds from any bit of its first byte. */
    private static final int WIDEST_IN_ONE_LOAD = Long.SIZE - 7;

    private BitPacking() {}

    /** Appends values, each of which fits in {@code bitWidth} bits, and fills their last byte with zeros. */
    public static void pack(long[] values, int offset, int count, int bitWidth, ByteSink out) {
        long length = byteLength(count, bitWidth);
        byte[] target = out.reserve(length);
        int groups = bitWidth <= Short.SIZE ? count / GROUP : 0;
        if (bitWidth <= Byte.SIZE) {
            packWords(values, offset, groups, bitWidth, target, out.size());
        } else {
            packWordPairs(values, offset, groups, bitWidth, target, out.size());
        }
        int done = groups * GROUP;
        packEach(values, offset + done, count - done, bitWidth, target, out.size() + groups * bitWidth);
        out.advance((int) length);
    }

    /** Unpacks {@code count} values, from number {@code firstValue} of those that are packed at {@code byteOffset}. */
    public static void unpack(
            byte[] source, int byteOffset, long firstValue, int bitWidth, long[] target, int offset, int count) {
        long bit = (long) byteOffset * Byte.SIZE + firstValue * bitWidth;
        if (bitWidth > Short.SIZE) {
            unpackEach(source, bit, bitWidth, target, offset, count);
            return;
        }
        int head = Math.min(count, (int) -firstValue & (GROUP - 1));
        unpackEach(source, bit, bitWidth, target, offset, head);
        int groups = (count - head) / GROUP;
        int position = (int) ((bit + (long) head * bitWidth) >>> 3);
        if (bitWidth <= Byte.SIZE) {
            unpackWords(source, position, bitWidth, target, offset + head, groups);
        } else {
            unpackWordPairs(source, position, bitWidth, target, offset + head, groups);
        }
        int done = head + groups * GROUP;
        unpackEach(source, bit + (long) done * bitWidth, bitWidth, target, offset + done, count - done);
    }

    /** One of the values of up to 32 bits that are packed at {@code byteOffset}. */
    public static long get(byte[] source, int byteOffset, long number, int bitWidth) {
        long bit = number * bitWidth;
        return (Bytes.getLong(source, byteOffset + (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << bitWidth) - 1);
    }

    /** Appends values, and then zeros up to {@code paddedCount} values. */
    static void packPadded(long[] values, int offset, int count, int paddedCount, int bitWidth, ByteSink out) {
        pack(values, offset, count, bitWidth, out);
        for (long i = byteLength(count, bitWidth); i < byteLength(paddedCount, bitWidth); i++) {
            out.writeByte(0);
        }
    }

    /** The bytes that {@code count} packed values take. */
    static long byteLength(long count, int bitWidth) {
        return (count * bitWidth + Byte.SIZE - 1) / Byte.SIZE;
    }

    private static void packWords(long[] values, int offset, int groups, int bitWidth, byte[] target, int position) {
        for (int group = 0; group < groups; group++) {
            int first = offset + group * GROUP;
            long word = joinFour(values, first, bitWidth) | joinFour(values, first + 4, bitWidth) << (4 * bitWidth);
            Bytes.putLong(target, position + group * bitWidth, word);
        }
    }

    private static void packWordPairs(
            long[] values, int offset, int groups, int bitWidth, byte[] target, int position) {
        int half = 4 * bitWidth;
        for (int group = 0; group < groups; group++) {
            int first = offset + group * GROUP;
            long high = joinFour(values, first + 4, bitWidth);
            int at = position + group * bitWidth;
            // Two shifts, because Java takes a shift by 64 as a shift by 0.
            Bytes.putLong(target, at, joinFour(values, first, bitWidth) | high << 1 << (half - 1));
            Bytes.putLong(target, at + Long.BYTES, high >>> (Long.SIZE - half));
        }
    }

    private static long joinFour(long[] values, int first, int bitWidth) {
        long word = values[first + 3] << bitWidth | values[first + 2];
        word = word << bitWidth | values[first + 1];
        return word << bitWidth | values[first];
    }

    private static void packEach(long[] values, int offset, int count, int bitWidth, byte[] target, int position) {
        int at = position;
        long word = 0;
        int filled = 0;
        for (int i = offset; i < offset + count; i++) {
            long value = values[i];
            word |= value << filled;
            filled += bitWidth;
            if (filled >= Long.SIZE) {
                Bytes.putLong(target, at, word);
                at += Long.BYTES;
                filled -= Long.SIZE;
                word = value >>> 1 >>> (bitWidth - filled - 1);
            }
        }
        Bytes.putLong(target, at, word);
    }

    private static void unpackWords(byte[] source, int position, int bitWidth, long[] target, int offset, int groups) {
        long mask = Bytes.mask(bitWidth);
        for (int group = 0; group < groups; group++) {
            int first = offset + group * GROUP;
            long rest = splitFour(Bytes.getLong(source, position + group * bitWidth), bitWidth, mask, target, first);
            splitFour(rest, bitWidth, mask, target, first + 4);
        }
    }

    private static void unpackWordPairs(
            byte[] source, int position, int bitWidth, long[] target, int offset, int groups) {
        long mask = Bytes.mask(bitWidth);
        // At an odd width the second four values start in the middle of a byte, and still fit in its word.
        int halfByte = 4 * (bitWidth & 1);
        for (int group = 0; group < groups; group++) {
            int first = offset + group * GROUP;
            int at = position + group * bitWidth;
            splitFour(Bytes.getLong(source, at), bitWidth, mask, target, first);
            splitFour(Bytes.getLong(source, at + (bitWidth >> 1)) >>> halfByte, bitWidth, mask, target, first + 4);
        }
    }

    /** Stores the lowest four values of a word, and returns the bits above them. */
    private static long splitFour(long word, int bitWidth, long mask, long[] target, int first) {
        long second = word >>> bitWidth;
        long third = second >>> bitWidth;
        long fourth = third >>> bitWidth;
        target[first] = word & mask;
        target[first + 1] = second & mask;
        target[first + 2] = third & mask;
        target[first + 3] = fourth & mask;
        return fourth >>> bitWidth;
    }

    private static void unpackEach(byte[] source, long firstBit, int bitWidth, long[] target, int offset, int count) {
        long mask = Bytes.mask(bitWidth);
        long bit = firstBit;
        for (int i = offset; i < offset + count; i++, bit += bitWidth) {
            int at = (int) (bit >>> 3);
            int shift = (int) bit & 7;
            long word = Bytes.getLong(source, at) >>> shift;
            if (bitWidth > WIDEST_IN_ONE_LOAD) {
                word |= Bytes.getLong(source, at + 1) << (Byte.SIZE - shift);
            }
            target[i] = word & mask;
        }
    }
}
