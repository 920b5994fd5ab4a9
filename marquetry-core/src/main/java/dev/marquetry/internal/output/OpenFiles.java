package dev.marquetry.internal.output;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.output.commit.Suspendable;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Keeps the descriptors of a folder's unfinished files under a limit. The file that was written to longest ago gives
 * its descriptor up, and reopens where it stopped, so reclaiming one never starts another file. Thread-safe.
 */
final class OpenFiles {
    /** Any process may open this many, so the limit, which can be slow to find out, is not needed before. */
    private static final int ALWAYS_ALLOWED = 16;

    private final IntSupplier defaultLimit;
    private final Set<Suspendable> idle = new LinkedHashSet<>();
    private int limit;
    private int busy;
    private long opened;
    private long forcedCloses;

    /** A limit of 0 is replaced by the default when it first matters. */
    OpenFiles(int limit, IntSupplier defaultLimit) {
        this.limit = limit;
        this.defaultLimit = defaultLimit;
    }

    <T extends Suspendable> T create(Supplier<T> creation) {
        takeDescriptor();
        T part;
        try {
            part = creation.get();
        } catch (RuntimeException e) {
            release();
            throw e;
        }
        rest(part);
        return part;
    }

    /** What the writer of a part from {@link #create} uses. {@code finished} is given its rows once it is sealed. */
    Destination.File asFile(Suspendable part, LongConsumer finished) {
        return new Destination.File() {
            @Override
            public long length() {
                return part.length();
            }

            @Override
            public void append(byte[] source, int offset, int length) {
                OpenFiles.this.append(part, source, offset, length);
            }

            @Override
            public void finish(long rows) {
                seal(part);
                finished.accept(rows);
            }
        };
    }

    private void append(Suspendable part, byte[] source, int offset, int length) {
        if (!wake(part)) {
            takeDescriptor();
        }
        try {
            part.append(source, offset, length);
        } finally {
            rest(part);
        }
    }

    private void seal(Suspendable part) {
        if (!wake(part)) {
            takeDescriptor();
        }
        try {
            part.seal();
        } finally {
            release();
        }
    }

    /** How many times a file was opened, the first or again. */
    synchronized long opened() {
        return opened;
    }

    synchronized long forcedCloses() {
        return forcedCloses;
    }

    private synchronized boolean wake(Suspendable part) {
        boolean open = idle.remove(part);
        busy += open ? 1 : 0;
        return open;
    }

    private synchronized void rest(Suspendable part) {
        idle.add(part);
        release();
    }

    private synchronized void release() {
        busy--;
        notifyAll();
    }

    private synchronized void takeDescriptor() {
        if (limit == 0 && busy + idle.size() >= ALWAYS_ALLOWED) {
            limit = Math.max(ALWAYS_ALLOWED, defaultLimit.getAsInt());
        }
        while (limit > 0 && busy + idle.size() >= limit) {
            if (idle.isEmpty()) {
                awaitRelease();
            } else {
                Suspendable eldest = idle.iterator().next();
                idle.remove(eldest);
                eldest.suspend();
                forcedCloses++;
            }
        }
        busy++;
        opened++;
    }

    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private void awaitRelease() {
        try {
            wait();
        } catch (InterruptedException e) {
            throw Failure.cancelled();
        }
    }
}
