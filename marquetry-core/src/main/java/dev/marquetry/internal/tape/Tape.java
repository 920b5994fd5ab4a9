package dev.marquetry.internal.tape;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.storage.OutputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread appends and seals, and any thread then reads by position. Once sealed, a tape may be spilled
 * whole at any moment, which its readers do not notice. A spilled tape takes the same few bytes of heap at any length.
 */
public final class Tape implements OutputFile, AutoCloseable {
    private static final int SLAB_BITS = 16;
    private static final int SLAB_BYTES = 1 << SLAB_BITS;

    private final Tapes owner;
    private long length;
    private @Nullable Held held;
    private volatile @Nullable SpillFile file;
    private long filePosition;

    Tape(Tapes owner, Arena arena) {
        this.owner = owner;
        this.held = new Held(arena, new ArrayList<>());
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void append(byte[] source, int offset, int count) {
        Held memory = Objects.requireNonNull(held);
        for (int done = 0; done < count; ) {
            int within = (int) length & (SLAB_BYTES - 1);
            if (within == 0) {
                memory.slabs.add(memory.arena.bytes(SLAB_BYTES - Arena.PADDING));
            }
            int step = Math.min(count - done, SLAB_BYTES - within);
            System.arraycopy(source, offset + done, memory.slabs.get(memory.slabs.size() - 1), within, step);
            done += step;
            length += step;
        }
    }

    public void append(ByteSink source) {
        append(source.array(), 0, source.size());
    }

    /** Ends the writing. Tapes that are read often or soon are spilled only when no others are left. */
    public void seal(boolean spillLast) {
        Held memory = Objects.requireNonNull(held);
        int tail = (int) length & (SLAB_BYTES - 1);
        if (tail > 0 && tail < SLAB_BYTES / 4) {
            byte[] fitted = memory.arena.bytes(tail);
            byte[] slab = memory.slabs.set(memory.slabs.size() - 1, fitted);
            System.arraycopy(slab, 0, fitted, 0, tail);
            memory.arena.release(slab);
        }
        owner.sealed(this, spillLast);
    }

    public void read(long position, byte[] target, int offset, int count) {
        if (file == null) {
            synchronized (this) {
                if (held != null) {
                    copyFromSlabs(held.slabs, position, target, offset, count);
                    return;
                }
            }
        }
        Objects.requireNonNull(file).read(filePosition, position, target, offset, count, owner.readBuffer());
    }

    /** Appends a range to a file. */
    public void copyTo(OutputFile target, long position, long count) {
        byte[] buffer = owner.copyBuffer();
        for (long done = 0; done < count; done += buffer.length) {
            int step = (int) Math.min(buffer.length, count - done);
            read(position + done, buffer, 0, step);
            target.append(buffer, 0, step);
        }
    }

    /** Frees the tape's memory or disk. No one may be reading it. */
    @Override
    public synchronized void close() {
        owner.forget(this);
        if (held != null) {
            held.arena.close();
            held = null;
        }
        SpillFile spilled = file;
        file = null;
        if (spilled != null) {
            spilled.release();
        }
    }

    /** Moves the bytes to the end of a file, and gives their memory back. */
    synchronized void spill(SpillFile target, byte[] buffer) {
        if (held != null) {
            List<byte[]> slabs = held.slabs;
            filePosition = target.append(
                    length,
                    (position, into, offset, count) -> copyFromSlabs(slabs, position, into, offset, count),
                    buffer);
            file = target;
            held.arena.close();
            held = null;
        }
    }

    private static void copyFromSlabs(List<byte[]> slabs, long position, byte[] target, int offset, int count) {
        for (int done = 0; done < count; ) {
            int within = (int) (position + done) & (SLAB_BYTES - 1);
            int step = Math.min(count - done, SLAB_BYTES - within);
            System.arraycopy(slabs.get((int) ((position + done) >>> SLAB_BITS)), within, target, offset + done, step);
            done += step;
        }
    }

    private record Held(Arena arena, List<byte[]> slabs) {}
}
