package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Shows each of a chunk's values to the claims of its page and its chunk, and to its Bloom filter. */
final class ValueAudit {
    private static final int REMEMBERED = 1 << 14;

    private final Column column;
    private final SortOrder order;
    private final StatisticsAudit chunk;
    private final @Nullable BloomFilter filter;
    private final long[] batch;
    private final byte[] plain = new byte[Long.BYTES];

    /** Numbers that the filter has been asked about, by their low bits; most columns with a filter repeat a few. */
    private final long[] lookedUp;

    /** The codes that the current page has shown. */
    private final BitSet seen = new BitSet();

    private StatisticsAudit page;

    /** Whether a value outside the chunk's bounds is outside the page's too, which is reported first. */
    private boolean pageIsTighter;

    private boolean filterLacksValue;

    ValueAudit(Column column, StatisticsAudit chunk, @Nullable BloomFilter filter, Arena arena) {
        this.column = column;
        this.order = column.order();
        this.chunk = chunk;
        this.page = chunk;
        this.filter = filter;
        this.batch = arena.longs(Values.BATCH);
        this.lookedUp = filter == null || Shape.of(column).binary() ? new long[0] : arena.longs(REMEMBERED);
        // Each slot starts with a number that belongs in the next, so that none counts as seen.
        Arrays.setAll(lookedUp, slot -> slot + 1L);
    }

    StatisticsAudit chunk() {
        return chunk;
    }

    StatisticsAudit page() {
        return page;
    }

    /** What is wrong with the chunk's statistics or filter, once all values have been seen; else null. */
    @Nullable
    String chunkFault() {
        String falsehood = chunk.falsehood();
        if (falsehood != null) {
            return "statistics that do not fit: it holds " + falsehood;
        }
        return filterLacksValue ? "a Bloom filter that lacks one of its values" : null;
    }

    void startPage(StatisticsAudit claims) {
        page = claims;
        pageIsTighter = claims.liesWithin(chunk);
        seen.clear();
    }

    /** Takes a range of a block's values, which lie in the current page among so many entries. */
    void see(Vector block, int from, int to, int entries) {
        count(entries - (to - from), 0);
        if (from == to) {
            return;
        }
        if (block.values() instanceof Coded coded) {
            seeCodes(coded.codes(), from, to, coded.listed());
        } else if (block.values() instanceof Binaries values) {
            seeBinaries(values, from, to);
        } else {
            seeNumbers(block.integers(), from, to);
        }
    }

    private void count(int nulls, int nans) {
        chunk.count(nulls, nans);
        page.count(nulls, nans);
    }

    private void seeCodes(Integers codes, int first, int to, Binaries entries) {
        int known = seen.nextClearBit((int) codes.min());
        for (int from = first; known <= codes.max() && from < to; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, to - from);
            codes.read(from, count, batch);
            for (int i = 0; i < count; i++) {
                int code = (int) batch[i];
                if (!seen.get(code)) {
                    seen.set(code);
                    seeBinaries(entries, code, code + 1);
                }
            }
        }
    }

    private void seeBinaries(Binaries values, int from, int to) {
        page.see(values, from, to);
        if (!pageIsTighter) {
            chunk.see(values, from, to);
        }
        for (int i = from; filter != null && i < to; i++) {
            filterLacksValue |= !filter.mightContain(values.data(), values.offset(i), values.length(i));
        }
    }

    private void seeNumbers(Integers numbers, int first, int to) {
        for (int from = first; from < to; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, to - from);
            numbers.read(from, count, batch);
            if (filter != null) {
                lookUp(filter, count);
            }
            NumberWords.convert(order, batch, 0, count);
            seeWords(count);
        }
    }

    private void seeWords(int count) {
        Extent extent = Extent.NONE.including(batch, 0, count);
        if (order.isFloatingPoint() && extent.max() == NumberWords.NAN) {
            int numbers = dropNans(count);
            count(0, count - numbers);
            extent = Extent.NONE.including(batch, 0, numbers);
        }
        page.see(extent);
        chunk.see(extent);
    }

    /** Returns how many words are left. */
    private int dropNans(int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (batch[i] != NumberWords.NAN) {
                batch[kept++] = batch[i];
            }
        }
        return kept;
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
