package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.AlpPages;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.encoding.PlainTranscoder;
import dev.marquetry.internal.parquet.encoding.ReferencePage;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.List;
import java.util.stream.Stream;

/** Reads a count and a page of values, twice so that a prefix is carried, and checks that the result is PLAIN. */
record ValuesParser(Encoding encoding, PhysicalType type) implements FuzzTarget.Parser {
    /** Puts a number of two bytes before a page. */
    static byte[] counted(int count, byte[] page) {
        return Pages.written(out -> {
            out.writeLittleEndian(count, Short.BYTES);
            out.write(page, 0, page.length);
        });
    }

    @Override
    public void parse(ByteSource input, Arena arena) {
        int count = (int) input.readLittleEndian(Short.BYTES);
        PlainTranscoder transcoder = new PlainTranscoder(true);
        for (int page = 0; page < 2; page++) {
            ByteSource values = new ByteSource(input.array(), input.position(), input.remaining());
            ByteSource plain = transcoder.toPlain(encoding, Pages.column(type), values, count, arena);
            if (plain.remaining() != plainLength(plain, count)) {
                throw new AssertionError(plain.remaining() + " bytes are not " + count + " PLAIN values");
            }
        }
    }

    @Override
    public List<byte[]> seeds() {
        if (encoding == Encoding.ALP) {
            return List.of(
                    type == PhysicalType.FLOAT ? counted(3, AlpPages.floats()) : counted(10, AlpPages.doubles()));
        }
        return Stream.of(1, 9, 140)
                .map(count -> counted(count, ReferencePage.of(encoding, type, count)))
                .toList();
    }

    private int plainLength(ByteSource plain, int count) {
        if (type != PhysicalType.BYTE_ARRAY) {
            return type == PhysicalType.BOOLEAN
                    ? (count + 7) / 8
                    : count * Pages.column(type).typeLength();
        }
        int length = 0;
        for (int i = 0; i < count; i++) {
            length += Integer.BYTES + Bytes.getInt(plain.array(), plain.position() + length);
        }
        return length;
    }
}
