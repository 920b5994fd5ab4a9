package dev.marquetry.internal.parquet.codec;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a Snappy block that is too large to hold. The library takes only whole blocks, so this cuts the block between
 * its elements and passes each piece as a block of its own, which opens with the last output as a literal so that
 * copies can reach back into it. Every common compressor keeps its copies within those 64 KiB.
 */
final class SnappyStream extends InputStream {
    private static final int HISTORY_BYTES = 64 << 10;
    private static final int PIECE_BYTES = 512 << 10;

    /** An element's tag and the length or offset that may follow it. */
    private static final int HEAD_BYTES = 5;

    /** The tag of a literal whose length, less one, follows in four bytes. */
    private static final int LONG_LITERAL = 63 << 2;

    private final InputStream stored;
    private final byte[] input;
    private final byte[] output;
    private final ByteSink block;
    private int inputStart;
    private int inputEnd;
    private int outputStart;
    private int outputEnd;

    /** What is left of a literal that was too long for one piece. */
    private long literalLeft;

    /** The size of that literal's head, which is passed over and written anew. */
    private int headBytes;

    SnappyStream(InputStream stored, Arena arena) throws IOException {
        this.stored = stored;
        this.input = arena.bytes(PIECE_BYTES);
        this.output = arena.bytes(HISTORY_BYTES + 2L * PIECE_BYTES);
        this.block = new ByteSink(arena);
        int lengthByte = stored.read();
        while (lengthByte >= 0x80) {
            lengthByte = stored.read();
        }
    }

    @Override
    public int read() throws IOException {
        return outputStart < outputEnd || nextPiece() ? output[outputStart++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (outputStart == outputEnd && !nextPiece()) {
            return -1;
        }
        int count = Math.min(length, outputEnd - outputStart);
        System.arraycopy(output, outputStart, target, offset, count);
        outputStart += count;
        return count;
    }

    private boolean nextPiece() throws IOException {
        System.arraycopy(input, inputStart, input, 0, inputEnd - inputStart);
        inputEnd -= inputStart;
        inputEnd += stored.readNBytes(input, inputEnd, PIECE_BYTES - inputEnd);
        if (inputEnd == 0) {
            inputStart = 0;
            return false;
        }
        int history = Math.min(HISTORY_BYTES, outputEnd);
        int literal = (int) Math.min(literalLeft, inputEnd);
        literalLeft -= literal;
        inputStart = literal;
        int size = history + literal + (literalLeft == 0 ? passElements() : 0);
        if (inputStart == 0) {
            throw new IOException("the block ends inside an element");
        }
        int elementsEnd = literalLeft > 0 && inputStart > literal ? inputStart - headBytes : inputStart;
        block.truncate(0);
        block.writeVarint(size);
        writeLiteral(output, outputEnd - history, history);
        writeLiteral(input, 0, literal);
        block.write(input, literal, elementsEnd - literal);
        if (!SnappyCodec.decompress(block.array(), 0, block.size(), output, 0, size)) {
            throw new IOException("the block is damaged, or copies from more than 64 KiB back");
        }
        outputStart = history;
        outputEnd = size;
        return outputStart < outputEnd || nextPiece();
    }

    /** Moves past whole elements, and the head of a literal that does not fit, and returns the bytes that they yield. */
    private int passElements() {
        int position = inputStart;
        int size = 0;
        while (position < inputEnd && size < PIECE_BYTES) {
            int tag = input[position] & 0xFF;
            int kind = tag & 3;
            int code = tag >>> 2;
            int head = kind == 0 ? 1 + Math.max(0, code - 59) : kind == 3 ? HEAD_BYTES : 1 + kind;
            if (position + head > inputEnd) {
                break;
            }
            position += head;
            if (kind != 0) {
                size += kind == 1 ? 4 + (code & 7) : 1 + code;
                continue;
            }
            long length =
                    1 + (head == 1 ? code : Bytes.getLong(input, position - head + 1) & Bytes.mask(8 * (head - 1)));
            if (length > inputEnd - position) {
                literalLeft = length;
                headBytes = head;
                break;
            }
            position += (int) length;
            size += (int) length;
        }
        inputStart = position;
        return size;
    }

    private void writeLiteral(byte[] source, int offset, int length) {
        if (length > 0) {
            block.writeByte(LONG_LITERAL);
            block.writeLittleEndian(length - 1L, Integer.BYTES);
            block.write(source, offset, length);
        }
    }
}
