package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.storage.InputFile;
import java.io.InputStream;

/** A range of a file as a stream. */
final class RangeStream extends InputStream {
    private final InputFile file;
    private final long end;
    private long position;

    RangeStream(InputFile file, long position, long length) {
        this.file = file;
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
        file.read(position, target, offset, count);
        position += count;
        return count;
    }

    /** A gzip stream goes by this to find a further member. */
    @Override
    public int available() {
        return (int) (end - position);
    }
}
