package dev.marquetry.arrow.internal;

import dev.marquetry.arrow.internal.inbound.Importer;
import dev.marquetry.arrow.internal.ipc.FlatBatch;
import dev.marquetry.arrow.internal.ipc.StreamReader;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.job.SinkJob;
import dev.marquetry.internal.job.SinkRequest;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.tape.Tapes;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Feeds record batches to a job. Their bytes and slices have a budget of their own, since a pipe cannot be read again
 * when the engine has taken all of its own. Closing without a commit leaves nothing behind.
 */
public final class ArrowFeed implements StreamReader.Receiver, AutoCloseable {
    private final SinkRequest request;
    private final Tapes tapes;
    private final Importer importer;
    private volatile @Nullable SinkJob job;

    public ArrowFeed(ArrowField schema, SinkRequest request) {
        this.request = request;
        this.tapes = new Tapes(new Budget(request.spareMemory()), this::createScratch);
        this.importer = new Importer(schema, tapes.budget());
        if (!importer.hasCategories()) {
            beginBatch();
        }
    }

    /** Writes a whole IPC stream. */
    static RewriteReport write(InputStream stream, SinkRequest request) {
        StreamReader reader = new StreamReader(stream);
        try (ArrowFeed feed = new ArrowFeed(reader.schema(), request)) {
            reader.readAll(feed.tapes, feed);
            return feed.commit();
        }
    }

    @Override
    public void dictionary(long id, boolean delta, FlatBatch values) {
        importer.dictionary(id, delta, values);
    }

    @Override
    public void beginBatch() {
        var unused = job();
    }

    @Override
    public void batch(FlatBatch rows) {
        importer.forEachSlice(rows, job()::write);
    }

    public RewriteReport commit() {
        return job().commit();
    }

    @Override
    public void close() {
        SinkJob open = job;
        if (open != null) {
            open.close();
        }
        tapes.close();
    }

    private SinkJob job() {
        SinkJob open = job;
        if (open == null) {
            open = request.open(importer.declare(request.settings().kind() == FileKind.PARQUET));
            job = open;
        }
        return open;
    }

    private ScratchFile createScratch() {
        SinkJob open = job;
        if (open == null) {
            throw Failure.memory("the dictionaries do not fit in memory. Raise --memory, or send plain values");
        }
        return open.createScratch();
    }
}
