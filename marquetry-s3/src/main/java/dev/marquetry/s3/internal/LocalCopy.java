package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.InputFile;
import java.util.List;

/** A staged file as it was sent, read from the spool, since S3 cannot read an upload before it is complete. */
record LocalCopy(List<Spool.Part> parts, long length) implements InputFile {
    @Override
    public void read(long position, byte[] target, int offset, int count) {
        long start = 0;
        for (Spool.Part part : parts) {
            long from = Math.max(position, start);
            long to = Math.min(position + count, start + part.length());
            if (from < to) {
                part.read(from - start, target, offset + (int) (from - position), (int) (to - from));
            }
            start += part.length();
        }
    }

    @Override
    public void close() {}
}
