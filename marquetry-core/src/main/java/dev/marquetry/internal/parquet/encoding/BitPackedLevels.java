package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/** The deprecated BIT_PACKED levels: most significant bit first, with no headers and no length prefix. */
public final class BitPackedLevels {
    private static final int BATCH = 1024;

    private BitPackedLevels() {}

    /** Consumes {@code count} levels of up to 32 bits from the page, and returns them as a hybrid stream. */
    public static ByteSource toHybrid(ByteSource page, int count, int bitWidth, Arena arena) {
        long bit = (long) page.skip(BitPacking.byteLength(count, bitWidth)) * Byte.SIZE;
        long mask = Bytes.mask(bitWidth);
        long[] levels = arena.longs(BATCH);
        ByteSink out = new ByteSink(arena);
        for (int left = count; left > 0; left -= BATCH) {
            int step = Math.min(left, BATCH);
            for (int i = 0; i < step; i++, bit += bitWidth) {
                long word = Long.reverseBytes(Bytes.getLong(page.array(), (int) (bit >>> 3)));
                levels[i] = (word >>> (Long.SIZE - bitWidth - (int) (bit & 7))) & mask;
            }
            HybridEncoder.encode(levels, step, bitWidth, out);
        }
        arena.release(levels);
        return new ByteSource(out.array(), 0, out.size());
    }
}
