package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.parquet.encoding.DeltaEncoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;

/** Binary values as PLAIN or in one of the two delta encodings. */
record BinaryEncoder(Column column, Binaries values, Encoding encoding, Arena arena) implements ValueEncoder {
    @Override
    public Bounds bounds() {
        return new BinaryBounds(column, values);
    }

    @Override
    public long size(int from, int to) {
        return (long) values.start(to) - values.start(from);
    }

    @Override
    public Extremes encode(int from, int to, ByteSink page) {
        int length = values.start(to) - values.start(from);
        if (encoding == Encoding.PLAIN) {
            page.write(values.data(), values.start(from), length);
        } else {
            ByteSource plain = new ByteSource(values.data(), values.start(from), length);
            try (Arena scratch = arena.open()) {
                if (encoding == Encoding.DELTA_BYTE_ARRAY) {
                    DeltaEncoder.encodePrefixes(plain, to - from, scratch, page);
                } else {
                    DeltaEncoder.encodeLengths(plain, to - from, scratch, page);
                }
            }
        }
        return from < to && Bounds.exist(column) ? extremes(from, to) : new Extremes(from, from, 0);
    }

    /** The first word settles nearly every comparison. */
    private Extremes extremes(int from, int to) {
        SortOrder order = column.order();
        int min = from;
        int max = from;
        long minWord = BinaryWords.of(order, values, from, 0);
        long maxWord = minWord;
        for (int i = from + 1; i < to; i++) {
            long word = BinaryWords.of(order, values, i, 0);
            if (word >= maxWord && (word > maxWord || BinaryWords.compare(order, values, i, values, max) > 0)) {
                max = i;
                maxWord = word;
            } else if (word <= minWord && (word < minWord || BinaryWords.compare(order, values, i, values, min) < 0)) {
                min = i;
                minWord = word;
            }
        }
        return new Extremes(min, max, 0);
    }
}
