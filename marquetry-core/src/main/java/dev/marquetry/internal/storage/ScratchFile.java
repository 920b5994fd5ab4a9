package dev.marquetry.internal.storage;

import java.nio.file.Path;

/** Local space for spills that only this user can read and that cannot outlive the process. Thread-safe. */
public interface ScratchFile extends AutoCloseable {
    static ScratchFile create(Path folder) {
        return new LocalScratchFile(folder);
    }

    void write(long position, byte[] source, int offset, int length);

    /** Reads exactly {@code length} bytes that were written before. */
    void read(long position, byte[] target, int offset, int length);

    /** Frees the space. Never fails. */
    @Override
    void close();
}
