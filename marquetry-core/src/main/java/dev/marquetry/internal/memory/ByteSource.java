package dev.marquetry.internal.memory;

import dev.marquetry.internal.failure.Failure;

/** A cursor over untrusted bytes: reading past the end is reported as corruption, never as an index error. */
public final class ByteSource {
    private final byte[] array;
    private final int end;
    private int position;

    /** Reads {@code length} bytes from {@code offset}. The array has an arena's padding after them. */
    public ByteSource(byte[] array, int offset, int length) {
        this.array = array;
        this.position = offset;
        this.end = offset + length;
    }

    public byte[] array() {
        return array;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Moves past {@code length} bytes, and returns where they start in the array. */
    public int skip(long length) {
        if (length < 0 || length > end - position) {
            throw Failure.corrupt(length + " bytes are declared where only " + remaining() + " remain");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Moves past {@code length} bytes, and returns a cursor over just them. */
    public ByteSource slice(long length) {
        return new ByteSource(array, skip(length), (int) length);
    }

    public int readUnsignedByte() {
        return array[skip(1)] & 0xFF;
    }

    /** Reads an unsigned number of up to 8 bytes, least significant first. */
    public long readLittleEndian(int width) {
        return Bytes.getLong(array, skip(width)) & Bytes.mask(width * Byte.SIZE);
    }

    /** Reads an unsigned LEB128 number. */
    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readUnsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Failure.corrupt("a variable-length integer is longer than 10 bytes");
    }

    public long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
