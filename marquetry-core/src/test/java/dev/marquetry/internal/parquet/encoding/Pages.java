package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesWriter;

/** Carries page bytes between our buffers, parquet-java's and plain arrays. */
public final class Pages {
    /** The width of FIXED_LEN_BYTE_ARRAY test columns: one whole int and a remainder. */
    public static final int FIXED_LENGTH = 7;

    private Pages() {}

    public static Column column(PhysicalType type) {
        SchemaElement element = new SchemaElement(type, FIXED_LENGTH, null, "c", null, null, null, null, null, null);
        return new Column(0, List.of("c"), element, 0, 0);
    }

    public static Arena arena() {
        return new Budget(64 << 20).open();
    }

    /** The bytes at an odd offset, among garbage, with no more than an arena's padding after them. */
    public static ByteSource source(byte[] bytes) {
        byte[] padded = new byte[3 + bytes.length + Arena.PADDING];
        Arrays.fill(padded, (byte) 0xA5);
        System.arraycopy(bytes, 0, padded, 3, bytes.length);
        return new ByteSource(padded, 3, bytes.length);
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    public static byte[] bytes(ByteSource source) {
        return Arrays.copyOfRange(source.array(), source.position(), source.position() + source.remaining());
    }

    public static byte[] bytes(ValuesWriter writer) {
        try (writer) {
            return writer.getBytes().toInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What {@code writing} appends to a sink that already holds a byte, and whose spare room is dirty. */
    public static byte[] written(Consumer<ByteSink> writing) {
        ByteSink out = new ByteSink(arena());
        Arrays.fill(out.reserve(4096), (byte) 0xFF);
        out.advance(1);
        writing.accept(out);
        return Arrays.copyOfRange(out.array(), 1, out.size());
    }

    static ByteBufferInputStream stream(byte[] bytes) {
        return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
    }
}
