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

    /** The first word past what all values start with settles nearly every comparison. */
    private Extremes extremes(int from, int to) {
        SortOrder order = column.order();
        int depth = BinaryWords.isBytewise(order) ? commonLength(from, to) : 0;
        int min = from;
        int max = from;
        long minWord = BinaryWords.of(order, values, from, depth);
        long maxWord = minWord;
        for (int i = from + 1; i < to; i++) {
            long word = BinaryWords.of(order, values, i, depth);
            if (word >= maxWord && (word > maxWord || compareTies(word, i, max) > 0)) {
                max = i;
                maxWord = word;
            } else if (word <= minWord && (word < minWord || compareTies(word, i, min) < 0)) {
                min = i;
                minWord = word;
            }
        }
        return new Extremes(min, max, 0);
    }

    /** The last value is tried first, since in a sorted page it differs soonest. */
    private int commonLength(int from, int to) {
        int common = values.length(from);
        for (int i = to - 1; i > from && common >= BinaryWords.LEAST_PREFIX; i--) {
            common = BinaryWords.commonLength(values, from, i, 0, common);
        }
        return common >= BinaryWords.LEAST_PREFIX ? common : 0;
    }

    private int compareTies(long word, int left, int right) {
        return BinaryWords.continues(word) ? BinaryWords.compare(column.order(), values, left, values, right) : 0;
    }
}
