package dev.marquetry.internal.memory;

/** A growing run of bytes in an arena. Kernels {@link #reserve} room, write into the array and {@link #advance}. */
public final class ByteSink {
    private static final byte[] EMPTY = new byte[Arena.PADDING];

    private final Arena arena;
    private byte[] array = EMPTY;
    private int size;

    public ByteSink(Arena arena) {
        this.arena = arena;
    }

    /** The bytes so far, followed by padding. Valid until the sink next grows. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    /** Makes room for {@code count} more bytes and the arena's padding, and returns the array to write them to. */
    @SuppressWarnings("ReferenceEquality") // One array stands for none borrowed yet.
    public byte[] reserve(long count) {
        long needed = size + count;
        if (needed > array.length - Arena.PADDING || array == EMPTY) {
            byte[] larger = arena.bytes(Arena.grown(size, needed));
            System.arraycopy(array, 0, larger, 0, size);
            arena.release(array);
            array = larger;
        }
        return array;
    }

    /** Counts {@code count} reserved bytes as written. */
    public void advance(int count) {
        size += count;
    }

    /** Forgets all bytes past {@code newSize}. */
    public void truncate(int newSize) {
        size = newSize;
    }

    public void write(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
    }

    public void writeByte(int value) {
        reserve(1)[size++] = (byte) value;
    }

    /** Writes the low {@code width} bytes of {@code value}, least significant first. */
    public void writeLittleEndian(long value, int width) {
        Bytes.putLong(reserve(width), size, value);
        size += width;
    }

    /** Writes an unsigned LEB128 number. */
    public void writeVarint(long value) {
        byte[] target = reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            target[size++] = (byte) (rest | 0x80);
        }
        target[size++] = (byte) rest;
    }

    public void writeZigzag(long value) {
        writeVarint((value << 1) ^ (value >> 63));
    }
}
