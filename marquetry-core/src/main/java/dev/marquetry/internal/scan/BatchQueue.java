package dev.marquetry.internal.scan;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the batches that a scan has decoded ahead, and gives them to one reader in the order of their rows. Stripes are
 * begun in order and the reader's own is never held up by a later one, so there is no deadlock.
 */
public final class BatchQueue implements Receiver {
    private final Map<Integer, ArrayDeque<Decoded>> waiting = new HashMap<>();
    private final BitSet finished = new BitSet();

    /** The stripe that the reader is at. */
    private int head;

    private int lanes;
    private int mostWaiting;
    private boolean halted;
    private boolean closed;
    private boolean ended;
    private @Nullable Throwable failure;

    /** Waits for the next batch, which the caller closes; null after the last. Throws what made the scan fail. */
    public synchronized @Nullable Decoded take() throws InterruptedException {
        while (true) {
            if (closed) {
                throw Failure.cancelled();
            }
            Decoded batch = batchesOf(head).pollFirst();
            if (batch != null) {
                notifyAll();
                return batch;
            } else if (finished.get(head)) {
                waiting.remove(head++);
                notifyAll();
            } else if (failure != null) {
                throw Workers.rethrown(failure);
            } else if (ended) {
                return null;
            } else {
                wait();
            }
        }
    }

    /** Says that the scan is over, and why if it failed. */
    public synchronized void end(@Nullable Throwable cause) {
        ended = true;
        failure = cause;
        notifyAll();
    }

    /** Drops all batches, and cancels whoever waits or comes. */
    public synchronized void close() {
        closed = true;
        waiting.clear();
        notifyAll();
    }

    @Override
    public synchronized void begin(int newLanes, int waitingBatches) {
        lanes = newLanes;
        mostWaiting = waitingBatches;
        halted = false;
    }

    /** One stripe more than there are lanes may begin, so that no lane idles while the reader finishes a stripe. */
    @Override
    public synchronized void awaitRoom(int stripe) {
        try {
            while (!closed
                    && !halted
                    && (stripe > head + lanes || batchesOf(stripe).size() >= mostWaiting)) {
                wait();
            }
        } catch (InterruptedException e) {
            throw Failure.cancelled();
        }
        if (closed) {
            throw Failure.cancelled();
        }
    }

    @Override
    public synchronized void accept(int stripe, Decoded batch) {
        if (!closed) {
            batchesOf(stripe).addLast(batch);
            notifyAll();
        }
    }

    @Override
    public synchronized void finish(int stripe) {
        finished.set(stripe);
        notifyAll();
    }

    @Override
    public synchronized void halt() {
        halted = true;
        notifyAll();
    }

    @Override
    public synchronized long takeBack(int stripe) {
        long rows = 0;
        for (Decoded batch : Objects.requireNonNullElse(waiting.remove(stripe), List.<Decoded>of())) {
            rows += batch.rows();
            batch.close();
            finished.clear(stripe);
        }
        return rows;
    }

    private ArrayDeque<Decoded> batchesOf(int stripe) {
        return waiting.computeIfAbsent(stripe, key -> new ArrayDeque<>());
    }
}
