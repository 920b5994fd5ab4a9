package dev.marquetry.internal.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.marquetry.internal.failure.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;

/** A spill file. On Unix the JDK unlinks a DELETE_ON_CLOSE file as it opens it; Windows does when the process ends. */
final class LocalScratchFile implements ScratchFile {
    private final Path folder;
    private final FileChannel channel;

    LocalScratchFile(Path folder) {
        this.folder = folder;
        try {
            channel = FileChannel.open(
                    folder.resolve(LocalStorage.unusedName()),
                    Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
                    LocalAccess.atCreation("rw-------"));
        } catch (IOException e) {
            throw fault("create a spill file in", e);
        }
    }

    @Override
    public void write(long position, byte[] source, int offset, int length) {
        try {
            Transfers.write(channel, position, source, offset, length);
        } catch (IOException e) {
            throw fault("spill to", e);
        }
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        try {
            if (!Transfers.read(channel, position, target, offset, length)) {
                throw new EOFException("the file has shrunk");
            }
        } catch (IOException e) {
            throw fault("read a spill file in", e);
        }
    }

    @Override
    public void close() {
        Transfers.discard(channel);
    }

    private Failure fault(String action, IOException cause) {
        return DiskFaults.of(action, folder, cause, "; --temp-dir chooses where spills go");
    }
}
