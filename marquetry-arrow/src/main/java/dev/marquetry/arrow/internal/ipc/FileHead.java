package dev.marquetry.arrow.internal.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowSchemas;
import dev.marquetry.internal.storage.OutputFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MetadataVersion;

/** What all IPC files of one output share: the schema and the dictionaries, which they start with and list at the end. */
public final class FileHead {
    /** Of a message's entry in the footer. */
    private static final int BLOCK_BYTES = 24;

    /** The footer's vectors may need this much more padding once they have entries. */
    private static final int SLACK_BYTES = 16;

    private final ArrowField schema;
    private final byte[] start;
    private final List<Chunk> dictionaries;
    private final List<byte[]> headers = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final long emptyFileBytes;

    /** Where a message lies in its file. */
    record Block(long position, int metadataBytes, long bodyBytes) {}

    /** Takes the values of each dictionary, in the order of their fields. */
    public FileHead(ArrowField schema, List<Chunk> dictionaries) {
        this.schema = schema;
        this.dictionaries = dictionaries;
        this.start = start(schema);
        long end = start.length;
        for (Chunk values : dictionaries) {
            byte[] header = Chunk.header((long) headers.size(), values.rows(), List.of(values))
                    .write();
            headers.add(header);
            blocks.add(new Block(end, header.length, values.storedSize()));
            end += header.length + values.storedSize();
        }
        this.emptyFileBytes = end + end(List.of()).length + SLACK_BYTES;
    }

    private static byte[] start(ArrowField schema) {
        ByteBuffer message = ByteBuffer.wrap(ArrowSchemas.message(schema)).position(Framing.PREFIX_BYTES);
        byte[] start = Framing.frame(message, Long.BYTES);
        System.arraycopy(Framing.MAGIC, 0, start, 0, Framing.MAGIC.length);
        return start;
    }

    public long emptyFileBytes() {
        return emptyFileBytes;
    }

    public static long growthBy(EncodedRowGroup rowGroup) {
        return FileWriter.header(rowGroup).length + rowGroup.storedSize() + BLOCK_BYTES;
    }

    public FileFormat.Writer open(OutputFile file) {
        return new FileWriter(this, file);
    }

    void writeTo(OutputFile file) {
        file.append(start, 0, start.length);
        for (int i = 0; i < headers.size(); i++) {
            file.append(headers.get(i), 0, headers.get(i).length);
            dictionaries.get(i).copyTo(file);
        }
    }

    /** The end-of-stream marker, the footer, its length and the magic. */
    byte[] end(List<Block> batches) {
        FlatBufferBuilder out = new FlatBufferBuilder();
        int table = ArrowSchemas.table(schema, out);
        out.finish(Footer.createFooter(out, MetadataVersion.V5, table, vector(blocks, out), vector(batches, out), 0));
        byte[] footer = out.sizedByteArray();
        return ByteBuffer.allocate(Framing.PREFIX_BYTES + footer.length + Integer.BYTES + Framing.MAGIC.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(Framing.CONTINUATION)
                .putInt(0)
                .put(footer)
                .putInt(footer.length)
                .put(Framing.MAGIC)
                .array();
    }

    private static int vector(List<Block> blocks, FlatBufferBuilder out) {
        out.startVector(BLOCK_BYTES, blocks.size(), Long.BYTES);
        for (int i = blocks.size() - 1; i >= 0; i--) {
            Block block = blocks.get(i);
            org.apache.arrow.flatbuf.Block.createBlock(out, block.position, block.metadataBytes, block.bodyBytes);
        }
        return out.endVector();
    }
}
