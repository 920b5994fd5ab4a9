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
import org.jspecify.annotations.Nullable;

/**
 * Holds a chunk's statistics, indexes and Bloom filter against its values. Bounds may be loose, and those that readers
 * know to distrust are passed over.
 */
final class ChunkAudit {
    private final Footer footer;
    private final Chunk chunk;
    private final Column column;
    private final int blockRows;
    private final Resources resources;
    private final Arena arena;
    private final Claims claims;
    private final ValueAudit values;
    private long entriesRead;
    private long valuesRead;
    private boolean hidesNan;

    private ChunkAudit(
            Footer footer, Chunk chunk, BlockReader reader, int blockRows, Resources resources, Arena arena) {
        this.footer = footer;
        this.chunk = chunk;
        this.column = chunk.column();
        this.blockRows = blockRows;
        this.resources = resources;
        this.arena = arena;
        this.claims = new Claims(column, chunk.metadata().statistics(), arena);
        this.values = new ValueAudit(column, reader, claims, readFilter(), arena);
    }

    /** The first thing that is wrong or worth knowing, or null. Neither it nor a failure names the place. */
    static @Nullable Remark run(Footer footer, Chunk chunk, Resources resources) {
        BlockReader.Opener opener = (dictionary, arena) -> BlockReader.open(chunk, dictionary, resources, arena);
        int blockRows = Blocks.rows(chunk.metadata().uncompressedSize(), chunk.rows());
        return Blocks.<@Nullable Remark>shrinking(blockRows, resources, rows -> {
            try (Arena arena = resources.budget().open();
                    BlockReader reader = new BlockReader(chunk.column(), opener, resources.budget())) {
                return new ChunkAudit(footer, chunk, reader, rows, resources, arena).run();
            }
        });
    }

    private @Nullable Remark run() {
        String fault = fault();
        if (fault != null) {
            return Remark.about(Remark.Kind.METADATA, column, "has " + fault);
        }
        return hidesNan || claims.hidesNan()
                ? Remark.about(
                        Remark.Kind.NOTE,
                        column,
                        "has a NaN under bounds. The format allows it, but a filter in DuckDB can miss that row")
                : null;
    }

    private @Nullable String fault() {
        FileRange offsets = chunk.metadata().offsetIndex();
        FileRange bounds = chunk.metadata().columnIndex();
        if (offsets == null) {
            readRows(chunk.rows(), new Claims(column, null, arena));
        } else {
            String fault = readPages(
                    OffsetIndex.read(chunk.load(offsets.offset(), offsets.length(), arena)),
                    bounds == null ? null : ColumnIndex.read(chunk.load(bounds.offset(), bounds.length(), arena)));
            if (fault != null) {
                return fault;
            }
        }
        String falsehood = claims.falsehood();
        if (falsehood != null) {
            return "statistics that do not fit: it holds " + falsehood;
        }
        return values.filterLacksValue() ? "a Bloom filter that lacks one of its values" : null;
    }

    private @Nullable String readPages(OffsetIndex offsets, @Nullable ColumnIndex index) {
        int pages = offsets.pageCount();
        if (pages == 0 || offsets.firstRow(pages - 1) > chunk.rows()) {
            return "an offset index that does not fit its rows";
        }
        if (index != null && index.pageCount() != pages) {
            return "a column index of " + index.pageCount() + " pages, and an offset index of " + pages;
        }
        PageWalk walk = new PageWalk(chunk, resources.codecs(), arena);
        Statistics previous = null;
        for (int page = 0; page < pages; page++) {
            try (Arena scratch = arena.open()) {
                Claims stated = new Claims(
                        column, index == null ? null : footer.pageStatistics(column.index(), index, page), scratch);
                long end = page + 1 < pages ? offsets.firstRow(page + 1) : chunk.rows();
                readRows(end - offsets.firstRow(page), stated);
                PageWalk.Place place = walk.next();
                if (place == null
                        || place.offset() != offsets.offset(page)
                        || place.size() != offsets.size(page)
                        || place.entries() != entriesRead) {
                    return "an offset index that gives page " + page + " the wrong place or rows";
                }
                String falsehood = index != null && index.nullPage(page) && valuesRead > 0
                        ? "values, but is marked as all null"
                        : stated.falsehood();
                if (falsehood != null) {
                    return "a column index that does not fit: page " + page + " holds " + falsehood;
                }
                if (index != null && stated.hasBounds()) {
                    if (previous != null
                            && breaks(index.boundaryOrder(), new Claims(column, previous, scratch), stated)) {
                        return "a column index whose bounds leave their declared order at page " + page;
                    }
                    previous = stated.stated();
                }
            }
        }
        return null;
    }

    private static boolean breaks(BoundaryOrder order, Claims previous, Claims next) {
        return switch (order) {
            case UNORDERED -> false;
            case ASCENDING -> next.fallsBelow(previous);
            case DESCENDING -> previous.fallsBelow(next);
        };
    }

    private void readRows(long rows, Claims page) {
        values.startPage(page);
        entriesRead = 0;
        valuesRead = 0;
        for (long left = rows; left > 0; left -= blockRows) {
            resources.workers().checkStopped();
            Vector vector = values.read((int) Math.min(left, blockRows));
            entriesRead += vector.entries();
            valuesRead += vector.valueCount();
        }
        hidesNan |= page.hidesNan();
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
