package dev.marquetry.internal.work;

import dev.marquetry.internal.failure.Failure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one job. Work is parallel loops, which nest: a free thread takes an item of the outermost loop that
 * has one, so threads keep to their own block or row group, and share its columns only when nothing larger is left.
 * The threads are never interrupted, since that would close the files they share; they poll {@link #checkStopped}.
 */
public final class Workers {
    private final int threads;
    private final Crew crew;

    /** The numbers of the helpers that work, or that wait for a thread of the executor. */
    private final BitSet helpers = new BitSet();

    private final List<Loop> open = new ArrayList<>();
    private final ThreadLocal<Integer> depth = ThreadLocal.withInitial(() -> 0);
    private int limit;
    private boolean finished;
    private volatile @Nullable Throwable stopCause;

    private Workers(int threads, @Nullable Executor executor) {
        this.crew = new Crew(executor);
        this.threads = threads;
        this.limit = threads;
    }

    /** A job that is given its workers. */
    public interface Job<T> {
        T run(Workers workers);
    }

    /**
     * Runs a job on at most {@code threads} threads, none of which outlives the call. An interrupt of the caller stops
     * the job; the call still returns only after the job has cleaned up, with the interrupt status set.
     */
    public static <T> T run(int threads, Job<T> job) {
        return run(threads, null, job);
    }

    /** The same, on such threads as an executor has free. It needs none of them to finish. */
    public static <T> T run(int threads, @Nullable Executor executor, Job<T> job) {
        if (Thread.currentThread().isInterrupted()) {
            throw Failure.cancelled();
        }
        Workers workers = new Workers(threads, executor);
        AtomicReference<Supplier<T>> outcome = new AtomicReference<>();
        Runnable first = () -> {
            try {
                T result = job.run(workers);
                outcome.set(() -> result);
            } catch (Throwable e) {
                outcome.set(() -> {
                    throw rethrown(e);
                });
            } finally {
                workers.depth.remove();
                workers.finish();
            }
        };
        workers.crew.lead(first, () -> workers.stop(Failure.cancelled()));
        return Objects.requireNonNull(outcome.get()).get();
    }

    /** Throws anything as it is: a callback in another language of the JVM may throw a checked exception. */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException rethrown(Throwable thrown) throws E {
        throw (E) thrown;
    }

    /** The most threads that the user allows. */
    public int threads() {
        return threads;
    }

    /** Lets only as many threads work as the memory admits. Call it between loops. */
    public synchronized void limit(long admitted) {
        limit = (int) Math.max(1, Math.min(threads, admitted));
    }

    /** Whether the calling task has the budget to itself, so that waiting cannot mend a lack of memory. */
    public synchronized boolean isAlone() {
        return limit == 1;
    }

    /** Throws if the job was cancelled or has failed elsewhere. Long tasks call it often. */
    public void checkStopped() {
        if (stopCause != null) {
            throw Failure.cancelled();
        }
    }

    /**
     * Calls {@code body} with each number below {@code count}, starting them in order, and returns when all have. If
     * one throws, no more are started and that is thrown here; unless it only lacked memory, the whole job stops.
     */
    public void forEach(int count, IntConsumer body) {
        Loop loop = new Loop(count, body, depth.get() + 1);
        synchronized (this) {
            open.add(loop);
            notifyAll();
        }
        recruit(count - 1);
        work(loop, 0);
        if (loop.failure != null) {
            throw rethrown(Objects.requireNonNullElse(stopCause, loop.failure));
        }
    }

    /**
     * Like {@link #forEach}, as an outermost loop whose items can be repeated. Estimates of memory can be wrong, so an
     * item that runs out is run again alone, and the rest go on with fewer threads.
     */
    public void forEachWithinBudget(int count, IntConsumer body) {
        ConcurrentSkipListSet<Integer> starved = new ConcurrentSkipListSet<>();
        int next = 0;
        while (next < count) {
            int first = next;
            boolean[] started = new boolean[count - first];
            try {
                forEach(count - first, index -> {
                    started[index] = true;
                    try {
                        body.accept(first + index);
                    } catch (Failure failure) {
                        starved.add(first + index);
                        throw failure;
                    }
                });
                return;
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY || isAlone()) {
                    throw failure;
                }
            }
            int before = goAlone();
            for (Integer item = starved.pollFirst(); item != null; item = starved.pollFirst()) {
                body.accept(item);
            }
            limit(before * 3L / 4);
            while (next < count && started[next - first]) {
                next++;
            }
        }
    }

    /**
     * Runs a task with blocks of some rows, and again with a quarter as many while it lacks memory with the budget to
     * itself. Even a task that starts with one row gets a second attempt.
     */
    public <T extends @Nullable Object> T shrinking(int rows, IntFunction<T> task) {
        for (int blockRows = rows; ; blockRows /= 4) {
            try {
                return task.apply(Math.max(1, blockRows));
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY || !isAlone() || blockRows == 0) {
                    throw failure;
                }
            }
        }
    }

    private synchronized int goAlone() {
        int before = limit;
        limit = 1;
        return before;
    }

    /** Outside the lock, since an executor runs foreign code. */
    private void recruit(int wanted) {
        for (int i = 0; i < wanted; i++) {
            int number;
            synchronized (this) {
                number = helpers.nextClearBit(1);
                if (number >= limit) {
                    return;
                }
                helpers.set(number);
            }
            if (!crew.help(() -> help(number), number)) {
                synchronized (this) {
                    helpers.clear(number);
                }
                return;
            }
        }
    }

    private void help(int number) {
        work(null, number);
        depth.remove();
    }

    /** Runs items until {@code own} is done. A helper stays until the job is, but returns a borrowed thread when idle. */
    private void work(@Nullable Loop own, int number) {
        Loop loop = null;
        Throwable thrown = null;
        while (true) {
            int item;
            synchronized (this) {
                if (loop != null) {
                    complete(loop, thrown);
                }
                while ((loop = choose(own, number)) == null) {
                    if (own == null ? finished || crew.borrows() : own.running == 0) {
                        open.remove(own);
                        helpers.clear(number);
                        return;
                    }
                    pause();
                }
                item = loop.next++;
                loop.running++;
            }
            thrown = runItem(loop, item);
        }
    }

    /** A thread that waits for its own loop takes only deeper work, which is short and ends before that loop does. */
    private @Nullable Loop choose(@Nullable Loop own, int number) {
        if (own != null && (own.hasItems() || own.running == 0)) {
            return own.hasItems() ? own : null;
        }
        Loop best = null;
        for (int i = 0; number < limit && i < open.size(); i++) {
            Loop loop = open.get(i);
            if (loop.hasItems()
                    && (own == null || loop.depth > own.depth)
                    && (best == null || loop.depth < best.depth)) {
                best = loop;
            }
        }
        return best;
    }

    private @Nullable Throwable runItem(Loop loop, int item) {
        int outer = depth.get();
        depth.set(loop.depth);
        try {
            checkStopped();
            loop.body.accept(item);
            return null;
        } catch (Throwable e) {
            return e;
        } finally {
            depth.set(outer);
        }
    }

    private void complete(Loop loop, @Nullable Throwable thrown) {
        if (thrown != null) {
            loop.failure = Objects.requireNonNullElse(loop.failure, thrown);
            if (!(thrown instanceof Failure failure && failure.kind() == Failure.Kind.MEMORY)) {
                stop(thrown);
            }
        }
        if (--loop.running == 0 && !loop.hasItems()) {
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    private void pause() {
        try {
            wait();
        } catch (InterruptedException e) {
            stop(Failure.cancelled());
        }
    }

    private synchronized void stop(Throwable cause) {
        if (stopCause == null) {
            stopCause = cause;
        }
    }

    private synchronized void finish() {
        finished = true;
        notifyAll();
    }

    /** Guarded by the workers' lock. */
    private static final class Loop {
        final int count;
        final IntConsumer body;
        final int depth;
        int next;
        int running;

        @Nullable
        Throwable failure;

        Loop(int count, IntConsumer body, int depth) {
            this.count = count;
            this.body = body;
            this.depth = depth;
        }

        boolean hasItems() {
            return next < count && failure == null;
        }
    }
}
