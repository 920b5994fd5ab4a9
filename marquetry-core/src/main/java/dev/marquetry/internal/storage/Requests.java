package dev.marquetry.internal.storage;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A job's reads that run ahead of its workers. Each has a thread of its own while it is under way, which costs little
 * beside a round trip and leaves no pool to keep. They start in the order of their submission. Thread-safe.
 */
public final class Requests implements AutoCloseable {
    private final Set<Request> queued = new LinkedHashSet<>();
    private final Set<Request> running = new LinkedHashSet<>();

    /** Starts a call once fewer than {@code concurrency} are under way. */
    public synchronized Request submit(int concurrency, Runnable call) {
        Request request = new Request(concurrency, call);
        queued.add(request);
        startQueued();
        return request;
    }

    private void startQueued() {
        for (Iterator<Request> waiting = queued.iterator(); waiting.hasNext(); ) {
            Request next = waiting.next();
            if (running.size() >= next.concurrency) {
                return;
            }
            waiting.remove();
            start(next);
        }
    }

    private void start(Request request) {
        Thread thread = new Thread(request::run, "marquetry-request");
        thread.start();
        request.thread = thread;
        running.add(request);
    }

    /** Drops the requests that have not started, and waits for the others. */
    @Override
    public void close() {
        List<Request> left;
        synchronized (this) {
            queued.clear();
            left = new ArrayList<>(running);
        }
        for (Request request : left) {
            request.cancel();
        }
    }

    /** One call. */
    public final class Request {
        private final int concurrency;
        private final Runnable call;
        private volatile @Nullable Thread thread;
        private @Nullable Throwable thrown;

        private Request(int concurrency, Runnable call) {
            this.concurrency = concurrency;
            this.call = call;
        }

        private void run() {
            try {
                call.run();
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            synchronized (Requests.this) {
                running.remove(this);
                startQueued();
            }
        }

        /** Returns once the call has, or throws what it threw. A call that is waited for passes the queue. */
        public void await() {
            if (thread == null) {
                synchronized (Requests.this) {
                    if (thread == null) {
                        queued.remove(this);
                        start(this);
                    }
                }
            }
            join();
            if (thrown instanceof Error error) {
                throw error;
            }
            if (thrown instanceof RuntimeException exception) {
                throw exception;
            }
        }

        /** Returns once the call is not running and will not start, so that its buffer may be reused. */
        public void cancel() {
            synchronized (Requests.this) {
                queued.remove(this);
            }
            join();
        }

        private void join() {
            Thread started = thread;
            if (started != null) {
                Overlap.join(started);
            }
        }
    }
}
