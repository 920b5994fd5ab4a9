package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.storage.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Files in memory whose footers parquet-java's Thrift classes serialise. */
public final class FooterFixtures {
    static final int DATA_LENGTH = 100;
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private FooterFixtures() {}

    static SchemaElement leaf(Type type) {
        return new SchemaElement("c").setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }

    /** A valid footer of one column and one row group of ten rows. */
    static FileMetaData metadata(SchemaElement leaf) {
        ColumnMetaData chunk = new ColumnMetaData(
                leaf.type,
                List.of(org.apache.parquet.format.Encoding.PLAIN),
                List.of(leaf.name),
                CompressionCodec.SNAPPY,
                10,
                80,
                50,
                20);
        RowGroup rowGroup = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), 80, 10);
        return new FileMetaData(1, List.of(new SchemaElement("root").setNum_children(1), leaf), 10, List.of(rowGroup))
                .setCreated_by("parquet-mr version 1.15.0 (build abc)")
                .setColumn_orders(List.of(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    static ColumnMetaData firstChunk(FileMetaData metadata) {
        return metadata.row_groups.get(0).columns.get(0).meta_data;
    }

    /** Reads a valid footer of one INT32 column after a change to it. */
    static Footer footer(Consumer<FileMetaData> change) {
        FileMetaData metadata = metadata(leaf(Type.INT32));
        change.accept(metadata);
        return read(file(metadata));
    }

    static byte[] serialise(FileMetaData metadata) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static byte[] file(FileMetaData metadata) {
        return file(serialise(metadata));
    }

    static byte[] file(byte[] footer) {
        return ByteBuffer.allocate(DATA_LENGTH + footer.length + 8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .position(DATA_LENGTH)
                .put(footer)
                .putInt(footer.length)
                .put(MAGIC)
                .array();
    }

    static Arena arena() {
        return new Budget(16 << 20).open();
    }

    static Footer read(byte[] file) {
        return Footer.read(input(file), arena());
    }

    static byte[] written(Consumer<ByteSink> writer) {
        ByteSink out = new ByteSink(arena());
        writer.accept(out);
        return Arrays.copyOf(out.array(), out.size());
    }

    public static InputFile input(byte[] file) {
        return new InputFile() {
            @Override
            public long length() {
                return file.length;
            }

            @Override
            public void read(long position, byte[] target, int offset, int length) {
                System.arraycopy(file, Math.toIntExact(position), target, offset, length);
            }

            @Override
            public void close() {}
        };
    }
}
