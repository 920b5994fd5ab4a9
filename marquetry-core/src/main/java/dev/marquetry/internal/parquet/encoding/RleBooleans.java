package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;

/** Reads RLE booleans: a hybrid stream of single bits, which has a length prefix in both versions of page. */
final class RleBooleans {
    private static final int BATCH = 1024;

    private RleBooleans() {}

    static ByteSource toPlain(ByteSource values, int count, Arena arena) {
        HybridDecoder decoder = new HybridDecoder(values.slice(values.readLittleEndian(Integer.BYTES)), 1);
        long[] bits = arena.longs(BATCH);
        ByteSink plain = new ByteSink(arena);
        for (int left = count; left > 0; left -= BATCH) {
            int step = Math.min(left, BATCH);
            decoder.read(bits, 0, step);
            BitPacking.pack(bits, 0, step, 1, plain);
        }
        arena.release(bits);
        return new ByteSource(plain.array(), 0, plain.size());
    }
}
