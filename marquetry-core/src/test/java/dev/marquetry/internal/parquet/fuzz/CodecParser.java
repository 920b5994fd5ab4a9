package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.codec.StoredPages;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.encoding.ReferencePage;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/** Reads a codec, a raw size and a compressed page, and checks that nothing is written past that size. */
final class CodecParser implements FuzzTarget.Parser {
    private static final byte[] UNTOUCHED = new byte[Arena.PADDING];

    @Override
    public void parse(ByteSource input, Arena arena) {
        Codec codec = Codec.of(input.readUnsignedByte());
        int size = (int) input.readLittleEndian(Short.BYTES);
        byte[] target = new byte[size + UNTOUCHED.length];
        try (Codecs codecs = new Codecs()) {
            if (codec == Codec.SNAPPY) {
                InputStream stored = new ByteArrayInputStream(input.array(), input.position(), input.remaining());
                Codecs.readFully(Codecs.stream(codec, stored, arena), target, 0, size);
            }
            codecs.decompress(codec, input.array(), input.position(), input.remaining(), target, 0, size);
        } finally {
            checkUntouched(target, size);
        }
    }

    @Override
    public List<byte[]> seeds() {
        byte[] raw = ReferencePage.of(Encoding.PLAIN, PhysicalType.BYTE_ARRAY, 12);
        return Arrays.stream(Codec.values())
                .filter(codec -> codec != Codec.LZO)
                .map(codec -> Pages.written(out -> {
                    byte[] page = ValuesParser.counted(raw.length, StoredPages.of(codec, raw));
                    out.writeByte(codec.id());
                    out.write(page, 0, page.length);
                }))
                .toList();
    }

    private static void checkUntouched(byte[] target, int size) {
        if (!Arrays.equals(target, size, target.length, UNTOUCHED, 0, UNTOUCHED.length)) {
            throw new AssertionError("bytes were written past the target");
        }
    }
}
