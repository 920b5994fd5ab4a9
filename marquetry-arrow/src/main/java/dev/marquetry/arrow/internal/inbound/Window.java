package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.internal.memory.Arena;
import org.jspecify.annotations.Nullable;

/**
 * Copies the values that views point at. A buffer may be on disk, so it reads ahead while the views run forwards, and
 * takes no more than the value when they jump.
 */
final class Window {
    private static final int BYTES = 64 << 10;

    private final byte[] bytes;
    private @Nullable Region region;
    private long start;
    private int length;

    Window(Arena arena) {
        this.bytes = arena.bytes(BYTES);
    }

    @SuppressWarnings("ReferenceEquality") // Each buffer is one object.
    void copy(Region source, long position, byte[] target, int offset, int count) {
        if (count > BYTES) {
            source.read(position, target, offset, count);
            return;
        }
        boolean ahead = source == region && position >= start;
        if (!ahead || position + count > start + length) {
            int wanted = ahead && position <= start + 2L * length ? Math.min(BYTES, 4 * length) : 0;
            length = (int) Math.min(Math.max(count, wanted), source.length() - position);
            region = source;
            start = position;
            source.read(position, bytes, 0, length);
        }
        System.arraycopy(bytes, (int) (position - start), target, offset, count);
    }
}
