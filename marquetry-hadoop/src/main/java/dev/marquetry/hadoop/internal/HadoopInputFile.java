package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * One version of a file. HDFS finds the later blocks of an open file by its name, so reads count only once {@link
 * #close} has passed. Nothing is asked of the file system before the first read.
 */
final class HadoopInputFile implements InputFile {
    private final Volume volume;
    private final FileEntry entry;
    private final Path path;
    private final List<FSDataInputStream> streams = new ArrayList<>();
    private final Deque<FSDataInputStream> idle = new ArrayDeque<>();

    HadoopInputFile(Volume volume, Path path, FileEntry entry) {
        this.volume = volume;
        this.entry = entry;
        this.path = path;
    }

    @Override
    public long length() {
        return entry.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        Faults.transfer(volume.user, "read", entry.location(), () -> {
            try {
                FSDataInputStream stream = borrow();
                stream.readFully(position, target, offset, length);
                giveBack(stream);
            } catch (IOException e) {
                unchangedStatus();
                throw e;
            }
        });
    }

    private synchronized FSDataInputStream borrow() throws IOException {
        if (idle.isEmpty()) {
            // With the status, an object store pins the stream to that version. Without the hints it would read ahead.
            FSDataInputStream stream = FutureIO.awaitFuture(volume.system
                    .openFile(path)
                    .withFileStatus(unchangedStatus())
                    .opt("fs.option.openfile.read.policy", "random")
                    .opt("fs.s3a.experimental.input.fadvise", "random")
                    .build());
            streams.add(stream);
            idle.add(stream);
        }
        return volume.readsInParallel() ? idle.element() : idle.remove();
    }

    private synchronized void giveBack(FSDataInputStream stream) {
        if (!volume.readsInParallel()) {
            idle.add(stream);
        }
    }

    private FileStatus unchangedStatus() throws IOException {
        FileStatus status = volume.status(path);
        if (status == null || !entry.sameVersion(volume.entry(entry.location(), status))) {
            throw entry.changed();
        }
        return status;
    }

    @Override
    public synchronized void close() {
        if (!streams.isEmpty()) {
            for (FSDataInputStream stream : streams) {
                Faults.discard(volume.user, stream::close);
            }
            streams.clear();
            idle.clear();
            Faults.run(volume.user, "read", entry.location(), this::unchangedStatus);
        }
    }
}
