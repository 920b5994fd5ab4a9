package dev.marquetry.spark;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.work.Workers;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Turns a sender, which pushes its messages, into the iterator that Spark pulls. At most a few wait in between. */
final class Outbox implements Iterator<Tuple2<Integer, byte[]>>, AutoCloseable {
    private static final int WAITING = 4;
    private static final Tuple2<Integer, byte[]> END = new Tuple2<>(-1, new byte[0]);

    private final BlockingQueue<Tuple2<Integer, byte[]>> queue = new ArrayBlockingQueue<>(WAITING);
    private final Thread thread;
    private volatile @Nullable Throwable failure;
    private volatile boolean closed;
    private @Nullable Tuple2<Integer, byte[]> next;

    Outbox(Consumer<ObjIntConsumer<byte[]>> sender) {
        thread = new Thread(
                () -> {
                    try {
                        sender.accept((message, receiver) -> put(new Tuple2<>(receiver, message)));
                    } catch (Throwable e) {
                        failure = e;
                    }
                    offer(END);
                },
                "marquetry-sender");
        thread.start();
    }

    @Override
    public boolean hasNext() {
        if (next == null) {
            try {
                next = queue.take();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failure.cancelled();
            }
        }
        Throwable thrown = failure;
        if (thrown != null) {
            throw Workers.rethrown(thrown);
        }
        return next._1() >= 0;
    }

    @Override
    public Tuple2<Integer, byte[]> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Tuple2<Integer, byte[]> message = Objects.requireNonNull(next);
        next = null;
        return message;
    }

    /** Stops the sender, and returns once it has let go of its memory and files. */
    @Override
    public void close() {
        closed = true;
        queue.clear();
        thread.interrupt();
        Overlap.join(thread);
    }

    private void put(Tuple2<Integer, byte[]> message) {
        if (!offer(message)) {
            throw Failure.cancelled();
        }
    }

    /**
     * Returns false if no one listens any more. Closing empties the queue, so this never waits for good. Nothing else
     * ends the wait, since a stray interrupt would drop the message.
     */
    private boolean offer(Tuple2<Integer, byte[]> message) {
        boolean interrupted = false;
        while (!closed) {
            try {
                queue.put(message);
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !closed;
    }
}
