package dev.marquetry.internal.tape;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.storage.ScratchFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Makes tapes, and spills the sealed ones when their budget needs room. The thread that needs the room does the
 * writing, to a file of its own, so spills run in parallel and hold back whoever outruns the disk. Thread-safe.
 */
public final class Tapes implements AutoCloseable {
    /** A file takes tapes up to this size, or a part of all that was spilled, so that merges free disk as they go. */
    private static final long FILE_BYTES = 256L << 20;

    private static final int FILES_AT_LARGE_SIZES = 16;
    private static final int BUFFER_BYTES = 128 * SpillFile.FRAME_BYTES;

    @SuppressWarnings("ThreadLocalUsage") // The buffers end with the job's own threads.
    private final ThreadLocal<byte[]> frameBuffers = ThreadLocal.withInitial(() -> new byte[BUFFER_BYTES]);

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<byte[]> copyBuffers = ThreadLocal.withInitial(() -> new byte[2 * BUFFER_BYTES]);

    private final Budget budget;
    private final Supplier<ScratchFile> scratch;
    private final Set<Tape> spillFirst = new LinkedHashSet<>();
    private final Set<Tape> spillLast = new LinkedHashSet<>();
    private final ArrayDeque<SpillFile> idleFiles = new ArrayDeque<>();
    private final List<SpillFile> files = new ArrayList<>();
    private int spilling;
    private long heldBytes;
    private long spilledBytes;

    public Tapes(Budget budget, Supplier<ScratchFile> scratch) {
        this.budget = budget;
        this.scratch = scratch;
        budget.spillWith(this::spillOne);
    }

    public Budget budget() {
        return budget;
    }

    public Tape create() {
        return new Tape(this, budget.open());
    }

    /** A file where these tapes spill, for the caller to close. */
    public ScratchFile createScratch() {
        return scratch.get();
    }

    /** The bytes that have been written to disk. */
    public synchronized long spilledBytes() {
        return spilledBytes;
    }

    /** Spills until sealed tapes hold at most this many bytes of memory. */
    public void spillDownTo(long bytes) {
        boolean more = true;
        while (more && heldBytes() > bytes) {
            more = spillOne();
        }
    }

    /** Removes every spill file. */
    @Override
    public synchronized void close() {
        budget.spillWith(() -> false);
        files.forEach(SpillFile::close);
    }

    synchronized void sealed(Tape tape, boolean last) {
        (last ? spillLast : spillFirst).add(tape);
        heldBytes += tape.length();
    }

    synchronized void forget(Tape tape) {
        if (spillFirst.remove(tape) || spillLast.remove(tape)) {
            heldBytes -= tape.length();
        }
    }

    byte[] readBuffer() {
        return frameBuffers.get();
    }

    byte[] copyBuffer() {
        return copyBuffers.get();
    }

    /** The bytes of the sealed tapes that are in memory. */
    public synchronized long heldBytes() {
        return heldBytes;
    }

    /** Returns false only if no tape holds memory that could come free. */
    private boolean spillOne() {
        Tape tape;
        SpillFile file;
        synchronized (this) {
            Iterator<Tape> oldest = (spillFirst.isEmpty() ? spillLast : spillFirst).iterator();
            if (!oldest.hasNext()) {
                return awaitOtherSpill();
            }
            file = idleFiles.isEmpty() ? newFile() : idleFiles.pop();
            tape = oldest.next();
            forget(tape);
            spilling++;
        }
        long before = file.length();
        try {
            tape.spill(file, frameBuffers.get());
            return true;
        } finally {
            finishSpill(file, file.length() - before);
        }
    }

    private SpillFile newFile() {
        files.removeIf(SpillFile::isClosed);
        SpillFile file = new SpillFile(scratch.get());
        files.add(file);
        return file;
    }

    private synchronized void finishSpill(SpillFile file, long written) {
        spilledBytes += written;
        if (file.length() < Math.max(FILE_BYTES, spilledBytes / FILES_AT_LARGE_SIZES)) {
            idleFiles.push(file);
        } else {
            file.release();
        }
        spilling--;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The budget asks again.
    private boolean awaitOtherSpill() {
        if (spilling == 0) {
            return false;
        }
        try {
            wait();
            return true;
        } catch (InterruptedException e) {
            throw Failure.cancelled();
        }
    }
}
