package dev.marquetry.internal.inbox;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.Feed;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/**
 * Where the writer's thread leaves deliveries for the engine's. Each waits for the other here and nowhere else. Once
 * it is closed, or a waiting thread is interrupted, every wait ends in a cancellation.
 */
public final class Inbox implements Feed, AutoCloseable {
    private final Schema schema;
    private final ArrayDeque<Delivery> waiting = new ArrayDeque<>();
    private boolean engineWaits;
    private boolean writerInside;
    private volatile boolean closed;

    public Inbox(Schema schema) {
        this.schema = schema;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public synchronized Delivery next() {
        engineWaits = true;
        notifyAll();
        await(() -> !waiting.isEmpty());
        engineWaits = false;
        notifyAll();
        return waiting.remove();
    }

    /** Stops both sides. Returns once the writer's thread no longer uses the job's tapes, and never will again. */
    @Override
    public synchronized void close() {
        stop();
        boolean interrupted = false;
        while (writerInside) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops both sides, and does not wait for them. */
    public synchronized void stop() {
        closed = true;
        waiting.clear();
        notifyAll();
    }

    /** Begins a stretch in which the writer's thread may use the job's tapes. */
    synchronized void enter() {
        checkOpen();
        writerInside = true;
    }

    synchronized void leave() {
        writerInside = false;
        if (closed) {
            notifyAll();
        }
    }

    void checkOpen() {
        if (closed || Thread.currentThread().isInterrupted()) {
            throw Failure.cancelled();
        }
    }

    /** Leaves a delivery, then waits until fewer than {@code mostWaiting} are left. */
    synchronized void put(Delivery delivery, long mostWaiting) {
        checkOpen();
        waiting.add(delivery);
        notifyAll();
        await(() -> waiting.size() < mostWaiting);
    }

    /** Waits until the engine has nothing to do, and so holds no memory that cannot spill. */
    synchronized void awaitIdle() {
        await(() -> engineWaits && waiting.isEmpty());
    }

    private void await(BooleanSupplier condition) {
        checkOpen();
        while (!condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            checkOpen();
        }
    }
}
