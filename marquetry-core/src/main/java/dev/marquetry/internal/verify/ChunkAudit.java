package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.parquet.footer.BoundaryOrder;
import dev.marquetry.internal.parquet.footer.ColumnIndex;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.PageWalk;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.work.Resources;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a chunk's statistics, indexes and Bloom filter against its values. Bounds may be loose, and those that readers
 * know to distrust are passed over.
 */
final class ChunkAudit implements AutoCloseable {
    private final Footer footer;
    private final Chunk chunk;
    private final Column column;
    private final Arena arena;
    private final Arena pageArena;
    private final PageWalk walk;
    private @Nullable ValueAudit values;
    private @Nullable OffsetIndex offsets;
    private @Nullable ColumnIndex index;

    /** The bounds of the latest page that had any. */
    private @Nullable Statistics previous;

    /** A chunk without an offset index counts as one page. */
    private int page;

    private long leftInPage;
    private long entriesSeen;
    private long valuesSeen;
    private boolean hidesNan;
    private @Nullable String fault;

    /** Reads nothing and takes no memory until it is shown rows. */
    ChunkAudit(Footer footer, Chunk chunk, Resources resources) {
        this.footer = footer;
        this.chunk = chunk;
        this.column = chunk.column();
        this.arena = resources.budget().open();
        this.pageArena = arena.open();
        this.walk = new PageWalk(chunk, resources.codecs(), arena);
    }

    /** Reads a chunk for its {@link #remark}. Failures do not name the place. */
    static @Nullable Remark run(Footer footer, Chunk chunk, Resources resources) {
        BlockReader.Opener opener = (dictionary, arena) -> BlockReader.open(chunk, dictionary, resources, arena);
        int blockRows = Blocks.rows(chunk.metadata().uncompressedSize(), chunk.rows());
        return resources.workers().<@Nullable Remark>shrinking(blockRows, rows -> {
            try (ChunkAudit audit = new ChunkAudit(footer, chunk, resources);
                    BlockReader reader = new BlockReader(chunk.column(), opener, resources.budget())) {
                for (long left = chunk.rows(); left > 0; left -= rows) {
                    resources.workers().checkStopped();
                    audit.see(reader.next((int) Math.min(left, rows)));
                }
                return audit.remark();
            }
        });
    }

    Column column() {
        return column;
    }

    /** Takes the chunk's next rows. */
    void see(Vector block) {
        ValueAudit audit = values == null ? start() : values;
        for (int from = 0; fault == null && page < pageCount(); ) {
            int to = from + (int) Math.min(leftInPage, block.rows() - from);
            int firstValue = from == 0 ? 0 : block.valueStart(from);
            int endValue = to == block.rows() ? block.valueCount() : block.valueStart(to);
            int entries = (to == block.rows() ? block.entries() : block.entryStart(to))
                    - (from == 0 ? 0 : block.entryStart(from));
            audit.see(block, firstValue, endValue, entries);
            entriesSeen += entries;
            valuesSeen += endValue - firstValue;
            leftInPage -= to - from;
            if (leftInPage > 0) {
                return;
            }
            hidesNan |= audit.page().hidesNan();
            fault = offsets == null ? null : pageFault(offsets, audit.page());
            if (++page < pageCount()) {
                startPage(audit);
            }
            from = to;
        }
    }

    /** The first thing that is wrong or worth knowing, or null, once all rows have been seen. It names no place. */
    @Nullable
    Remark remark() {
        ValueAudit audit = Objects.requireNonNull(values);
        String wrong = fault != null ? fault : audit.chunkFault();
        if (wrong != null) {
            return Remark.about(Remark.Kind.METADATA, column, "has " + wrong);
        }
        return hidesNan || audit.chunk().hidesNan()
                ? Remark.about(
                        Remark.Kind.NOTE,
                        column,
                        "has a NaN under bounds. The format allows it, but a filter in DuckDB can miss that row")
                : null;
    }

    @Override
    public void close() {
        pageArena.close();
        arena.close();
    }

    private ValueAudit start() {
        ValueAudit audit = new ValueAudit(
                column, new StatisticsAudit(column, chunk.metadata().statistics(), arena), readFilter(), arena);
        values = audit;
        FileRange places = chunk.metadata().offsetIndex();
        FileRange bounds = chunk.metadata().columnIndex();
        if (places != null) {
            offsets = OffsetIndex.read(chunk.load(places.offset(), places.length(), arena));
            index = bounds == null ? null : ColumnIndex.read(chunk.load(bounds.offset(), bounds.length(), arena));
            int pages = offsets.pageCount();
            if (pages == 0 || offsets.firstRow(pages - 1) > chunk.rows()) {
                fault = "an offset index that does not fit its rows";
            } else if (index != null && index.pageCount() != pages) {
                fault = "a column index of " + index.pageCount() + " pages, and an offset index of " + pages;
            }
        }
        if (fault == null) {
            startPage(audit);
        }
        return audit;
    }

    private int pageCount() {
        return offsets == null ? 1 : offsets.pageCount();
    }

    private void startPage(ValueAudit audit) {
        pageArena.close();
        audit.startPage(new StatisticsAudit(
                column, index == null ? null : footer.pageStatistics(column.index(), index, page), pageArena));
        long end = offsets != null && page + 1 < pageCount() ? offsets.firstRow(page + 1) : chunk.rows();
        leftInPage = Math.max(0, end - (offsets == null ? 0 : offsets.firstRow(page)));
        entriesSeen = 0;
        valuesSeen = 0;
    }

    private @Nullable String pageFault(OffsetIndex places, StatisticsAudit stated) {
        PageWalk.Place place = walk.next();
        if (place == null
                || place.offset() != places.offset(page)
                || place.size() != places.size(page)
                || place.entries() != entriesSeen) {
            return "an offset index that gives page " + page + " the wrong place or rows";
        }
        String falsehood = index != null && index.nullPage(page) && valuesSeen > 0
                ? "values, but is marked as all null"
                : stated.falsehood();
        if (falsehood != null) {
            return "a column index that does not fit: page " + page + " holds " + falsehood;
        }
        if (index != null && stated.hasBounds()) {
            if (previous != null
                    && breaks(index.boundaryOrder(), new StatisticsAudit(column, previous, pageArena), stated)) {
                return "a column index whose bounds leave their declared order at page " + page;
            }
            previous = stated.stated();
        }
        return null;
    }

    private static boolean breaks(BoundaryOrder order, StatisticsAudit previous, StatisticsAudit next) {
        return switch (order) {
            case UNORDERED -> false;
            case ASCENDING -> next.fallsBelow(previous);
            case DESCENDING -> previous.fallsBelow(next);
        };
    }

    private @Nullable BloomFilter readFilter() {
        FileRange range = chunk.metadata().bloomFilter();
        if (range == null || column.type() == PhysicalType.BOOLEAN) {
            return null;
        }
        long length = range.length() >= 0
                ? range.length()
                : BloomFilter.measure(chunk.load(range.offset(), BloomFilter.HEADER_BYTES, arena));
        return BloomFilter.read(chunk.load(range.offset(), length, arena));
    }
}
