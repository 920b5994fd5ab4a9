package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.ReadAhead;
import dev.marquetry.internal.fetch.RemoteFile;
import dev.marquetry.internal.fetch.Wanted;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.KeptPages;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.StripeReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open pieces of a stripe. Each column passes through them in turn. */
final class OpenStripe implements StripeReader {
    private final Scan scan;
    private final Arena loadedFiles;
    private final List<OpenPiece> pieces = new ArrayList<>();
    // By identity: linking a record's hashCode would cost a small job 15 ms.
    private final IdentityHashMap<Piece, RemoteFile> started = new IdentityHashMap<>();
    private @Nullable List<Integer> expectedColumns;
    private long expectedRows = Long.MAX_VALUE;
    private volatile boolean awaitsPlan;
    private @Nullable ReadAhead readAhead;
    private long rows;
    private boolean dropsRows;

    OpenStripe(Scan scan, Arena loadedFiles) {
        this.scan = scan;
        this.loadedFiles = loadedFiles;
    }

    void addAll(List<Piece> all, long spareBytes) {
        scan.start(all, started);
        long room = spareBytes;
        for (Piece piece : all) {
            scan.resources().workers().checkStopped();
            KeptPages kept = new KeptPages(room, loadedFiles);
            add(piece, kept);
            room = kept.seal();
        }
    }

    private void add(Piece piece, KeptPages kept) {
        OpenPiece open = scan.open(piece, started.remove(piece), loadedFiles);
        pieces.add(open);
        if (open.partlyFetched() != null) {
            awaitsPlan = true;
        }
        scan.filter().apply(open, scan, kept, loadedFiles);
        rows += open.rows();
        dropsRows |= open.rows() < piece.rows();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void expect(@Nullable List<Integer> columns, long firstRows) {
        expectedColumns = columns;
        expectedRows = firstRows;
        if (readAhead != null) {
            readAhead.close();
            awaitsPlan = true;
            planReads();
        }
    }

    private void planReads() {
        if (awaitsPlan) {
            synchronized (this) {
                if (awaitsPlan) {
                    readAhead = new ReadAhead(wanted(), scan.resources());
                    awaitsPlan = false;
                }
            }
        }
    }

    private List<List<Wanted>> wanted() {
        List<List<Wanted>> columns = new ArrayList<>();
        for (int column = 0; column < scan.width(); column++) {
            if (expectedColumns != null && !expectedColumns.contains(column)) {
                continue;
            }
            List<Wanted> chunks = new ArrayList<>();
            long left = expectedRows;
            for (OpenPiece piece : pieces) {
                WantedPages.add(piece, firstRows(piece.ranges(), left), scan.chosen(column), loadedFiles, chunks);
                left -= piece.rows();
            }
            columns.add(chunks);
        }
        return columns;
    }

    private static List<RowRange> firstRows(List<RowRange> ranges, long rows) {
        List<RowRange> first = new ArrayList<>();
        long left = rows;
        for (int i = 0; i < ranges.size() && left > 0; i++) {
            RowRange range = ranges.get(i);
            first.add(range.rows() <= left ? range : new RowRange(range.rowGroup(), range.first(), left, null));
            left -= range.rows();
        }
        return first;
    }

    @Override
    public ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena) {
        planReads();
        return new JoinedReader(scan.chosen(column), dictionary, arena);
    }

    @Override
    public @Nullable Chunk wholeChunk(int column) {
        List<StoredRows> parts = storedRows();
        Chunk chunk = dropsRows || parts.size() != 1 ? null : parts.get(0).wholeChunk(column);
        if (chunk != null) {
            planReads();
        }
        return chunk;
    }

    List<StoredRows> storedRows() {
        List<StoredRows> parts = new ArrayList<>();
        for (OpenPiece piece : pieces) {
            for (RowRange range : piece.ranges()) {
                parts.add(new StoredRows(scan, piece, range));
            }
        }
        return parts;
    }

    /** Closes every file, and then reports the first that changed while it was read. */
    @Override
    public void close() {
        if (readAhead != null) {
            readAhead.close();
        }
        for (RemoteFile file : started.values()) {
            file.close();
        }
        started.clear();
        Failure first = null;
        for (OpenPiece piece : pieces) {
            try {
                piece.close();
            } catch (Failure failure) {
                first = first == null ? failure : first;
            }
        }
        pieces.clear();
        loadedFiles.close();
        if (first != null) {
            throw first;
        }
    }

    private final class JoinedReader implements ColumnReader {
        private final int column;
        private final @Nullable SharedDictionary dictionary;
        private final Arena arena;
        private int nextPiece;
        private long leftInPiece;
        private @Nullable ColumnReader current;

        JoinedReader(int column, @Nullable SharedDictionary dictionary, Arena arena) {
            this.column = column;
            this.dictionary = dictionary;
            this.arena = arena;
        }

        @Override
        public void read(int count, Vector target) {
            for (int left = count; left > 0; ) {
                if (current == null || leftInPiece == 0) {
                    close();
                    OpenPiece piece = pieces.get(nextPiece++);
                    leftInPiece = piece.rows();
                    current = scan.read(piece, piece.ranges(), column, dictionary, arena);
                }
                int taken = (int) Math.min(left, leftInPiece);
                current.read(taken, target);
                leftInPiece -= taken;
                left -= taken;
            }
        }

        @Override
        public void close() {
            if (current != null) {
                current.close();
                current = null;
            }
        }
    }
}
