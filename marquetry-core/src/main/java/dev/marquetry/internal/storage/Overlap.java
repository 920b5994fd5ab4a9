package dev.marquetry.internal.storage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes one call for each of many items, several at a time where a storage answers slowly. Unlike a job's workers it
 * cannot be cancelled, so it serves a commit and the clearing up after a failure. When a call fails no more are begun,
 * and the failure is thrown once those under way have ended.
 *
 * @param width the most calls at a time; at 1 they are made in order, on the caller's thread
 */
public record Overlap(int width) {
    /** As wide as suits the storage of a location. */
    public static Overlap at(Storage storage, String location) {
        return new Overlap(storage.concurrency(location));
    }

    public <T> void forEach(List<T> items, Consumer<T> call) {
        run(items.size(), i -> call.accept(items.get(i)));
    }

    /** The results, in the order of their items. */
    public <T, R extends @Nullable Object> List<R> map(List<T> items, Function<T, R> call) {
        List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
        run(items.size(), i -> results.set(i, call.apply(items.get(i))));
        return results;
    }

    private void run(int count, IntConsumer call) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Runnable work = () -> {
            try {
                for (int i = next.getAndIncrement(); i < count && thrown.get() == null; i = next.getAndIncrement()) {
                    call.accept(i);
                }
            } catch (RuntimeException | Error e) {
                thrown.compareAndSet(null, e);
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(width, count); i++) {
            Thread helper = new Thread(work, "marquetry-request-" + i);
            helper.start();
            helpers.add(helper);
        }
        work.run();
        helpers.forEach(Overlap::join);
        if (thrown.get() instanceof Error error) {
            throw error;
        }
        if (thrown.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Waits for a thread to end, and puts off an interrupt until it has. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
