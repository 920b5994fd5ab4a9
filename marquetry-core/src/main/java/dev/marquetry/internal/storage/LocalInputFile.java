package dev.marquetry.internal.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;

/** One version of a local file. A disk cannot pin a version, so reads count only once {@link #close} has passed. */
final class LocalInputFile implements InputFile {
    private final Storage storage;
    private final FileEntry entry;
    private final FileChannel channel;

    LocalInputFile(Storage storage, FileEntry entry, FileChannel channel) {
        this.storage = storage;
        this.entry = entry;
        this.channel = channel;
    }

    @Override
    public long length() {
        return entry.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        try {
            if (!Transfers.read(channel, position, target, offset, length)) {
                throw entry.changed();
            }
        } catch (IOException e) {
            throw DiskFaults.of("read", entry.location(), e);
        }
    }

    @Override
    public void close() {
        if (channel.isOpen()) {
            Transfers.discard(channel);
            entry.requireUnchanged(storage);
        }
    }
}
