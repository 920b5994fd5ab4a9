package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.encoding.BitPacking;
import dev.marquetry.internal.parquet.encoding.DeltaEncoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;

/** Numbers as PLAIN or DELTA_BINARY_PACKED. */
final class NumberEncoder implements ValueEncoder {
    private final Column column;
    private final Integers source;
    private final Encoding encoding;
    private final Arena arena;
    private Extent extent = Extent.NONE;
    private int nanCount;

    NumberEncoder(Column column, Integers source, Encoding encoding, Arena arena) {
        this.column = column;
        this.source = source;
        this.encoding = encoding;
        this.arena = arena;
    }

    @Override
    public Encoding encoding() {
        return encoding;
    }

    @Override
    public Integers source() {
        return source;
    }

    @Override
    public Bounds bounds() {
        return new NumberBounds(column);
    }

    @Override
    public long size(Values values, int from, int to) {
        return column.type() == PhysicalType.BOOLEAN
                ? (to - from) / Byte.SIZE
                : (long) (to - from) * column.typeLength();
    }

    @Override
    public Extremes encode(Values values, int from, int to, ByteSink page) {
        extent = Extent.NONE;
        nanCount = 0;
        boolean delta = encoding != Encoding.PLAIN;
        int step = delta ? to - from : Values.BATCH;
        long[] batch = arena.longs(step);
        int position = from;
        do {
            int count = Math.min(step, to - position);
            ((Integers) values).read(position, count, batch);
            if (delta) {
                DeltaEncoder.encodeIntegers(batch, count, column.type() == PhysicalType.INT32, page);
            } else {
                writePlain(batch, count, page);
            }
            NumberWords.convert(column.order(), batch, 0, count);
            observe(batch, count);
            position += count;
        } while (position < to);
        arena.release(batch);
        return new Extremes(extent.min(), extent.max(), nanCount);
    }

    /** Appends sign-extended numbers in their PLAIN form. */
    private void writePlain(long[] batch, int count, ByteSink page) {
        if (column.type() == PhysicalType.BOOLEAN) {
            BitPacking.pack(batch, 0, count, 1, page);
            return;
        }
        int width = column.typeLength();
        byte[] data = page.reserve((long) count * width);
        int position = page.size();
        if (column.order() == SortOrder.DECIMAL) {
            int spare = Long.SIZE - width * Byte.SIZE;
            for (int i = 0; i < count; i++) {
                Bytes.putLong(data, position + i * width, Long.reverseBytes(batch[i] << spare));
            }
        } else if (width == Long.BYTES) {
            Bytes.putLongs(data, position, count, batch);
        } else {
            for (int i = 0; i < count; i++) {
                Bytes.putLong(data, position + i * width, batch[i]);
            }
        }
        page.advance(count * width);
    }

    private void observe(long[] words, int count) {
        extent = extent.including(words, 0, count);
        if (extent.max() == NumberWords.NAN && column.order().isFloatingPoint()) {
            for (int i = 0; i < count; i++) {
                nanCount += words[i] == NumberWords.NAN ? 1 : 0;
            }
        }
    }
}
