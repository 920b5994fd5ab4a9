package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.ByteSink;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes one gzip member a page. {@code GZIPOutputStream} would build a new deflater for each. */
final class GzipCodec {
    static final int LOWEST_LEVEL = Deflater.BEST_SPEED;
    static final int DEFAULT_LEVEL = 6;
    static final int HIGHEST_LEVEL = Deflater.BEST_COMPRESSION;

    /** Below every level: only codes single bytes by their frequency. */
    static final int NO_MATCHING = 0;

    /** The magic number, the deflate method, no flags, no time, and an unknown system. */
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xFF};

    /** The collector waits while zlib works on a heap array, so each call is kept short. */
    private static final int STEP = 64 << 10;

    private final ContextPool<Deflater> deflaters = new ContextPool<>(Deflater::end);

    void compress(int level, byte[] source, int offset, int length, ByteSink out) {
        out.write(HEADER, 0, HEADER.length);
        Deflater idle = deflaters.poll();
        Deflater deflater = idle != null ? idle : new Deflater(DEFAULT_LEVEL, /* nowrap= */ true);
        try {
            deflater.setLevel(Math.max(level, LOWEST_LEVEL));
            deflater.setStrategy(level == NO_MATCHING ? Deflater.HUFFMAN_ONLY : Deflater.DEFAULT_STRATEGY);
            // Takes the new settings before there is input, which zlib would compress with the old.
            out.advance(deflater.deflate(out.reserve(STEP), out.size(), STEP));
            deflater.setInput(source, offset, length);
            deflater.finish();
            while (!deflater.finished()) {
                out.advance(deflater.deflate(out.reserve(STEP), out.size(), STEP));
            }
        } finally {
            deflater.reset();
            deflaters.give(deflater);
        }
        CRC32 checksum = new CRC32();
        checksum.update(source, offset, length);
        out.writeLittleEndian(checksum.getValue(), Integer.BYTES);
        out.writeLittleEndian(length, Integer.BYTES);
    }

    void close() {
        deflaters.close();
    }
}
