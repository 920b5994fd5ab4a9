package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.encoding.BitPackedLevels;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;
import dev.marquetry.internal.parquet.encoding.HybridEncoder;
import dev.marquetry.internal.parquet.encoding.Pages;
import java.util.Arrays;
import java.util.List;

/** Reads a count, a bit width and a stream of levels or codes, and checks that they survive being written again. */
record LevelsParser(boolean bitPacked) implements FuzzTarget.Parser {
    private static final int MAX_COUNT = 4096;

    @Override
    public void parse(ByteSource input, Arena arena) {
        int count = (int) input.readLittleEndian(Short.BYTES) % MAX_COUNT;
        int width = input.readUnsignedByte() % (bitPacked ? 33 : 256);
        long[] values = new long[count];
        new HybridDecoder(bitPacked ? BitPackedLevels.toHybrid(input, count, width, arena) : input, width)
                .read(values, 0, count);

        byte[] written = Pages.written(out -> HybridEncoder.encode(values, count, width, out));
        HybridDecoder decoder = new HybridDecoder(Pages.source(written), width);
        int skipped = count / 3;
        long[] again = new long[count];
        decoder.skip(skipped);
        decoder.read(again, skipped, count - skipped);
        if (!Arrays.equals(values, skipped, count, again, skipped, count)) {
            throw new AssertionError("the values changed");
        }
    }

    @Override
    public List<byte[]> seeds() {
        return List.of(
                ValuesParser.counted(16, Pages.hex("03 03 88c6fa 10 07")),
                ValuesParser.counted(bitPacked ? 8 : 308, Pages.hex("09 d804 0701 03 010203040506070809")));
    }
}
