package dev.marquetry.internal.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Positional reads and writes of heap arrays. The JDK copies each call through a direct buffer of the call's size and
 * keeps that buffer for the thread, so the size of a step bounds what each thread holds outside the heap.
 */
final class Transfers {
    static final int STEP_BYTES = 256 << 10;

    private Transfers() {}

    /** Returns false if the file ends first. */
    static boolean read(FileChannel channel, long position, byte[] target, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = channel.read(step(target, offset + done, length - done), position + done);
            if (count < 0) {
                return false;
            }
            done += count;
        }
        return true;
    }

    static void write(FileChannel channel, long position, byte[] source, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += channel.write(step(source, offset + done, length - done), position + done);
        }
    }

    /** Closes a channel whose contents no longer matter. */
    static void discard(FileChannel channel) {
        try {
            channel.close();
        } catch (IOException ignored) {
            // The descriptor is freed whatever close reports, and the report is of writes that nobody will read.
        }
    }

    private static ByteBuffer step(byte[] array, int offset, int remaining) {
        return ByteBuffer.wrap(array, offset, Math.min(remaining, STEP_BYTES));
    }
}
