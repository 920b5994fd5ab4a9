package dev.marquetry;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.scan.BatchQueue;
import dev.marquetry.internal.scan.Decoded;
import dev.marquetry.internal.work.Background;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Dataset} in order. One thread at a time may read, and any may close.
 *
 * <pre>{@code
 * try (BatchReader reader = dataset.reader()) {
 *     for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
 *         ...
 *     }
 * }
 * }</pre>
 */
public final class BatchReader implements AutoCloseable {
    private final Schema schema;
    private final BatchQueue queue;
    private final Background scan;
    private volatile @Nullable Decoded current;

    BatchReader(Schema schema, BatchQueue queue, Background scan) {
        this.schema = schema;
        this.queue = queue;
        this.scan = scan;
    }

    /** The schema of every batch. */
    public Schema schema() {
        return schema;
    }

    /**
     * The next rows, at least one, or null after the last. A batch's arrays are valid until the next call, which hands
     * them back to be used again.
     *
     * @throws CancelledException if the reader is closed, or the caller is interrupted, which closes it
     * @throws MarquetryException if the scan has failed
     */
    public @Nullable Batch next() {
        Decoded batch = MarquetryException.translating(this::take).orElse(null);
        current = batch;
        return batch == null ? null : new Batch(schema, batch.rows(), batch.fields());
    }

    /**
     * Stops the scan, and returns when its threads have ended and its files are closed. From the job's {@link
     * ProgressListener} it only stops the scan.
     */
    @Override
    public void close() {
        queue.close();
        scan.stop();
        current = null;
    }

    private Optional<Decoded> take() {
        scan.refuseListener("next");
        Decoded last = current;
        current = null;
        if (last != null) {
            last.close();
        }
        try {
            if (!Thread.currentThread().isInterrupted()) {
                return Optional.ofNullable(queue.take());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
        throw Failure.cancelled();
    }
}
