package dev.marquetry.internal.storage;

import java.io.InputStream;

/** A range of bytes that are read by position, as a stream. */
public final class RangeStream extends InputStream {
    /** Reads exactly {@code length} bytes. */
    public interface Reader {
        void read(long position, byte[] target, int offset, int length);
    }

    private final Reader reader;
    private final long end;
    private long position;

    public RangeStream(Reader reader, long position, long length) {
        this.reader = reader;
        this.position = position;
        this.end = position + length;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (position == end && length > 0) {
            return -1;
        }
        int count = (int) Math.min(length, end - position);
        reader.read(position, target, offset, count);
        position += count;
        return count;
    }

    /** A gzip stream goes by this to find a further member. */
    @Override
    public int available() {
        return (int) Math.min(Integer.MAX_VALUE, end - position);
    }
}
