package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Reads a chunk's values, and shows each to the claims of its page and its chunk, and to its Bloom filter. */
final class ValueAudit {
    private static final int REMEMBERED = 1 << 14;

    private final Column column;
    private final SortOrder order;
    private final BlockReader reader;
    private final Claims chunk;
    private final @Nullable BloomFilter filter;
    private final long[] batch;
    private final byte[] plain = new byte[Long.BYTES];

    /** Numbers that the filter has been asked about, by their low bits; most columns with a filter repeat a few. */
    private final long[] lookedUp;

    /** The codes that the current page has shown. */
    private final BitSet seen = new BitSet();

    private Claims page;
    private boolean filterLacksValue;

    ValueAudit(Column column, BlockReader reader, Claims chunk, @Nullable BloomFilter filter, Arena arena) {
        this.column = column;
        this.order = column.order();
        this.reader = reader;
        this.chunk = chunk;
        this.page = chunk;
        this.filter = filter;
        this.batch = arena.longs(Values.BATCH);
        this.lookedUp = filter == null || Shape.of(column).binary() ? new long[0] : arena.longs(REMEMBERED);
        // Each slot starts with a number that belongs in the next, so that none counts as seen.
        Arrays.setAll(lookedUp, slot -> slot + 1L);
    }

    boolean filterLacksValue() {
        return filterLacksValue;
    }

    void startPage(Claims claims) {
        page = claims;
        seen.clear();
    }

    /** Reads rows of the current page. */
    Vector read(int rows) {
        Vector vector = reader.next(rows);
        count(vector.entries() - vector.valueCount(), 0);
        if (vector.valueCount() == 0) {
            return vector;
        }
        if (vector.values() instanceof Coded coded) {
            seeCodes(coded.codes(), reader.entries(coded));
        } else if (vector.values() instanceof Binaries values) {
            for (int i = 0; i < values.size(); i++) {
                see(values, i);
            }
        } else {
            seeNumbers(vector.integers());
        }
        return vector;
    }

    private void count(int nulls, int nans) {
        chunk.count(nulls, nans);
        page.count(nulls, nans);
    }

    private void seeCodes(Integers codes, Binaries entries) {
        int known = seen.nextClearBit((int) codes.min());
        for (int from = 0; known <= codes.max() && from < codes.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, codes.size() - from);
            codes.read(from, count, batch);
            for (int i = 0; i < count; i++) {
                int code = (int) batch[i];
                if (!seen.get(code)) {
                    seen.set(code);
                    see(entries, code);
                }
            }
        }
    }

    private void see(Binaries values, int index) {
        long word = BinaryWords.of(order, values, index, 0);
        chunk.see(values, index, word);
        page.see(values, index, word);
        if (filter != null) {
            filterLacksValue |= !filter.mightContain(values.data(), values.offset(index), values.length(index));
        }
    }

    private void seeNumbers(Integers numbers) {
        boolean settled = order == SortOrder.SIGNED
                && chunk.admits(numbers.min(), numbers.max())
                && page.admits(numbers.min(), numbers.max());
        for (int from = 0; (!settled || filter != null) && from < numbers.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, numbers.size() - from);
            numbers.read(from, count, batch);
            if (filter != null) {
                lookUp(filter, count);
            }
            NumberWords.convert(order, batch, 0, count);
            seeWords(count);
        }
    }

    private void seeWords(int count) {
        boolean floating = order.isFloatingPoint();
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        int nans = 0;
        for (int i = 0; i < count; i++) {
            long word = batch[i];
            if (floating && word == NumberWords.NAN) {
                nans++;
            } else {
                low = word < low ? word : low;
                high = word > high ? word : high;
            }
        }
        count(0, nans);
        chunk.see(low, high);
        page.see(low, high);
    }

    private void lookUp(BloomFilter bloom, int count) {
        int width = column.typeLength();
        boolean bigEndian = column.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY && order == SortOrder.DECIMAL;
        for (int i = 0; i < count; i++) {
            int slot = (int) batch[i] & (REMEMBERED - 1);
            if (lookedUp[slot] != batch[i]) {
                lookedUp[slot] = batch[i];
                Bytes.putLong(plain, 0, bigEndian ? Long.reverseBytes(batch[i]) : batch[i]);
                filterLacksValue |= !bloom.mightContain(plain, bigEndian ? Long.BYTES - width : 0, width);
            }
        }
    }
}
