package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.parquet.encoding.DeltaEncoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;

/** Binary values as PLAIN or in one of the two delta encodings. */
final class BinaryEncoder implements ValueEncoder {
    private final Column column;
    private final Binaries source;
    private final Encoding encoding;
    private final Arena arena;

    /** The extremes of each range, which outlive the values that it was of. */
    private final Binaries kept;

    BinaryEncoder(Column column, Binaries source, Encoding encoding, Arena arena) {
        this.column = column;
        this.source = source;
        this.encoding = encoding;
        this.arena = arena;
        this.kept = new Binaries(0, 0, arena);
    }

    @Override
    public Encoding encoding() {
        return encoding;
    }

    @Override
    public Binaries source() {
        return source;
    }

    @Override
    public Bounds bounds() {
        return new BinaryBounds(column, kept);
    }

    @Override
    public long size(Values values, int from, int to) {
        return (long) ((Binaries) values).start(to) - ((Binaries) values).start(from);
    }

    @Override
    public Extremes encode(Values values, int from, int to, ByteSink page) {
        write((Binaries) values, from, to, page);
        return from < to && Bounds.exist(column) ? extremes((Binaries) values, from, to) : new Extremes(0, 0, 0);
    }

    private void write(Binaries values, int from, int to, ByteSink page) {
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
    }

    /**
     * The first word past what all values start with settles nearly every comparison. The last value is looked at
     * first, or each value of a sorted page would be a new extreme.
     */
    private Extremes extremes(Binaries values, int from, int to) {
        SortOrder order = column.order();
        int depth = BinaryWords.isBytewise(order) ? commonLength(values, from, to) : 0;
        int min = from;
        int max = from;
        long minWord = BinaryWords.of(order, values, from, depth);
        long maxWord = minWord;
        for (int i = to - 1; i > from; i--) {
            long word = BinaryWords.of(order, values, i, depth);
            if (word >= maxWord && (word > maxWord || compareTies(order, values, word, i, max) > 0)) {
                max = i;
                maxWord = word;
            } else if (word <= minWord && (word < minWord || compareTies(order, values, word, i, min) < 0)) {
                min = i;
                minWord = word;
            }
        }
        return new Extremes(keep(values, min), keep(values, max), 0);
    }

    /** Of bytes too long to be a bound, only a start that is still too long matters. */
    private int keep(Binaries values, int index) {
        int most = BinaryWords.isBytewise(column.order()) ? BinaryBounds.LONGEST + 1 : Integer.MAX_VALUE;
        kept.append(values.data(), values.offset(index), Math.min(most, values.length(index)));
        return kept.size() - 1;
    }

    /** The last value is tried first, since in a sorted page it differs soonest. */
    private static int commonLength(Binaries values, int from, int to) {
        int common = values.length(from);
        for (int i = to - 1; i > from && common >= BinaryWords.LEAST_PREFIX; i--) {
            common = BinaryWords.commonLength(values, from, i, 0, common);
        }
        return common >= BinaryWords.LEAST_PREFIX ? common : 0;
    }

    private static int compareTies(SortOrder order, Binaries values, long word, int left, int right) {
        return BinaryWords.continues(word) ? BinaryWords.compare(order, values, left, values, right) : 0;
    }
}
