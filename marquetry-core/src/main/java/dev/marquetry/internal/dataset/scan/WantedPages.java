package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.RemoteFile;
import dev.marquetry.internal.fetch.Wanted;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.read.Chunk;
import java.util.ArrayList;
import java.util.List;

/** Foresees which bytes of a remote file the reader of a column will ask for. A wrong guess costs only time. */
final class WantedPages {
    /** A shorter chunk is not worth a look at its index. */
    private static final long SHORTEST_INDEXED = 256 << 10;

    /** How far a reader of pages reads past the last that it needs. */
    private static final long OVERREAD = 66 << 10;

    /** Where there is no index: room for a dictionary, and for pages of uneven size. */
    private static final long MARGIN = 1 << 20;

    private WantedPages() {}

    /** Adds what a column of the whole schema takes of each row group among some ranges. */
    static void add(OpenPiece piece, List<RowRange> ranges, int column, Arena arena, List<Wanted> wanted) {
        Origin origin = piece.file().origin(column);
        int stored = origin instanceof Origin.Stored own
                ? own.column()
                : origin instanceof Origin.Absent absent ? absent.witness() : -1;
        RemoteFile file = piece.partlyFetched();
        for (int first = 0, end = 0; file != null && stored >= 0 && first < ranges.size(); first = end) {
            int rowGroup = ranges.get(first).rowGroup();
            while (end < ranges.size() && ranges.get(end).rowGroup() == rowGroup) {
                end++;
            }
            try {
                wanted.add(new Wanted(file, spans(piece.chunk(rowGroup, stored), ranges.subList(first, end), arena)));
            } catch (Failure failure) {
                // The reader reports damage, with its place.
                if (failure.kind() != Failure.Kind.CORRUPT && failure.kind() != Failure.Kind.UNSUPPORTED) {
                    throw failure;
                }
            }
        }
    }

    private static List<Wanted.Span> spans(Chunk chunk, List<RowRange> ranges, Arena arena) {
        long start = chunk.metadata().start();
        long size = chunk.metadata().compressedSize();
        RowRange last = ranges.get(ranges.size() - 1);
        if (size < SHORTEST_INDEXED || last.rows() == chunk.rows()) {
            return List.of(new Wanted.Span(start, start + size));
        }
        FileRange location = chunk.metadata().offsetIndex();
        if (location == null) {
            double reach = last.mask() == null ? (double) (last.first() + last.rows()) / chunk.rows() : 1;
            return List.of(new Wanted.Span(start, start + Math.min(size, (long) (reach * size * 1.1) + MARGIN)));
        }
        try (Arena scratch = arena.open()) {
            return spans(chunk, OffsetIndex.read(chunk.load(location.offset(), location.length(), scratch)), ranges);
        }
    }

    private static List<Wanted.Span> spans(Chunk chunk, OffsetIndex index, List<RowRange> ranges) {
        long start = chunk.metadata().start();
        long limit = start + chunk.metadata().compressedSize();
        List<Wanted.Span> spans = new ArrayList<>();
        // The dictionary, and the header after it.
        long end = (index.pageCount() == 0 ? limit : index.offset(0)) + OVERREAD;
        int range = 0;
        long next = nextRow(ranges.get(0), 0);
        for (int page = 0; page < index.pageCount() && index.offset(page) < limit; page++) {
            while (next < index.firstRow(page) && range < ranges.size()) {
                next = nextRow(ranges.get(range), index.firstRow(page));
                range += next < 0 ? 1 : 0;
            }
            if (next >= 0 && (page + 1 == index.pageCount() || next < index.firstRow(page + 1))) {
                // The reader of a repeated column visits every header on its way.
                if (index.offset(page) > end && chunk.column().maxRepetition() == 0) {
                    spans.add(new Wanted.Span(start, end));
                    start = index.offset(page);
                }
                end = index.offset(page) + index.size(page) + OVERREAD;
            }
        }
        spans.add(new Wanted.Span(start, Math.min(end, limit)));
        return spans;
    }

    /** The range's first row from a row on, or -1. */
    private static long nextRow(RowRange range, long from) {
        long row = Math.max(from, range.first());
        if (range.mask() != null) {
            return range.mask().next(row);
        }
        return row < range.first() + range.rows() ? row : -1;
    }
}
