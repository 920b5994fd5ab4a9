package dev.marquetry.arrow.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.marquetry.internal.failure.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of a record batch or a dictionary batch.
 *
 * @param dictionary the id of the dictionary; null for a record batch
 * @param codec a {@link CompressionType}, or null for none
 */
record Header(
        @Nullable Long dictionary,
        boolean delta,
        long rows,
        List<Node> nodes,
        List<Extent> buffers,
        List<Long> dataBuffers,
        @Nullable Byte codec,
        long bodyBytes) {

    /** Where a buffer lies in its body. */
    record Extent(long start, long length) {}

    /** FlatBuffers for Java has no verifier, so all is read here, where its buffer's own checks stop a bad offset. */
    static Header read(ByteBuffer bytes) {
        try {
            Message message = Message.getRootAsMessage(bytes);
            DictionaryBatch dictionary = message.headerType() == MessageHeader.DictionaryBatch
                    ? (DictionaryBatch) message.header(new DictionaryBatch())
                    : null;
            RecordBatch batch = dictionary != null
                    ? dictionary.data()
                    : message.headerType() == MessageHeader.RecordBatch
                            ? (RecordBatch) message.header(new RecordBatch())
                            : null;
            if (batch == null || batch.length() < 0 || message.bodyLength() < 0) {
                throw Faults.malformed("a message is neither a record batch nor a dictionary");
            }
            return read(batch, dictionary, message.bodyLength());
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Faults.malformed("the metadata of a batch is damaged");
        }
    }

    private static Header read(RecordBatch batch, @Nullable DictionaryBatch dictionary, long bodyBytes) {
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < batch.nodesLength(); i++) {
            FieldNode node = batch.nodes(i);
            nodes.add(new Node(node.length(), node.nullCount()));
        }
        List<Extent> buffers = new ArrayList<>();
        for (int i = 0; i < batch.buffersLength(); i++) {
            Buffer buffer = batch.buffers(i);
            if (buffer.offset() < 0 || buffer.length() < 0 || buffer.length() > bodyBytes - buffer.offset()) {
                throw Faults.malformed("a buffer lies outside its batch");
            }
            buffers.add(new Extent(buffer.offset(), buffer.length()));
        }
        List<Long> dataBuffers = new ArrayList<>();
        for (int i = 0; i < batch.variadicBufferCountsLength(); i++) {
            dataBuffers.add(batch.variadicBufferCounts(i));
        }
        BodyCompression compression = batch.compression();
        Byte codec = compression == null ? null : compression.codec();
        if (codec != null && codec != CompressionType.LZ4_FRAME && codec != CompressionType.ZSTD) {
            throw Failure.unsupported("a batch has an unknown compression. Write it with none, lz4 or zstd");
        }
        return new Header(
                dictionary == null ? null : dictionary.id(),
                dictionary != null && dictionary.isDelta(),
                batch.length(),
                nodes,
                buffers,
                dataBuffers,
                codec,
                bodyBytes);
    }

    /** The message with its framing, padded so that the body that follows keeps the file's alignment. */
    byte[] write() {
        FlatBufferBuilder out = new FlatBufferBuilder();
        RecordBatch.startNodesVector(out, nodes.size());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            FieldNode.createFieldNode(out, nodes.get(i).length(), nodes.get(i).nulls());
        }
        int nodeVector = out.endVector();
        RecordBatch.startBuffersVector(out, buffers.size());
        for (int i = buffers.size() - 1; i >= 0; i--) {
            Buffer.createBuffer(out, buffers.get(i).start, buffers.get(i).length);
        }
        int bufferVector = out.endVector();
        long[] counts = new long[dataBuffers.size()];
        Arrays.setAll(counts, dataBuffers::get);
        int batch = RecordBatch.createRecordBatch(
                out,
                rows,
                nodeVector,
                bufferVector,
                codec == null ? 0 : BodyCompression.createBodyCompression(out, codec, BodyCompressionMethod.BUFFER),
                counts.length == 0 ? 0 : RecordBatch.createVariadicBufferCountsVector(out, counts));
        out.finish(Message.createMessage(
                out,
                MetadataVersion.V5,
                dictionary == null ? MessageHeader.RecordBatch : MessageHeader.DictionaryBatch,
                dictionary == null ? batch : DictionaryBatch.createDictionaryBatch(out, dictionary, batch, delta),
                bodyBytes,
                0));
        return Framing.frame(out.dataBuffer(), 0);
    }
}
