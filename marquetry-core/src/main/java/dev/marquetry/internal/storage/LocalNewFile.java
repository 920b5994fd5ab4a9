package dev.marquetry.internal.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A local file that is being written. Unbuffered; its faults name the destination, which is what the user knows. */
final class LocalNewFile implements NewFile {
    private final String destination;
    private final Path path;
    private FileChannel channel;
    private boolean suspended;
    private long length;

    LocalNewFile(Path path, String destination) {
        this.path = path;
        this.destination = destination;
        try {
            channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw DiskFaults.of("create", destination, e);
        }
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        try {
            if (suspended) {
                channel = FileChannel.open(path, StandardOpenOption.WRITE);
                suspended = false;
            }
            Transfers.write(channel, length, source, offset, count);
        } catch (IOException e) {
            throw DiskFaults.of("write", destination, e);
        }
        length += count;
    }

    @Override
    public void suspend() {
        finish();
        suspended = true;
    }

    @Override
    public void finish() {
        suspended = false;
        try {
            channel.close();
        } catch (IOException e) {
            throw DiskFaults.of("write", destination, e);
        }
    }

    @Override
    public void abort() {
        suspended = false;
        Transfers.discard(channel);
    }
}
