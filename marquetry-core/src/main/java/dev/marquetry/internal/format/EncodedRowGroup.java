package dev.marquetry.internal.format;

import java.util.ArrayList;
import java.util.List;

/** A row group that is ready to be placed in any file. Closing it, once, frees its bytes. */
public record EncodedRowGroup(long rows, List<EncodedChunk> chunks, Runnable release) implements AutoCloseable {
    /** The chunks, as the type that their format gave them. */
    public <T extends EncodedChunk> List<T> chunks(Class<T> type) {
        List<T> typed = new ArrayList<>(chunks.size());
        for (EncodedChunk chunk : chunks) {
            typed.add(type.cast(chunk));
        }
        return typed;
    }

    public long uncompressedSize() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.uncompressedSize();
        }
        return size;
    }

    /** The bytes of its chunks in a file. */
    public long storedSize() {
        long size = 0;
        for (EncodedChunk chunk : chunks) {
            size += chunk.storedSize();
        }
        return size;
    }

    @Override
    public void close() {
        release.run();
    }
}
