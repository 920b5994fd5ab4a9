package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/** Reads BYTE_STREAM_SPLIT: the first bytes of all the values, then their second bytes, and so on. */
final class ByteStreamSplit {
    private ByteStreamSplit() {}

    static ByteSource toPlain(ByteSource values, int count, int width, Arena arena) {
        int length = values.remaining();
        // With bytes to spare, it would be a guess where each stream starts.
        if (length != (long) count * width) {
            throw Failure.corrupt(length + " bytes of split streams are not " + count + " values of " + width);
        }
        byte[] source = values.array();
        int start = values.skip(length);
        byte[] plain = arena.bytes(length);
        int stream = 0;
        for (; stream + Integer.BYTES <= width; stream += Integer.BYTES) {
            joinFour(source, start + stream * count, count, plain, stream, width);
        }
        for (; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = source[start + stream * count + i];
            }
        }
        return new ByteSource(plain, 0, length);
    }

    private static void joinFour(byte[] source, int start, int count, byte[] plain, int offset, int width) {
        for (int i = 0; i < count; i++) {
            int at = start + i;
            int word = (source[at] & 0xFF)
                    | (source[at + count] & 0xFF) << 8
                    | (source[at + 2 * count] & 0xFF) << 16
                    | source[at + 3 * count] << 24;
            Bytes.putInt(plain, offset + i * width, word);
        }
    }
}
