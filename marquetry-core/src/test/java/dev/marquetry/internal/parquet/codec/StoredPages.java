package dev.marquetry.internal.parquet.codec;

import com.github.luben.zstd.Zstd;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.footer.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/** Pages as other writers compress them. */
public final class StoredPages {
    private StoredPages() {}

    /** At most 64 KiB for Brotli, which has no encoder at hand and gets one stored meta-block. */
    public static byte[] of(Codec codec, byte[] raw) {
        try {
            return switch (codec) {
                case SNAPPY -> Snappy.compress(raw);
                case GZIP -> gzip(raw);
                case ZSTD -> Zstd.compress(raw);
                case LZ4_RAW -> LZ4Factory.safeInstance().fastCompressor().compress(raw);
                case LZ4 -> hadoopFrame(raw, raw.length);
                case BROTLI ->
                    Pages.written(out -> {
                        out.writeLittleEndian(1 << 20 | (raw.length - 1L) << 4, 3);
                        out.write(raw, 0, raw.length);
                        out.writeByte(3);
                    });
                case UNCOMPRESSED, LZO -> raw;
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] hadoopFrame(byte[] raw, int blockSize) {
        return Pages.written(out -> {
            out.writeLittleEndian(Integer.reverseBytes(raw.length), 4);
            for (int at = 0; at < raw.length; at += blockSize) {
                byte[] block = of(Codec.LZ4_RAW, Arrays.copyOfRange(raw, at, Math.min(raw.length, at + blockSize)));
                out.writeLittleEndian(Integer.reverseBytes(block.length), 4);
                out.write(block, 0, block.length);
            }
        });
    }

    private static byte[] gzip(byte[] raw) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(stored)) {
            out.write(raw);
        }
        return stored.toByteArray();
    }
}
