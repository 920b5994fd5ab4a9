package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/**
 * Reads one DELTA_BINARY_PACKED stream. Sums wrap at 64 bits and are then cut to the column's width, which also reads
 * the writers that take INT32 deltas in 64 bits.
 */
final class DeltaBinaryPacked {
    private static final int BATCH = 256;

    private final ByteSource source;
    private final int miniblocks;
    private final int miniblockSize;
    private final long declaredCount;
    private long value;

    private DeltaBinaryPacked(ByteSource source) {
        long blockSize = source.readVarint();
        long parts = source.readVarint();
        if (blockSize > Integer.MAX_VALUE
                || parts <= 0
                || parts > blockSize
                || blockSize % (parts * BitPacking.GROUP) != 0) {
            throw Failure.corrupt("a delta block of " + blockSize + " values cannot have " + parts + " miniblocks");
        }
        this.source = source;
        this.miniblocks = (int) parts;
        this.miniblockSize = (int) (blockSize / parts);
        this.declaredCount = source.readVarint();
        this.value = source.readZigzag();
    }

    /** The first {@code count} values, at least one, as PLAIN integers of {@code width} bytes. */
    static ByteSource toPlain(ByteSource values, int count, int width, Arena arena) {
        DeltaBinaryPacked stream = new DeltaBinaryPacked(values);
        if (stream.declaredCount < count) {
            throw stream.miscounted(count);
        }
        return new ByteSource(stream.decode(count, width, arena), 0, count * width);
    }

    /** Consumes a stream of exactly {@code count} lengths, at least one, and returns them as PLAIN INT32 values. */
    static byte[] readLengths(ByteSource values, int count, Arena arena) {
        DeltaBinaryPacked stream = new DeltaBinaryPacked(values);
        if (stream.declaredCount != count) {
            throw stream.miscounted(count);
        }
        return stream.decode(count, Integer.BYTES, arena);
    }

    private byte[] decode(int count, int width, Arena arena) {
        // Even a block of equal deltas takes a byte for its minimum and one for each miniblock.
        if (count - 1 > (long) source.remaining() * miniblockSize) {
            throw Failure.corrupt(source.remaining() + " bytes of deltas cannot hold " + count + " values");
        }
        byte[] plain = arena.bytes((long) count * width);
        long[] deltas = arena.longs(BATCH);
        Bytes.putLong(plain, 0, value);
        int done = 1;
        while (done < count) {
            long minimum = source.readZigzag();
            int widths = source.skip(miniblocks);
            // The miniblocks past the last value have a width, which may be garbage, and no body.
            for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int bitWidth = source.array()[widths + miniblock] & 0xFF;
                int used = Math.min(miniblockSize, count - done);
                int body = skipMiniblock(used, bitWidth);
                for (int first = 0; first < used; first += BATCH) {
                    int step = Math.min(used - first, BATCH);
                    BitPacking.unpack(source.array(), body, first, bitWidth, deltas, 0, step);
                    accumulate(deltas, step, minimum, plain, (done + first) * width, width);
                }
                done += used;
            }
        }
        arena.release(deltas);
        return plain;
    }

    /** The last miniblock should be padded to full size, but at the end of a page only its used part is demanded. */
    private int skipMiniblock(int used, int bitWidth) {
        if (bitWidth > Long.SIZE) {
            throw Failure.corrupt("deltas are said to be " + bitWidth + " bits wide, and 64 is the most");
        }
        long padded = Math.min(BitPacking.byteLength(miniblockSize, bitWidth), source.remaining());
        return source.skip(Math.max(padded, BitPacking.byteLength(used, bitWidth)));
    }

    /** Each value is stored as a word, whose upper half the next INT32 overwrites. */
    private void accumulate(long[] deltas, int count, long minimum, byte[] plain, int position, int width) {
        long sum = value;
        for (int i = 0; i < count; i++) {
            sum += deltas[i] + minimum;
            Bytes.putLong(plain, position + i * width, sum);
        }
        value = sum;
    }

    private Failure miscounted(int count) {
        return Failure.corrupt("a page of " + count + " values holds " + declaredCount + " delta-encoded ones");
    }
}
