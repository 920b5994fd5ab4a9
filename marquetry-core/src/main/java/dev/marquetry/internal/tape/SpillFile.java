package dev.marquetry.internal.tape;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.storage.ScratchFile;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;

/**
 * A scratch file that tapes are appended to, by one thread at a time, in small frames that each end with a CRC-32C, so
 * that a read of any range is checked without fetching much more. It closes when its writer and all its tapes let go.
 */
final class SpillFile {
    static final int FRAME_BYTES = 1024;
    private static final int PAYLOAD_BYTES = FRAME_BYTES - Integer.BYTES;

    private final ScratchFile file;
    private final AtomicInteger users = new AtomicInteger(1);
    private long length;

    /** The bytes of a tape. */
    interface Content {
        void copy(long position, byte[] target, int offset, int count);
    }

    SpillFile(ScratchFile file) {
        this.file = file;
    }

    long length() {
        return length;
    }

    /** Writes a tape through a buffer of whole frames, and returns where it starts. */
    long append(long size, Content content, byte[] buffer) {
        long start = length;
        CRC32C checksum = new CRC32C();
        for (long position = 0; position < size; ) {
            int filled = 0;
            for (; filled < buffer.length && position < size; filled += FRAME_BYTES, position += PAYLOAD_BYTES) {
                content.copy(position, buffer, filled, (int) Math.min(PAYLOAD_BYTES, size - position));
                Bytes.putInt(buffer, filled + PAYLOAD_BYTES, checksumOf(buffer, filled, length + filled, checksum));
            }
            file.write(length, buffer, 0, filled);
            length += filled;
        }
        users.incrementAndGet();
        return start;
    }

    /** Reads a range of the tape that starts at {@code start}. */
    void read(long start, long position, byte[] target, int offset, int count, byte[] buffer) {
        CRC32C checksum = new CRC32C();
        for (int done = 0; done < count; ) {
            long first = start + (position + done) / PAYLOAD_BYTES * FRAME_BYTES;
            int within = (int) ((position + done) % PAYLOAD_BYTES);
            long frames = ((long) within + count - done + PAYLOAD_BYTES - 1) / PAYLOAD_BYTES;
            int size = (int) Math.min(buffer.length, frames * FRAME_BYTES);
            file.read(first, buffer, 0, size);
            for (int frame = 0; frame < size; frame += FRAME_BYTES, within = 0) {
                if (checksumOf(buffer, frame, first + frame, checksum) != Bytes.getInt(buffer, frame + PAYLOAD_BYTES)) {
                    throw Failure.storage(
                            "a spill file came back damaged from the disk. Check the disk, or choose another --temp-dir",
                            null);
                }
                int step = Math.min(PAYLOAD_BYTES - within, count - done);
                System.arraycopy(buffer, frame + within, target, offset + done, step);
                done += step;
            }
        }
    }

    void release() {
        if (users.decrementAndGet() == 0) {
            file.close();
        }
    }

    boolean isClosed() {
        return users.get() == 0;
    }

    /** Closes the file whoever still uses it. */
    void close() {
        file.close();
    }

    /** The frame's number is mixed in, so that a frame in the wrong place fails too. */
    private static int checksumOf(byte[] buffer, int frame, long filePosition, CRC32C checksum) {
        checksum.reset();
        checksum.update(buffer, frame, PAYLOAD_BYTES);
        return (int) checksum.getValue() ^ (int) (filePosition / FRAME_BYTES);
    }
}
