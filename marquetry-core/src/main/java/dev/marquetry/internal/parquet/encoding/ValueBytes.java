package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Bytes;

/** Moves the bytes of one value. Most are so short that setting up {@code System.arraycopy} costs more than them. */
final class ValueBytes {
    private ValueBytes() {}

    /** May read and overwrite up to 16 bytes past the value, so values are written in rising order of position. */
    static void copy(byte[] source, int from, byte[] target, int to, int length) {
        if (length <= 2 * Long.BYTES) {
            long first = Bytes.getLong(source, from);
            long second = Bytes.getLong(source, from + Long.BYTES);
            Bytes.putLong(target, to, first);
            Bytes.putLong(target, to + Long.BYTES, second);
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }
}
