package dev.marquetry.internal.parquet.file;

import java.util.List;

/** A row group that is ready to be placed in any file. Closing it, once, frees its bytes. */
public record EncodedRowGroup(long rows, List<EncodedChunk> chunks, Runnable release) implements AutoCloseable {
    public long uncompressedSize() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.metadata().uncompressedSize();
        }
        return size;
    }

    /** The bytes of its pages and filters. */
    public long storedSize() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.metadata().compressedSize() + chunk.filterBytes();
        }
        return size;
    }

    @Override
    public void close() {
        release.run();
    }
}
