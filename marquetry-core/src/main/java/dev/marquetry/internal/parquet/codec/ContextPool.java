package dev.marquetry.internal.parquet.codec;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Idle native contexts, at most one for each thread that has used them at the same time. Thread-safe. */
final class ContextPool<T> {
    private final ArrayDeque<T> idle = new ArrayDeque<>();
    private final Consumer<T> free;
    private boolean closed;

    ContextPool(Consumer<T> free) {
        this.free = free;
    }

    synchronized @Nullable T poll() {
        return idle.pollLast();
    }

    /** Keeps a context for the next page, or frees it if its task has outlived the job. */
    synchronized void give(T context) {
        if (closed) {
            free.accept(context);
        } else {
            idle.addLast(context);
        }
    }

    synchronized void close() {
        closed = true;
        idle.forEach(free);
        idle.clear();
    }
}
