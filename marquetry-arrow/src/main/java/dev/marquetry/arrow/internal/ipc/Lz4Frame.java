package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;

/**
 * Reads an LZ4 frame. Arrow's writers let a block refer to the 64 KiB before it, which lz4-java's reader refuses. So
 * each block is given those bytes as more literals at its start, which makes it one that stands alone.
 */
final class Lz4Frame extends InputStream {
    private static final int MAGIC = 0x184D2204;
    private static final int HISTORY_BYTES = 64 << 10;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;

    /** A token's count of literals goes on in further bytes once it is this, and each of those once it is 255. */
    private static final int MORE_LITERALS = 15;

    private final InputStream in;
    private final boolean blockChecksums;
    private final int blockBytes;
    private final byte[] stored;
    private final byte[] plain;
    private final ByteSink joined;
    private int position;
    private int end;
    private boolean ended;

    Lz4Frame(InputStream in, Arena arena) throws IOException {
        this.in = in;
        byte[] header = new byte[Long.BYTES];
        fill(header, Integer.BYTES + 2);
        if (Bytes.getInt(header, 0) != MAGIC) {
            throw new IOException("it is not an LZ4 frame");
        }
        int flags = header[Integer.BYTES];
        this.blockChecksums = (flags & BLOCK_CHECKSUMS) != 0;
        this.blockBytes = 256 << (2 * ((header[Integer.BYTES + 1] >> 4) & 7));
        this.stored = arena.bytes((long) blockBytes + Long.BYTES);
        this.plain = arena.bytes((long) HISTORY_BYTES + blockBytes);
        this.joined = new ByteSink(arena);
        fill(stored, (flags & CONTENT_SIZE) != 0 ? Long.BYTES + 1 : 1);
    }

    /** Appends a frame of independent blocks. */
    static void write(byte[] bytes, int length, ByteSink target) {
        OutputStream out = new OutputStream() {
            @Override
            public void write(int value) {
                target.writeByte(value);
            }

            @Override
            public void write(byte[] source, int offset, int count) {
                target.write(source, offset, count);
            }
        };
        try (OutputStream frame = new LZ4FrameOutputStream(out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB)) {
            frame.write(bytes, 0, length);
        } catch (IOException e) {
            throw new AssertionError("memory has no I/O faults", e);
        }
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? plain[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(wanted, end - position);
        System.arraycopy(plain, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean hasMore() throws IOException {
        while (position == end && !ended) {
            fill(stored, Integer.BYTES);
            int word = Bytes.getInt(stored, 0);
            int length = word & Integer.MAX_VALUE;
            if (length > blockBytes) {
                throw new IOException("a block is larger than its frame allows");
            }
            ended = word == 0;
            if (!ended) {
                fill(stored, length + (blockChecksums ? Integer.BYTES : 0));
                decode(length, word > 0);
            }
        }
        return position < end;
    }

    private void decode(int length, boolean compressed) throws IOException {
        int history = Math.min(end, HISTORY_BYTES);
        if (compressed) {
            join(history, length);
            try {
                end = LZ4Factory.fastestInstance()
                        .safeDecompressor()
                        .decompress(joined.array(), 0, joined.size(), plain, 0, history + blockBytes);
            } catch (LZ4Exception e) {
                throw new IOException("a block is damaged", e);
            }
        } else {
            System.arraycopy(plain, end - history, plain, 0, history);
            System.arraycopy(stored, 0, plain, history, length);
            end = history + length;
        }
        position = Math.min(history, end);
    }

    private void join(int history, int length) {
        int token = stored[0] & 0xFF;
        int literals = token >>> 4;
        int read = 1;
        for (boolean more = literals == MORE_LITERALS; more && read < length; read++) {
            literals += stored[read] & 0xFF;
            more = stored[read] == (byte) 255;
        }
        literals += history;
        joined.truncate(0);
        joined.writeByte(Math.min(literals, MORE_LITERALS) << 4 | (token & 0xF));
        for (int rest = literals - MORE_LITERALS; rest >= 0; rest -= 255) {
            joined.writeByte(Math.min(rest, 255));
        }
        joined.write(plain, end - history, history);
        joined.write(stored, read, length - read);
    }

    private void fill(byte[] target, int count) throws IOException {
        if (in.readNBytes(target, 0, count) < count) {
            throw new EOFException("it ends early");
        }
    }
}
