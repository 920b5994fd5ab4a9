package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.storage.InputFile;

/** A small file that was read whole. */
final class LoadedFile implements InputFile {
    private final byte[] bytes;
    private final int length;

    LoadedFile(InputFile file, Arena arena) {
        length = Math.toIntExact(file.length());
        bytes = arena.bytes(length);
        file.read(0, bytes, 0, length);
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void read(long position, byte[] target, int offset, int count) {
        System.arraycopy(bytes, (int) position, target, offset, count);
    }

    @Override
    public void close() {}
}
