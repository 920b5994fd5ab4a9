package dev.marquetry.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The operating system's lock on an empty file, which ends with its process.
 *
 * <p>POSIX drops a process's lock when any of its descriptors for the file is closed. So nothing else opens a lock file,
 * and no channel to one is closed while anyone in this JVM, under whatever class loader, holds the lock.
 */
final class LocalLock implements Storage.Lock {
    /** The channels to files that were locked in this JVM when last tried. Guards all locking. */
    private static final Map<Path, FileChannel> CHANNELS = new HashMap<>();

    private enum Attempt {
        TAKEN,
        HELD_IN_THIS_JVM,
        HELD_ELSEWHERE
    }

    private final Path path;
    private final FileChannel channel;
    private final FileChannel witness;

    private LocalLock(Path path, FileChannel channel, FileChannel witness) {
        this.path = path;
        this.channel = channel;
        this.witness = witness;
    }

    static @Nullable LocalLock tryLock(Path path) {
        synchronized (CHANNELS) {
            FileChannel channel = CHANNELS.remove(path);
            FileChannel witness = null;
            try {
                if (channel == null) {
                    channel = FileChannel.open(path, CREATE, WRITE, NOFOLLOW_LINKS);
                }
                Attempt attempt = attempt(channel);
                if (attempt == Attempt.HELD_IN_THIS_JVM) {
                    CHANNELS.put(path, channel);
                } else if (attempt == Attempt.TAKEN) {
                    // The last holder may have unlinked the file since we opened it. The JVM tracks its locks by inode,
                    // so a second attempt meets our first exactly when the name still leads to the file we locked.
                    witness = FileChannel.open(path, WRITE, NOFOLLOW_LINKS);
                    if (attempt(witness) == Attempt.HELD_IN_THIS_JVM) {
                        CHANNELS.put(path, channel);
                        return new LocalLock(path, channel, witness);
                    }
                }
                return null;
            } catch (NoSuchFileException e) {
                return null;
            } catch (IOException e) {
                throw DiskFaults.of("lock", path, e);
            } finally {
                if (channel != null && !CHANNELS.containsKey(path)) {
                    Transfers.discard(channel);
                    if (witness != null) {
                        Transfers.discard(witness);
                    }
                }
            }
        }
    }

    private static Attempt attempt(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() == null ? Attempt.HELD_ELSEWHERE : Attempt.TAKEN;
        } catch (OverlappingFileLockException e) {
            return Attempt.HELD_IN_THIS_JVM;
        }
    }

    @Override
    public void close() {
        synchronized (CHANNELS) {
            if (!CHANNELS.remove(path, channel)) {
                return;
            }
            try {
                Files.deleteIfExists(path);
            } catch (IOException e) {
                throw DiskFaults.of("remove", path, e);
            } finally {
                Transfers.discard(channel);
                Transfers.discard(witness);
            }
        }
    }
}
