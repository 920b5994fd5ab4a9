package dev.marquetry.internal.parquet.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.marquetry.internal.memory.ByteSink;
import java.io.IOException;
import java.io.InputStream;

/** Zstandard frames. Whole pages go through single calls, which need no window buffer beside the page itself. */
final class ZstdCodec {
    static final int LOWEST_LEVEL = -7;
    static final int DEFAULT_LEVEL = 3;
    static final int HIGHEST_LEVEL = 22;

    /** Zstd sizes its tables by the window. Uncapped, a huge page takes over 600 MiB at the highest level. */
    private static final int WINDOW_LOG = 20;

    private final ContextPool<ZstdCompressCtx> compressors = new ContextPool<>(ZstdCompressCtx::close);
    private final ContextPool<ZstdDecompressCtx> decompressors = new ContextPool<>(ZstdDecompressCtx::close);

    /** The level's hash and chain tables under the capped window, and a megabyte or so of block buffers. */
    static long nativeBytes(int level) {
        long megabytes = level <= DEFAULT_LEVEL ? 2 : level <= 6 ? 4 : level <= 8 ? 7 : level <= 12 ? 12 : 19;
        return megabytes << 20;
    }

    static InputStream stream(InputStream stored) throws IOException {
        return new ZstdInputStreamNoFinalizer(stored);
    }

    boolean decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        ZstdDecompressCtx idle = decompressors.poll();
        ZstdDecompressCtx context = idle != null ? idle : new ZstdDecompressCtx();
        try {
            return context.decompressByteArray(target, targetOffset, targetLength, source, offset, length)
                    == targetLength;
        } catch (ZstdException e) {
            return false;
        } finally {
            decompressors.give(context);
        }
    }

    void compress(int level, byte[] source, int offset, int length, ByteSink out) {
        long bound = Zstd.compressBound(length);
        byte[] target = out.reserve(bound);
        ZstdCompressCtx idle = compressors.poll();
        ZstdCompressCtx context = idle != null ? idle : new ZstdCompressCtx();
        try {
            context.setLevel(level);
            if (level > DEFAULT_LEVEL) {
                capWindow(context);
            }
            out.advance(context.compressByteArray(target, out.size(), (int) bound, source, offset, length));
        } finally {
            compressors.give(context);
        }
    }

    private static void capWindow(ZstdCompressCtx context) {
        try {
            context.setWindowLog(WINDOW_LOG);
        } catch (NoSuchMethodError ignored) {
            // Spark 3.5 brings a zstd-jni without it. The frames are as valid, and only pages over 1 MiB take more.
        }
    }

    void close() {
        compressors.close();
        decompressors.close();
    }
}
