package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.RangeStream;
import dev.marquetry.internal.storage.ScratchFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * The local file where bytes wait to be sent. A part must have 5 MiB, which thousands of open files could not each hold
 * in memory. Blocks are reused, so the file is as large as what waits at one time. Thread-safe.
 */
final class Spool implements AutoCloseable {
    private static final int BLOCK_BYTES = 64 << 10;

    private final ScratchFile file;
    private final BitSet used = new BitSet();

    Spool(ScratchFile file) {
        this.file = file;
    }

    private synchronized int take() {
        int block = used.nextClearBit(0);
        used.set(block);
        return block;
    }

    private synchronized void give(int block) {
        used.clear(block);
    }

    @Override
    public void close() {
        file.close();
    }

    /** The bytes of one request. One thread fills it, and then any may read it. */
    final class Part {
        private final CRC32C checksum = new CRC32C();
        private int[] blocks = new int[1];
        private long length;

        long length() {
            return length;
        }

        void append(byte[] source, int offset, int count) {
            checksum.update(source, offset, count);
            for (int done = 0; done < count; ) {
                int index = (int) (length / BLOCK_BYTES);
                if (length % BLOCK_BYTES == 0) {
                    blocks = index < blocks.length ? blocks : Arrays.copyOf(blocks, 2 * index);
                    blocks[index] = take();
                }
                int step = step(length, count - done);
                file.write(place(length), source, offset + done, step);
                length += step;
                done += step;
            }
        }

        void read(long position, byte[] target, int offset, int count) {
            for (int done = 0; done < count; ) {
                int step = step(position + done, count - done);
                file.read(place(position + done), target, offset + done, step);
                done += step;
            }
        }

        private int step(long position, int wanted) {
            return Math.min(wanted, BLOCK_BYTES - (int) (position % BLOCK_BYTES));
        }

        private long place(long position) {
            return (long) blocks[(int) (position / BLOCK_BYTES)] * BLOCK_BYTES + position % BLOCK_BYTES;
        }

        /** The MD5 is of bytes that match what was appended, and the server checks it, so no damage gets through. */
        Body body() {
            CRC32C again = new CRC32C();
            String md5;
            try {
                md5 = Md5Utils.md5AsBase64(new CheckedInputStream(stream(), again));
            } catch (IOException e) {
                throw new AssertionError("the reader throws only failures", e);
            }
            if (again.getValue() != checksum.getValue()) {
                throw Failure.storage(
                        "data that waited to be uploaded came back damaged from the disk. Check the disk, or choose"
                                + " another --temp-dir",
                        null);
            }
            int buffer = (int) Math.max(1, Math.min(length, BLOCK_BYTES));
            return new Body(
                    RequestBody.fromContentProvider(
                            () -> new BufferedInputStream(stream(), buffer), length, "application/octet-stream"),
                    md5);
        }

        void release() {
            for (int i = 0; (long) i * BLOCK_BYTES < length; i++) {
                give(blocks[i]);
            }
            length = 0;
        }

        private InputStream stream() {
            return new RangeStream(this::read, 0, length);
        }
    }
}
