package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowSchemas;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.tape.Tapes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.CompressionType;

/**
 * Reads an untrusted IPC stream. The format lets a stream end after any message, but a producer that dies between two
 * batches leaves just that, so the end-of-stream marker is required.
 */
public final class StreamReader {
    private static final int TRANSFER_BYTES = 64 << 10;

    /** A buffer's first word says this in place of its size if it was left as it is. */
    private static final long NOT_COMPRESSED = -1;

    /** Takes the messages. Their buffers are valid during the call. */
    public interface Receiver {
        void dictionary(long id, boolean delta, FlatBatch values);

        /** Precedes the reading of each record batch's buffers. */
        void beginBatch();

        void batch(FlatBatch rows);
    }

    private final InputStream in;
    private final byte[] transfer = new byte[TRANSFER_BYTES];
    private final ArrowField schema;

    /** Reads up to the end of the schema. */
    public StreamReader(InputStream in) {
        this.in = in;
        try {
            this.schema = readSchema();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public ArrowField schema() {
        return schema;
    }

    /** Reads to the end of the input. */
    public void readAll(Tapes tapes, Receiver receiver) {
        try {
            for (int length = nextLength(); length != 0; length = nextLength()) {
                Header header = Header.read(metadata(length));
                if (header.dictionary() == null) {
                    receiver.beginBatch();
                }
                try (Body stored = new Body(tapes, transfer);
                        Body inflated = new Body(tapes, transfer)) {
                    if (!stored.append(in, header.bodyBytes())) {
                        throw Faults.cutShort("in the middle of a batch");
                    }
                    stored.seal();
                    FlatBatch batch = resolve(header, stored, inflated, tapes.budget());
                    if (header.dictionary() == null) {
                        receiver.batch(batch);
                    } else {
                        receiver.dictionary(header.dictionary(), header.delta(), batch);
                    }
                }
            }
            if (in.read() >= 0) {
                throw Failure.corrupt(
                        "more bytes follow the end of the Arrow stream",
                        "Write all batches through one writer, and print nothing else to the same output");
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private ArrowField readSchema() throws IOException {
        int read = in.readNBytes(transfer, 0, Framing.PREFIX_BYTES);
        String start = new String(transfer, 0, read, StandardCharsets.ISO_8859_1);
        if (read == 0) {
            throw Faults.notArrow("the input is empty, perhaps because the program that writes it failed");
        } else if (start.startsWith("PAR1")) {
            throw Failure.corrupt(
                    "expected an Arrow IPC stream, but this is a Parquet file", "Give its name in place of piping it");
        } else if (start.startsWith("ARROW1")) {
            throw Faults.notArrow("this is an IPC file, which is read from its end");
        } else if (read < Integer.BYTES || Bytes.getInt(transfer, 0) != Framing.CONTINUATION) {
            throw Faults.notArrow("the input starts with something else");
        } else if (read < Framing.PREFIX_BYTES) {
            throw Faults.cutShort("before its schema");
        }
        ByteBuffer message = metadata(Bytes.getInt(transfer, Integer.BYTES));
        ArrowField found = ArrowSchemas.read(message);
        if (found == null) {
            throw Faults.notArrow("the input does not start with a schema");
        }
        return found;
    }

    /** The length of the next message's metadata, or 0 at the end-of-stream marker. */
    private int nextLength() throws IOException {
        if (in.readNBytes(transfer, 0, Framing.PREFIX_BYTES) < Framing.PREFIX_BYTES) {
            throw Faults.cutShort("without its end-of-stream marker");
        }
        if (Bytes.getInt(transfer, 0) != Framing.CONTINUATION) {
            throw Faults.malformed("other bytes stand between two messages");
        }
        return Bytes.getInt(transfer, Integer.BYTES);
    }

    private ByteBuffer metadata(int length) throws IOException {
        if (length < 0 || length > Framing.MAX_METADATA_BYTES) {
            throw Faults.malformed("a message declares " + Integer.toUnsignedLong(length) + " bytes of metadata");
        }
        byte[] bytes = new byte[length];
        if (in.readNBytes(bytes, 0, length) < length) {
            throw Faults.cutShort("in the middle of a message");
        }
        return ByteBuffer.wrap(bytes);
    }

    private FlatBatch resolve(Header header, Body stored, Body inflated, Budget budget) {
        List<Region> buffers = new ArrayList<>();
        for (Header.Extent buffer : header.buffers()) {
            long start = buffer.start();
            long length = buffer.length();
            buffers.add(
                    header.codec() == null || length == 0
                            ? stored.region(start, length)
                            : inflate(header.codec(), stored, start, length, inflated, budget));
        }
        inflated.seal();
        return new FlatBatch(header.rows(), header.nodes(), buffers, header.dataBuffers());
    }

    private Region inflate(byte codec, Body stored, long start, long length, Body inflated, Budget budget) {
        stored.read(start, transfer, 0, (int) Math.min(length, Long.BYTES));
        long size = Bytes.getLong(transfer, 0);
        if (length < Long.BYTES || size < NOT_COMPRESSED) {
            throw Faults.malformed("a compressed buffer lacks its size");
        }
        if (size <= 0) {
            return stored.region(start + Long.BYTES, size == 0 ? 0 : length - Long.BYTES);
        }
        Region region = inflated.region(inflated.length(), size);
        InputStream frame = stored.stream(start + Long.BYTES, length - Long.BYTES);
        try (Arena arena = budget.open();
                InputStream plain = codec == CompressionType.ZSTD
                        ? Codecs.stream(Codec.ZSTD, frame, arena)
                        : new Lz4Frame(frame, arena)) {
            if (!inflated.append(plain, size) || plain.read() >= 0) {
                throw Faults.malformed("a compressed buffer does not yield the " + size + " bytes that it declares");
            }
        } catch (IOException e) {
            throw Faults.malformed("a buffer cannot be decompressed: " + e.getMessage());
        } catch (Failure failure) {
            throw failure.kind() != Failure.Kind.MEMORY
                    ? failure
                    : Failure.memory("a compressed block does not fit in the part of memory that receives Arrow data."
                            + " Raise --memory, or send the stream uncompressed");
        }
        return region;
    }

    private static Failure unreadable(IOException e) {
        return e instanceof ClosedByInterruptException || Thread.currentThread().isInterrupted()
                ? Failure.cancelled()
                : Failure.storage("the Arrow stream cannot be read: " + e.getMessage(), e);
    }
}
