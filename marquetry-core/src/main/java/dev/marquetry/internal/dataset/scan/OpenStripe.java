package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.StripeReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open pieces of a stripe. Each column passes through them in turn. */
final class OpenStripe implements StripeReader {
    private final Scan scan;
    private final Arena loadedFiles;
    private final List<OpenPiece> pieces = new ArrayList<>();
    private long rows;
    private boolean dropsRows;

    OpenStripe(Scan scan, Arena loadedFiles) {
        this.scan = scan;
        this.loadedFiles = loadedFiles;
    }

    void add(Piece piece) {
        OpenPiece open = scan.open(piece, loadedFiles);
        pieces.add(open);
        scan.filter().apply(open, scan, loadedFiles);
        rows += open.rows();
        dropsRows |= open.rows() < piece.rows();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena) {
        return new JoinedReader(scan.chosen(column), dictionary, arena);
    }

    @Override
    public @Nullable Chunk wholeChunk(int column) {
        if (dropsRows || pieces.size() != 1) {
            return null;
        }
        OpenPiece piece = pieces.get(0);
        if (piece.ranges().size() != 1
                || !(piece.file().origin(scan.chosen(column)) instanceof Origin.Stored stored)
                || stored.levels() != null
                || stored.widening() != null) {
            return null;
        }
        Chunk chunk = piece.chunk(piece.ranges().get(0).rowGroup(), stored.column());
        return chunk.rows() == rows ? chunk : null;
    }

    /** Closes every file, and then reports the first that changed while it was read. */
    @Override
    public void close() {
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
