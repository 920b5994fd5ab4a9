package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import java.io.IOException;
import java.io.InputStream;

/**
 * A page of PLAIN values that would take much of the budget, as DuckDB writes for large row groups. Its levels are held,
 * and its values are decompressed through a window as they are read.
 */
final class LargePage implements ValueDecoder, AutoCloseable {
    private static final int WINDOW_BYTES = 256 << 10;

    /** A page is large from this part of the budget on. */
    private static final int BUDGET_PART = 32;

    private final Column column;
    private final InputStream stream;
    private final long[] batch;
    private final Arena arena;
    private final ByteSink window;
    private int windowStart;
    private long unread;

    LargePage(Column column, PageHeader header, InputStream stream, long[] batch, Arena arena) {
        this.column = column;
        this.stream = stream;
        this.batch = batch;
        this.arena = arena;
        this.window = new ByteSink(arena);
        this.unread = header.uncompressedSize();
    }

    static boolean is(Column column, Codec codec, PageHeader header, Arena arena) {
        return header.uncompressedSize() > arena.budgetLimit() / BUDGET_PART
                && isWorthStreaming(codec, header)
                && header.encoding() == Encoding.PLAIN
                && column.type() != PhysicalType.BOOLEAN
                && (column.maxRepetition() == 0 || header.repetitionEncoding() == Encoding.RLE)
                && (column.maxDefinition() == 0 || header.definitionEncoding() == Encoding.RLE);
    }

    static boolean isWorthStreaming(Codec codec, PageHeader header) {
        return header.uncompressedSize() > 8 * WINDOW_BYTES && header.valueCount() > 1 && Codecs.streams(codec);
    }

    /** The page up to its values. Call it first, once. */
    ByteSource readLevels(PageHeader header) {
        ByteSink levels = new ByteSink(arena);
        if (header.type() == PageType.DATA_V2) {
            transfer((long) header.repetitionBytes() + header.definitionBytes(), levels);
            return new ByteSource(levels.array(), 0, levels.size());
        }
        for (int max : new int[] {column.maxRepetition(), column.maxDefinition()}) {
            if (max > 0) {
                transfer(Integer.BYTES, levels);
                transfer(Integer.toUnsignedLong(Bytes.getInt(levels.array(), levels.size() - Integer.BYTES)), levels);
            }
        }
        return new ByteSource(levels.array(), 0, levels.size());
    }

    @Override
    public void read(int count, Vector target) {
        for (int left = count; left > 0; ) {
            int whole = wholeValues(Math.min(left, Values.BATCH));
            if (whole == 0) {
                refill();
                continue;
            }
            ByteSource values = new ByteSource(window.array(), windowStart, window.size() - windowStart);
            new PlainDecoder(column, values, batch).read(whole, target);
            windowStart = values.position();
            left -= whole;
        }
    }

    void skip(int count) {
        for (int i = 0; i < count; i++) {
            while (wholeValues(1) == 0) {
                refill();
            }
            windowStart += (int) sizeAt(windowStart);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException ignored) {
            // Only a decoder's memory is being freed.
        }
    }

    private int wholeValues(int most) {
        if (column.typeLength() > 0) {
            return Math.min(most, (window.size() - windowStart) / column.typeLength());
        }
        int count = 0;
        for (long end = windowStart; count < most; count++) {
            end += sizeAt((int) end);
            if (end > window.size()) {
                break;
            }
        }
        return count;
    }

    /** The size of the value at a place in the window, or of as much of it as it takes to tell. */
    private long sizeAt(int position) {
        if (column.typeLength() > 0) {
            return column.typeLength();
        }
        return Integer.BYTES
                + (window.size() - position < Integer.BYTES
                        ? 0
                        : Integer.toUnsignedLong(Bytes.getInt(window.array(), position)));
    }

    private void refill() {
        int kept = window.size() - windowStart;
        long missing = sizeAt(windowStart) - kept;
        System.arraycopy(window.array(), windowStart, window.array(), 0, kept);
        window.truncate(kept);
        windowStart = 0;
        transfer(Math.max(missing, Math.min(unread, WINDOW_BYTES)), window);
    }

    private void transfer(long count, ByteSink target) {
        if (count > unread) {
            throw Failure.corrupt(count + " bytes are declared where only " + unread + " remain");
        }
        Codecs.readFully(stream, target.reserve(count), target.size(), (int) count);
        target.advance((int) count);
        unread -= count;
    }
}
