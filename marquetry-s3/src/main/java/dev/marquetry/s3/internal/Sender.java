package dev.marquetry.s3.internal;

import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.ScratchFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The threads and the disk space that all of a job's uploads share. Thread-safe. */
final class Sender implements AutoCloseable {
    /** Keeps every thread busy. Past this many parts, whoever writes waits, which bounds the spool. */
    private static final int MOST_WAITING = Requests.WIDTH + Requests.WIDTH / 2;

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final ExecutorService pool = Executors.newFixedThreadPool(Requests.WIDTH, work -> {
        Thread thread = new Thread(work, "marquetry-upload-" + threads.size());
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    });
    private final Semaphore room = new Semaphore(MOST_WAITING);
    private final Map<Object, CompletableFuture<?>> underWay = new ConcurrentHashMap<>();
    private final Map<String, LocalCopy> copies = new ConcurrentHashMap<>();
    private volatile @Nullable Throwable failure;
    private volatile boolean keepsCopies = true;
    private @Nullable Path folder;
    private @Nullable Spool spool;

    static Path systemFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    synchronized void configure(@Nullable Path spoolFolder, boolean keepCopies) {
        folder = spoolFolder;
        keepsCopies = keepCopies;
    }

    boolean keepsCopies() {
        return keepsCopies;
    }

    /** Local copies, by the version of their staged file. */
    Map<String, LocalCopy> copies() {
        return copies;
    }

    synchronized Spool.Part newPart() {
        if (spool == null) {
            spool = new Spool(ScratchFile.create(folder == null ? systemFolder() : folder));
        }
        return spool.new Part();
    }

    /** Runs a step once another has succeeded. */
    <T, R> CompletableFuture<R> after(CompletableFuture<T> earlier, Function<T, R> step) {
        CompletableFuture<R> later = earlier.thenApplyAsync(step, pool);
        Object ticket = new Object();
        underWay.put(ticket, later);
        var unused = later.whenComplete((result, thrown) -> {
            if (thrown != null && !(thrown.getCause() instanceof CancellationException) && failure == null) {
                failure = thrown.getCause();
            }
            underWay.remove(ticket);
        });
        return later;
    }

    /** The same for a step that sends a part. It waits for room first. */
    <T, R> CompletableFuture<R> send(CompletableFuture<T> earlier, Function<T, R> step) {
        room.acquireUninterruptibly();
        CompletableFuture<R> sent = after(earlier, step);
        var unused = sent.whenComplete((result, thrown) -> room.release());
        return sent;
    }

    /** Throws the first fault of any upload, so that a job does not go on for long after it. */
    void checkHealthy() {
        Throwable first = failure;
        if (first != null) {
            throw unchecked(first);
        }
    }

    static void await(CompletableFuture<?> step) {
        try {
            step.join();
        } catch (CompletionException e) {
            throw unchecked(Objects.requireNonNull(e.getCause()));
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }

    /** Waits until every step has ended, well or not. */
    void drain() {
        for (CompletableFuture<?> step : underWay.values()) {
            step.handle((result, thrown) -> true).join();
        }
    }

    @Override
    public void close() {
        drain();
        pool.shutdown();
        threads.forEach(Overlap::join);
        synchronized (this) {
            if (spool != null) {
                spool.close();
            }
        }
    }
}
