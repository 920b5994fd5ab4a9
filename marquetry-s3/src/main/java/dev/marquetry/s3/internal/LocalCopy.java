package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.InputFile;
import java.util.List;

/** A staged file as it was sent, read from the spool, since S3 cannot read an upload before it is complete. */
record LocalCopy(List<Spool.Part> parts, long length) implements InputFile {
    /** What a copy of one part takes, with its key among the copies. Further parts add 0.1 KB and 4 bytes a block. */
    static final int HEAP_BYTES = 400;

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
