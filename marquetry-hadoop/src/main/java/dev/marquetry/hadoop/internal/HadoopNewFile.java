package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.storage.NewFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/** A file that is being written. Its faults name the destination, which is what the user knows. */
final class HadoopNewFile implements NewFile {
    private final Volume volume;
    private final Path path;
    private final String destination;
    private @Nullable FSDataOutputStream stream;
    private long length;

    HadoopNewFile(Volume volume, String staged, String destination) throws IOException {
        this.volume = volume;
        this.path = volume.path(staged);
        this.destination = destination;
        this.stream = volume.create(path, volume.path(destination));
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        Faults.transfer(volume.user, "write", destination, () -> {
            if (stream == null) {
                stream = volume.append(path);
            }
            stream.write(source, offset, count);
        });
        length += count;
    }

    /** Where a closed file cannot go on, the stream stays open. */
    @Override
    public void suspend() {
        if (Faults.as(volume.user, "write", destination, () -> volume.canAppend(path))) {
            finish();
        }
    }

    @Override
    public void finish() {
        FSDataOutputStream open = stream;
        stream = null;
        if (open != null) {
            Faults.run(volume.user, "write", destination, () -> volume.finish(open));
        }
    }

    @Override
    public void abort() {
        FSDataOutputStream open = stream;
        stream = null;
        if (open != null) {
            // Closing would have an object store upload the rest.
            Faults.discard(
                    volume.user, open.hasCapability(StreamCapabilities.ABORTABLE_STREAM) ? open::abort : open::close);
        }
    }
}
