package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** LZ4 blocks, bare or in Hadoop's frames. */
final class Lz4Codec {
    private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();
    private static final int INVALID = -1;

    private Lz4Codec() {}

    static boolean decompress(
            byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        return block(source, offset, length, target, targetOffset, targetLength) == targetLength;
    }

    /** Nothing says which of two layouts a writer meant by the deprecated codec, so the stricter is tried first. */
    static boolean decompressLegacy(
            byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength) {
        return hadoopFrames(source, offset, offset + length, target, targetOffset, targetOffset + targetLength)
                || decompress(source, offset, length, target, targetOffset, targetLength);
    }

    static void compress(byte[] source, int offset, int length, ByteSink out) {
        long bound = 16L + length + length / 255;
        byte[] target = out.reserve(bound);
        out.advance(LZ4.fastCompressor().compress(source, offset, length, target, out.size(), (int) bound));
    }

    /** A frame is its raw size, then as many blocks as fill it, each after its stored size. Sizes are big-endian. */
    private static boolean hadoopFrames(
            byte[] source, int offset, int end, byte[] target, int targetOffset, int targetEnd) {
        int position = offset;
        int written = targetOffset;
        int frameEnd = targetOffset;
        boolean startsFrame = true;
        while (end - position >= Integer.BYTES) {
            int size = Integer.reverseBytes(Bytes.getInt(source, position));
            position += Integer.BYTES;
            if (size < 0 || size > (startsFrame ? targetEnd - written : end - position)) {
                return false;
            }
            if (startsFrame) {
                frameEnd += size;
            } else {
                int yielded = block(source, position, size, target, written, frameEnd - written);
                if (yielded == INVALID) {
                    return false;
                }
                position += size;
                written += yielded;
            }
            // Arrow C++ gives even an empty frame its block.
            startsFrame = !startsFrame && written == frameEnd;
        }
        return position == end && written == targetEnd;
    }

    private static int block(byte[] source, int offset, int length, byte[] target, int targetOffset, int room) {
        try {
            return LZ4.safeDecompressor().decompress(source, offset, length, target, targetOffset, room);
        } catch (LZ4Exception e) {
            return INVALID;
        }
    }
}
