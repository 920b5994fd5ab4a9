package dev.marquetry.internal.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds threads for one job: its own, or an executor's. An executor may be small, busy, shut down or direct, so the job
 * never waits for a task that has not begun, and such a task does nothing if it begins after the job has ended.
 */
final class Crew {
    /** How long the executor has to begin the job before the job takes one thread of its own. */
    private static final long PATIENCE_MILLIS = 100;

    private final @Nullable Executor executor;
    private final List<Thread> own = new ArrayList<>();
    private @Nullable Runnable unclaimed;
    private boolean ended;
    private int running;

    Crew(@Nullable Executor executor) {
        this.executor = executor;
    }

    boolean borrows() {
        return executor != null;
    }

    /**
     * Runs a job on another thread, and returns when it and all its helpers have. An interrupt of the caller calls
     * {@code cancel}, and is set again on return.
     */
    void lead(Runnable job, Runnable cancel) {
        synchronized (this) {
            unclaimed = job;
        }
        boolean interrupted = false;
        try {
            if (executor != null && offer(executor, this::claim)) {
                awaitClaim();
            }
        } catch (InterruptedException e) {
            interrupted = true;
            cancel.run();
        }
        synchronized (this) {
            if (unclaimed != null) {
                start(this::claim, 0);
            }
        }
        while (true) {
            try {
                awaitEnd();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
                cancel.run();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Asks for a thread to run a helper, and returns false if there will be none. */
    boolean help(Runnable helper, int number) {
        Runnable task = () -> {
            if (enter()) {
                runAndLeave(helper);
            }
        };
        if (executor != null) {
            return offer(executor, task);
        }
        start(task, number);
        return true;
    }

    /** An executor that runs a task within the call that submits it counts as refusing. */
    private static boolean offer(Executor executor, Runnable task) {
        AtomicReference<@Nullable Thread> submitter = new AtomicReference<>(Thread.currentThread());
        try {
            executor.execute(() -> {
                if (!submitter.compareAndSet(Thread.currentThread(), null)) {
                    task.run();
                }
            });
        } catch (RuntimeException refused) {
            return false;
        }
        return submitter.getAndSet(null) != null;
    }

    private synchronized void start(Runnable task, int number) {
        Thread thread = new Thread(task, "marquetry-" + number);
        thread.start();
        own.add(thread);
    }

    private void claim() {
        Runnable job;
        synchronized (this) {
            job = unclaimed;
            if (job == null) {
                return;
            }
            unclaimed = null;
            running++;
            notifyAll();
        }
        runAndLeave(job);
    }

    private synchronized boolean enter() {
        running += ended ? 0 : 1;
        return !ended;
    }

    private void runAndLeave(Runnable task) {
        try {
            task.run();
        } finally {
            synchronized (this) {
                running--;
                notifyAll();
            }
        }
    }

    private synchronized void awaitClaim() throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
        while (unclaimed != null && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private void awaitEnd() throws InterruptedException {
        synchronized (this) {
            while (unclaimed != null || running > 0) {
                wait();
            }
            ended = true;
        }
        for (Thread thread : own) {
            thread.join();
        }
    }
}
