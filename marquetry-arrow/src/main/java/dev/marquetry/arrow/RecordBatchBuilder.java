package dev.marquetry.arrow;

import dev.marquetry.arrow.internal.ipc.BufferSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Copies buffers to an allocator. Closing it frees those that no batch holds. */
final class RecordBatchBuilder implements BufferSink, AutoCloseable {
    private final BufferAllocator allocator;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();
    private final List<Long> dataBuffers = new ArrayList<>();

    RecordBatchBuilder(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    @Override
    public void node(int length, int nulls) {
        nodes.add(new ArrowFieldNode(length, nulls));
    }

    @Override
    public void buffer(byte[] bytes, int length) {
        ArrowBuf buffer = allocator.buffer(length);
        buffers.add(buffer);
        buffer.writeBytes(bytes, 0, length);
    }

    @Override
    public void dataBuffers(int count) {
        dataBuffers.add((long) count);
    }

    ArrowRecordBatch build(int rows) {
        return new ArrowRecordBatch(
                rows, nodes, buffers, NoCompressionCodec.DEFAULT_BODY_COMPRESSION, dataBuffers, true);
    }

    @Override
    public void close() {
        buffers.forEach(ArrowBuf::close);
    }
}
