package dev.marquetry.arrow;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.Dataset;
import dev.marquetry.Internals;
import dev.marquetry.UsageException;
import dev.marquetry.arrow.internal.outbound.Export;
import dev.marquetry.arrow.internal.outbound.Exports;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.metadata.ArrowSchemas;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link Dataset}, in order, as Arrow batches. The job's threads decode ahead within its memory; only the
 * current batch and the dictionaries are in the caller's allocator. Types are those of {@code ARROW:schema} where the
 * files have that key. One thread at a time may use a reader, and it must be closed.
 *
 * <pre>{@code
 * Dataset orders = Marquetry.read("orders").where("country = 'FR'").open();
 * try (ArrowReader reader = new DatasetReader(orders, allocator)) {
 *     while (reader.loadNextBatch()) {
 *         VectorSchemaRoot batch = reader.getVectorSchemaRoot();
 *     }
 * }
 * }</pre>
 *
 * <p>Faults of the data or its storage are thrown as {@link dev.marquetry.MarquetryException}s. If the allocator is
 * full, the next call loads the same batch.
 */
public final class DatasetReader extends ArrowReader {
    /** Arrow Java has no narrower ones. */
    private static final int DECIMAL_BITS = 128;

    private final Dataset dataset;
    private final Exports exports;

    /** For one batch on its way, which the job's memory has already bounded. */
    private final Budget scratch = new Budget(Long.MAX_VALUE);

    private @Nullable BatchReader batches;

    /** A batch that has failed to load, and that the next call must not pass over. */
    private @Nullable Batch pending;

    private long bytesRead;
    private boolean closed;

    /** A reader that starts to scan when its first batch is asked for. Closing it leaves the allocator open. */
    public DatasetReader(Dataset dataset, BufferAllocator allocator) {
        super(allocator);
        this.dataset = dataset;
        Declaration declared = Internals.declaration(dataset);
        this.exports = new Exports(declared.schema(), declared.footerKeys(), declared.categories(), DECIMAL_BITS);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        if (closed) {
            throw new UsageException("the reader is closed");
        }
        prepareLoadNextBatch();
        if (batches == null) {
            batches = Internals.plainReader(dataset, exports.fillerBytes());
        }
        Batch batch = pending != null ? pending : batches.next();
        if (batch == null) {
            return false;
        }
        pending = batch;
        List<ColumnData> columns = Internals.data(batch);
        try (RecordBatchBuilder builder = new RecordBatchBuilder(allocator)) {
            for (int i = 0; i < columns.size(); i++) {
                Export field = exports.fields().get(i);
                ColumnData column = columns.get(i);
                export(field, arena -> field.write(column, builder, arena));
            }
            ArrowRecordBatch built = builder.build(batch.rows());
            long length = built.computeBodyLength();
            loadRecordBatch(built);
            bytesRead += length;
        }
        pending = null;
        return true;
    }

    /** The size of the batches so far, as Arrow holds them. */
    @Override
    public long bytesRead() {
        return bytesRead;
    }

    @Override
    protected Schema readSchema() {
        return Schema.deserializeMessage(ByteBuffer.wrap(ArrowSchemas.message(exports.schema())));
    }

    @Override
    protected void initialize() throws IOException {
        super.initialize();
        try {
            loadDictionaries();
        } catch (RuntimeException | Error e) {
            // Closing frees them only if this has returned.
            dictionaries.values().forEach(dictionary -> dictionary.getVector().close());
            throw e;
        }
    }

    private void loadDictionaries() {
        for (Export field : exports.dictionaries()) {
            try (RecordBatchBuilder builder = new RecordBatchBuilder(allocator)) {
                export(field, arena -> field.writeDictionary(builder, arena));
                long id = Objects.requireNonNull(field.field().dictionary()).id();
                int count = Objects.requireNonNull(field.categories()).count();
                loadDictionary(new ArrowDictionaryBatch(id, builder.build(count), false));
            }
        }
    }

    @Override
    protected void closeReadSource() {
        closed = true;
        if (batches != null) {
            batches.close();
        }
    }

    private void export(Export field, Consumer<Arena> writing) {
        Internals.run(() -> {
            try (Arena arena = scratch.open()) {
                writing.accept(arena);
            } catch (Failure failure) {
                throw failure.at("column " + field.field().name());
            }
        });
    }
}
