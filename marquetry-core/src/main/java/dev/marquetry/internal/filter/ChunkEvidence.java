package dev.marquetry.internal.filter;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.parquet.footer.ColumnIndex;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.read.Chunk;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a chunk's statistics, Bloom filter and page index prove of tests. The last two are read when first needed. */
final class ChunkEvidence {
    /** A larger filter or index is not worth its memory. */
    private static final int MOST_BYTES = 8 << 20;

    private final FileColumn stored;
    private final Footer footer;
    private final Chunk chunk;
    private final Arena arena;
    private boolean triedFilter;
    private @Nullable BloomFilter filter;
    private boolean triedIndex;
    private @Nullable Pages pages;
    private int page;

    private record Pages(ColumnIndex bounds, OffsetIndex places) {}

    ChunkEvidence(FileColumn stored, Footer footer, Chunk chunk, Arena arena) {
        this.stored = stored;
        this.footer = footer;
        this.chunk = chunk;
        this.arena = arena;
    }

    Condition byStatistics(Condition.Test test) {
        Statistics statistics = chunk.metadata().statistics();
        return statistics == null ? test : judge(test, statistics, statistics.nullCount(), chunk.rows());
    }

    Condition byBloomFilter(Condition.Test test) {
        FileRange range = chunk.metadata().bloomFilter();
        if (range == null || !(test instanceof Condition.Member member) || !stored.canLookUp(member.values())) {
            return test;
        }
        if (!triedFilter) {
            triedFilter = true;
            filter = readFilter(range);
        }
        return filter == null || stored.mightHoldAny(filter, member) ? test : Condition.Constant.FALSE;
    }

    /** Moves on to the page that holds a row, and returns where that page ends. Without an index, a chunk is one page. */
    long seek(long row) {
        if (!triedIndex) {
            triedIndex = true;
            pages = readPages();
        }
        while (pageEnd() <= row) {
            page++;
        }
        return pageEnd();
    }

    /** Judges by the page of the latest {@link #seek}. */
    Condition byPage(Condition.Test test) {
        if (pages == null) {
            return test;
        }
        Statistics statistics = footer.pageStatistics(stored.column().index(), pages.bounds, page);
        long rows = pageEnd() - pages.places.firstRow(page);
        boolean agrees = pages.bounds.nullPage(page) == (statistics.nullCount() == rows);
        return judge(test, statistics, agrees ? statistics.nullCount() : -1, rows);
    }

    private long pageEnd() {
        return pages == null || page + 1 == pages.places.pageCount() ? chunk.rows() : pages.places.firstRow(page + 1);
    }

    private Condition judge(Condition.Test test, Statistics statistics, long nullCount, long rows) {
        long nulls = stored.column().maxDefinition() == 0 ? 0 : nullCount;
        boolean bounded = statistics.min() != null || statistics.max() != null;
        if (nulls == rows && !bounded) {
            return test.given(null);
        }
        if (test instanceof Condition.Presence presence) {
            return nulls == 0 ? Condition.of(presence.present()) : test;
        }
        if (stored.column().order().isFloatingPoint()
                && !lacksNan(statistics)
                && !lacksNan(chunk.metadata().statistics())) {
            return test;
        }
        ValueSet values = ((Condition.Member) test).values();
        byte[] min = statistics.min();
        byte[] max = statistics.max();
        int lowest = min == null ? 0 : values.rank(stored.bound(min));
        int highest = max == null ? values.cuts().size() : values.rank(stored.bound(max));
        boolean holds = values.holdsAfter(lowest);
        return lowest != highest || (holds && nulls != 0) ? test : Condition.of(holds);
    }

    /** Bounds leave NaN out, so they say nothing unless it is known to be absent. */
    private static boolean lacksNan(@Nullable Statistics statistics) {
        return statistics != null && statistics.nanCount() == 0;
    }

    private @Nullable Pages readPages() {
        ColumnIndex bounds = read(chunk.metadata().columnIndex(), ColumnIndex::read);
        OffsetIndex places = bounds == null ? null : read(chunk.metadata().offsetIndex(), OffsetIndex::read);
        return bounds != null
                        && places != null
                        && bounds.pageCount() > 0
                        && bounds.pageCount() == places.pageCount()
                        && places.firstRow(places.pageCount() - 1) < chunk.rows()
                ? new Pages(bounds, places)
                : null;
    }

    private @Nullable BloomFilter readFilter(FileRange range) {
        if (range.length() >= 0) {
            return read(range, BloomFilter::read);
        }
        Long length = read(range.offset(), BloomFilter.HEADER_BYTES, BloomFilter::measure);
        return length == null ? null : read(range.offset(), length, BloomFilter::read);
    }

    private <T> @Nullable T read(@Nullable FileRange range, Function<ByteSource, T> parser) {
        return range == null ? null : read(range.offset(), range.length(), parser);
    }

    /** Null for what is empty, too large or unreadable, since the rows can be tested without it. */
    private <T> @Nullable T read(long offset, long length, Function<ByteSource, T> parser) {
        if (length <= 0 || length > MOST_BYTES + BloomFilter.HEADER_BYTES) {
            return null;
        }
        ByteSource bytes = chunk.load(offset, length, arena);
        try {
            return parser.apply(bytes);
        } catch (Failure unreadable) {
            return null;
        }
    }
}
