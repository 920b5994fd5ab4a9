package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/** Reads DELTA_LENGTH_BYTE_ARRAY: all the lengths, delta-packed, and then all the bytes. */
final class DeltaLengthByteArray {
    private DeltaLengthByteArray() {}

    static ByteSource toPlain(ByteSource values, int count, Arena arena) {
        byte[] lengths = DeltaBinaryPacked.readLengths(values, count, arena);
        long total = sum(lengths, count);
        byte[] source = values.array();
        int from = values.skip(total);
        byte[] plain = arena.bytes(total + (long) count * Integer.BYTES);
        int to = 0;
        for (int i = 0; i < count; i++) {
            int length = Bytes.getInt(lengths, i * Integer.BYTES);
            Bytes.putInt(plain, to, length);
            ValueBytes.copy(source, from, plain, to + Integer.BYTES, length);
            from += length;
            to += Integer.BYTES + length;
        }
        arena.release(lengths);
        return new ByteSource(plain, 0, to);
    }

    /** Lengths are added unsigned, so a negative one makes the sum larger than any page. */
    static long sum(byte[] lengths, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += Integer.toUnsignedLong(Bytes.getInt(lengths, i * Integer.BYTES));
        }
        return total;
    }
}
