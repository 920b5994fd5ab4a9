package dev.marquetry.arrow;

import dev.marquetry.Internals;
import dev.marquetry.Job;
import dev.marquetry.Result;
import dev.marquetry.UsageException;
import dev.marquetry.arrow.internal.ArrowFeed;
import dev.marquetry.arrow.internal.ipc.FlatBatch;
import dev.marquetry.arrow.internal.ipc.Node;
import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.arrow.internal.ipc.StreamReader;
import dev.marquetry.internal.job.SinkRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;

/**
 * Takes Arrow batches, and writes them as a job says: sorted, partitioned or as they come. Nothing appears at the output
 * before {@link #commit}, and closing without one leaves nothing behind. One thread at a time may write or commit.
 *
 * <pre>{@code
 * Job job = Marquetry.write().partitionBy("country");
 * try (ArrowSink sink = ArrowSink.open(job, root.getSchema(), "orders")) {
 *     sink.write(root);
 *     sink.commit();
 * }
 * }</pre>
 */
public final class ArrowSink implements AutoCloseable {
    private final Schema schema;
    private final DictionaryProvider dictionaries;
    private final Set<Long> dictionaryIds = new HashSet<>();
    private final SinkRequest request;
    private final ArrowFeed feed;
    private boolean written;
    private volatile boolean closed;

    private ArrowSink(Job job, Schema schema, DictionaryProvider dictionaries, String output) {
        this.schema = schema;
        this.dictionaries = dictionaries;
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.getFields()) {
            requireDictionaries(field);
            fields.add(DictionaryUtility.toMessageFormat(field, dictionaries, dictionaryIds));
        }
        byte[] message = new Schema(fields, schema.getCustomMetadata()).serializeAsMessage();
        this.request = Internals.sinkRequest(job, output);
        this.feed = new ArrowFeed(new StreamReader(new ByteArrayInputStream(message)).schema(), request);
    }

    /** The same as {@link #open(Job, Schema, DictionaryProvider, String)}, for a schema without dictionaries. */
    public static ArrowSink open(Job job, Schema schema, String output) {
        return open(job, schema, new DictionaryProvider.MapDictionaryProvider(), output);
    }

    /**
     * Starts a job from {@link dev.marquetry.Marquetry#write()}, and locks its output. With a dictionary of text or bytes
     * in the schema, that waits for the first batch.
     *
     * @param dictionaries is asked again for each batch, so its values may change between them
     * @param output a file or a folder, as for {@link Job#writeTo(String)}
     * @throws dev.marquetry.MarquetryException if a column's type cannot be stored, or the job is refused
     */
    public static ArrowSink open(Job job, Schema schema, DictionaryProvider dictionaries, String output) {
        return Internals.call(() -> new ArrowSink(job, schema, dictionaries, output));
    }

    /**
     * Writes all that is left of a reader, and commits. The reader stays open.
     *
     * @throws IOException if the reader does, in which case nothing is written
     */
    public static Result writeAll(Job job, ArrowReader reader, String output) throws IOException {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        try (ArrowSink sink = open(job, root.getSchema(), reader, output)) {
            while (reader.loadNextBatch()) {
                sink.write(root);
            }
            return sink.commit();
        }
    }

    /**
     * Copies a batch, so its vectors may be filled again at once. It waits while the job is behind.
     *
     * @throws dev.marquetry.MarquetryException if the batch is refused or the job has failed, which closes the sink
     */
    public void write(VectorSchemaRoot batch) {
        requireOpen();
        try {
            if (!sameTypes(schema.getFields(), batch.getSchema().getFields(), true)) {
                throw new UsageException("the batch has " + batch.getSchema() + ", but the sink was opened with "
                        + schema + "; give every batch that schema");
            }
            batch.getFieldVectors().forEach(vector -> requireRowCount(vector, batch.getRowCount()));
            sendDictionaries();
            unload(batch, feed::batch);
            written = true;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /**
     * Writes what is still held, publishes the output, and closes the sink.
     *
     * @throws dev.marquetry.MarquetryException if the job fails or is cancelled
     */
    public Result commit() {
        requireOpen();
        try {
            if (!written) {
                sendDictionaries();
            }
            return Internals.result(request, Internals.call(feed::commit));
        } finally {
            close();
        }
    }

    /** Stops the job unless it was committed, and returns when it has cleaned up. */
    @Override
    public void close() {
        closed = true;
        feed.close();
    }

    private void requireOpen() {
        if (closed) {
            throw new UsageException("the sink is closed");
        }
    }

    private static void requireRowCount(FieldVector vector, int rows) {
        if (vector.getValueCount() != rows) {
            throw new UsageException("column " + vector.getName() + " has " + vector.getValueCount()
                    + " values, but its batch has " + rows + " rows; call setRowCount on the batch after filling it");
        }
    }

    private void sendDictionaries() {
        for (long id : dictionaryIds) {
            FieldVector values = dictionaries.lookup(id).getVector();
            VectorSchemaRoot alone =
                    new VectorSchemaRoot(List.of(values.getField()), List.of(values), values.getValueCount());
            unload(alone, flat -> feed.dictionary(id, false, flat));
        }
    }

    private void requireDictionaries(Field field) {
        if (field.getDictionary() != null
                && dictionaries.lookup(field.getDictionary().getId()) == null) {
            throw new UsageException(
                    "column " + field.getName() + " has a dictionary; open the sink with a provider that holds it");
        }
        field.getChildren().forEach(this::requireDictionaries);
    }

    /** Vectors give the parts of lists and maps names of their own. */
    private static boolean sameTypes(List<Field> expected, List<Field> given, boolean named) {
        boolean same = expected.size() == given.size();
        for (int i = 0; same && i < expected.size(); i++) {
            Field ours = expected.get(i);
            Field theirs = given.get(i);
            same = (!named || ours.getName().equals(theirs.getName()))
                    && ours.getType().equals(theirs.getType())
                    && Objects.equals(ours.getDictionary(), theirs.getDictionary())
                    && sameTypes(ours.getChildren(), theirs.getChildren(), ours.getType() instanceof ArrowType.Struct);
        }
        return same;
    }

    private static void unload(VectorSchemaRoot root, Consumer<FlatBatch> consumer) {
        try (ArrowRecordBatch batch = new VectorUnloader(root).getRecordBatch()) {
            List<Node> nodes = new ArrayList<>();
            batch.getNodes().forEach(node -> nodes.add(new Node(node.getLength(), node.getNullCount())));
            List<Region> buffers = new ArrayList<>();
            batch.getBuffers().forEach(buffer -> buffers.add(new Buffer(buffer)));
            FlatBatch flat = new FlatBatch(batch.getLength(), nodes, buffers, batch.getVariadicBufferCounts());
            Internals.run(() -> consumer.accept(flat));
        }
    }

    private record Buffer(ArrowBuf bytes) implements Region {
        @Override
        public long length() {
            return bytes.readableBytes();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            bytes.getBytes(bytes.readerIndex() + position, target, offset, length);
        }
    }
}
