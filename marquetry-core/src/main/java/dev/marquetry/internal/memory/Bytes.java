package dev.marquetry.internal.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/** Unaligned little-endian words in byte arrays. */
public final class Bytes {
    /** Multiplying a byte by this repeats it throughout a word. */
    public static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

    static {
        // The quick compiler inlines only an access that has run before; one that has not stays ten times slower.
        byte[] word = new byte[Long.BYTES];
        putLong(word, 0, getLong(word, 0));
        putInt(word, 0, getInt(word, 0));
        putShort(word, 0, getUnsignedShort(word, 0));
    }

    private Bytes() {}

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    /** Many words into the start of {@code target}, as one copy. */
    public static void getLongs(byte[] bytes, int offset, int count, long[] target) {
        words(bytes, offset, count).get(target, 0, count);
    }

    /** The first words of {@code source}, as one copy. */
    public static void putLongs(byte[] bytes, int offset, int count, long[] source) {
        words(bytes, offset, count).put(source, 0, count);
    }

    private static LongBuffer words(byte[] bytes, int offset, int count) {
        return ByteBuffer.wrap(bytes, offset, count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static int getUnsignedShort(byte[] bytes, int offset) {
        return (char) SHORT.get(bytes, offset);
    }

    public static void putShort(byte[] bytes, int offset, int value) {
        SHORT.set(bytes, offset, (char) value);
    }

    /** Where two stretches of a padded array first differ, looking from {@code known} on; at most {@code end}. */
    public static int mismatch(byte[] bytes, int left, int right, int known, int end) {
        for (int at = known; at < end; at += Long.BYTES) {
            long difference = getLong(bytes, left + at) ^ getLong(bytes, right + at);
            if (difference != 0) {
                return Math.min(end, at + Long.numberOfTrailingZeros(difference) / Byte.SIZE);
            }
        }
        return end;
    }

    /** A word whose lowest {@code bits} bits, from 0 to 64, are set. */
    public static long mask(int bits) {
        return bits == 0 ? 0 : -1L >>> -bits;
    }

    /** How many bits the unsigned {@code value} needs. */
    public static int bitWidth(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
