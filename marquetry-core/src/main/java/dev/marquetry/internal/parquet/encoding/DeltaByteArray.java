package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/** Reads the DELTA_BYTE_ARRAY pages of one chunk: each value is a prefix of the one before, and a suffix of its own. */
final class DeltaByteArray {
    /** The type length of BYTE_ARRAY. */
    private static final int VARIABLE = 0;

    private final boolean carryPrefix;

    /** What precedes a page's first value, and padding. It outlives the page's arena, so it is an ordinary array. */
    private byte[] carried = new byte[Arena.PADDING];

    DeltaByteArray(boolean carryPrefix) {
        this.carryPrefix = carryPrefix;
    }

    ByteSource toPlain(ByteSource values, int count, int width, Arena arena) {
        byte[] prefixes = DeltaBinaryPacked.readLengths(values, count, arena);
        byte[] suffixes = DeltaBinaryPacked.readLengths(values, count, arena);
        byte[] source = values.array();
        int from = values.skip(DeltaLengthByteArray.sum(suffixes, count));
        int header = width == VARIABLE ? Integer.BYTES : 0;
        byte[] plain = arena.bytes(checkedLength(prefixes, suffixes, count, width) + (long) count * header);

        byte[] previous = carried;
        int previousStart = 0;
        int to = 0;
        for (int i = 0; i < count; i++) {
            int prefix = Bytes.getInt(prefixes, i * Integer.BYTES);
            int suffix = Bytes.getInt(suffixes, i * Integer.BYTES);
            Bytes.putInt(plain, to, prefix + suffix); // A fixed-width value overwrites its length.
            to += header;
            ValueBytes.copy(previous, previousStart, plain, to, prefix);
            ValueBytes.copy(source, from, plain, to + prefix, suffix);
            previous = plain;
            previousStart = to;
            from += suffix;
            to += prefix + suffix;
        }
        if (carryPrefix) {
            carried = Arrays.copyOfRange(plain, previousStart, to + Arena.PADDING);
        }
        arena.release(suffixes);
        arena.release(prefixes);
        return new ByteSource(plain, 0, to);
    }

    /** The length of all the values together, once each is known to be possible. */
    private long checkedLength(byte[] prefixes, byte[] suffixes, int count, int width) {
        long total = 0;
        long length = (long) carried.length - Arena.PADDING;
        for (int i = 0; i < count; i++) {
            long prefix = Integer.toUnsignedLong(Bytes.getInt(prefixes, i * Integer.BYTES));
            if (prefix > length) {
                throw Failure.corrupt("a value is said to share " + prefix + " bytes with one of " + length);
            }
            length = prefix + Bytes.getInt(suffixes, i * Integer.BYTES);
            if (width != VARIABLE && length != width) {
                throw Failure.corrupt("a value has " + length + " bytes where the schema says " + width);
            }
            total += length;
        }
        return total;
    }
}
