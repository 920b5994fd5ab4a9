package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.ByteSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.xerial.snappy.Snappy;

/** Bare Snappy blocks. */
final class SnappyCodec {
    private SnappyCodec() {}

    static boolean decompress(
            byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        try {
            // The native code writes as many bytes as the block declares, whatever the size of the target.
            return Snappy.uncompressedLength(source, offset, length) == targetLength
                    && Snappy.uncompress(source, offset, length, target, targetOffset) == targetLength;
        } catch (IOException e) {
            return false;
        }
    }

    static void compress(byte[] source, int offset, int length, ByteSink out) {
        // Snappy's own bound, which the library would overflow for a page near 2 GiB.
        byte[] target = out.reserve(32L + length + length / 6);
        try {
            out.advance(Snappy.compress(source, offset, length, target, out.size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
