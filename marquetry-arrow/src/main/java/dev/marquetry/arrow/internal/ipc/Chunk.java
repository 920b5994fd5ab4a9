package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.CompressionType;
import org.jspecify.annotations.Nullable;

/** The arrays of one leaf column in a record batch, with those above it of which it is the first leaf. */
public final class Chunk implements EncodedChunk {
    private static final byte[] PADDING = new byte[Framing.ALIGNMENT];

    private final Tape tape;
    private final long position;
    private final List<Node> nodes = new ArrayList<>(1);
    private final List<Long> lengths = new ArrayList<>(3);
    private final @Nullable Byte codec;
    private @Nullable Long dataBuffers;
    private long uncompressedSize;
    private long storedSize;

    private Chunk(Tape tape, Codec codec) {
        this.tape = tape;
        this.position = tape.length();
        this.codec = switch (codec) {
            case ZSTD -> CompressionType.ZSTD;
            case LZ4_RAW -> CompressionType.LZ4_FRAME;
            default -> null;
        };
    }

    /** Appends the buffers that {@code arrays} gives to a tape, each compressed on its own and padded. */
    public static Chunk write(
            Consumer<BufferSink> arrays, CompressionSetting compression, Codecs codecs, Tape tape, Arena arena) {
        Chunk chunk = new Chunk(tape, compression.codec());
        ByteSink compressed = new ByteSink(arena);
        arrays.accept(new BufferSink() {
            @Override
            public void node(int length, int nulls) {
                chunk.nodes.add(new Node(length, nulls));
            }

            @Override
            public void buffer(byte[] bytes, int length) {
                chunk.uncompressedSize += length;
                if (chunk.codec == null || length == 0) {
                    chunk.add(bytes, length);
                    return;
                }
                compressed.truncate(0);
                compressed.writeLittleEndian(length, Long.BYTES);
                if (chunk.codec == CompressionType.ZSTD) {
                    codecs.compress(compression, bytes, 0, length, compressed);
                } else {
                    Lz4Frame.write(bytes, length, compressed);
                }
                chunk.add(compressed.array(), compressed.size());
            }

            @Override
            public void dataBuffers(int count) {
                chunk.dataBuffers = (long) count;
            }
        });
        return chunk;
    }

    private void add(byte[] bytes, int length) {
        tape.append(bytes, 0, length);
        tape.append(PADDING, 0, (int) (Framing.aligned(length) - length));
        lengths.add((long) length);
        storedSize += Framing.aligned(length);
    }

    /** The metadata of a batch whose body is these chunks, one after another. */
    static Header header(@Nullable Long dictionary, long rows, List<Chunk> chunks) {
        List<Node> nodes = new ArrayList<>();
        List<Header.Extent> buffers = new ArrayList<>();
        List<Long> dataBuffers = new ArrayList<>();
        long end = 0;
        for (Chunk chunk : chunks) {
            nodes.addAll(chunk.nodes);
            for (long length : chunk.lengths) {
                buffers.add(new Header.Extent(end, length));
                end += Framing.aligned(length);
            }
            if (chunk.dataBuffers != null) {
                dataBuffers.add(chunk.dataBuffers);
            }
        }
        return new Header(dictionary, false, rows, nodes, buffers, dataBuffers, chunks.get(0).codec, end);
    }

    long rows() {
        return nodes.get(0).length();
    }

    void copyTo(OutputFile file) {
        tape.copyTo(file, position, storedSize);
    }

    @Override
    public long uncompressedSize() {
        return uncompressedSize;
    }

    @Override
    public long storedSize() {
        return storedSize;
    }
}
