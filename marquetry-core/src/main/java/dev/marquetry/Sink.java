package dev.marquetry;

import dev.marquetry.internal.batch.Shredder;
import dev.marquetry.internal.inbox.BatchRows;
import dev.marquetry.internal.job.SinkJob;
import java.util.Arrays;
import java.util.List;

/**
 * An output that takes batches, and publishes them at {@link #commit}: sorted or partitioned if its {@link Job} says
 * so, and else in the order they came. Closing it without a commit leaves the output as it was.
 *
 * <pre>{@code
 * try (Sink sink = Marquetry.write().sortBy(SortKey.ascending("id")).openSink(schema, Path.of("ids.parquet"))) {
 *     sink.write(Batch.of(schema, LongColumn.of(3, 1, 2)));
 *     sink.commit();
 * }
 * }</pre>
 *
 * <p>Rows are ordered and encoded in the background. A failure there is thrown by the next {@code write} or {@code
 * commit}. Several threads may write, and take turns. To cancel, interrupt one that does, or close the sink.
 */
public final class Sink implements AutoCloseable {
    private final Schema schema;
    private final Shredder shredder;
    private final SinkJob job;
    private final PhaseMeter meter;

    Sink(Schema schema, SinkJob job, PhaseMeter meter) {
        this.schema = schema;
        this.shredder = new Shredder(schema.stored());
        this.job = job;
        this.meter = meter;
    }

    /** The schema that every batch must have. */
    public Schema schema() {
        return schema;
    }

    /**
     * Adds a batch of any size. Its arrays are copied, and may be reused as soon as this returns. Waits while the rows
     * before it fill their share of the memory.
     *
     * @throws UsageException if the batch has other fields than the sink, which then stays open
     * @throws MarquetryException if the batch holds what its schema forbids, or the job has failed or was cancelled;
     *     the sink is then closed, and nothing is left of it
     */
    public void write(Batch batch) {
        if (!batch.schema().fields().equals(schema.fields())) {
            throw otherFields(batch.schema().fields(), schema.fields());
        }
        MarquetryException.translating(() -> {
            job.write(new BatchRows(shredder, batch.data(), batch.rows()));
            return batch;
        });
    }

    /**
     * Writes the rows that are left, publishes the output, and closes the sink.
     *
     * @throws MarquetryException if the job fails, has failed or is cancelled
     */
    public Result commit() {
        return new Result(MarquetryException.translating(job::commit), meter.finish());
    }

    /**
     * Discards all rows unless they were committed. Returns when the sink's threads, memory and files are gone. From
     * the job's {@link ProgressListener}, which runs on those threads, it only stops the job.
     */
    @Override
    public void close() {
        job.close();
    }

    private static UsageException otherFields(List<Field> given, List<Field> wanted) {
        int at = Arrays.mismatch(given.toArray(), wanted.toArray());
        return new UsageException("the batch has " + (at < given.size() ? given.get(at) : "no field")
                + " where the sink has " + (at < wanted.size() ? wanted.get(at) : "none")
                + "; build each batch with the sink's schema");
    }
}
