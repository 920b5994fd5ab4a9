package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.fetch.RemoteFile;
import dev.marquetry.internal.filter.Skipping;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.parquet.read.KeptPages;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece with its file and footer at hand. */
final class OpenPiece implements AutoCloseable {
    private final Piece piece;
    private final SharedFooters footers;
    private final SharedFooters.Loan loan;
    private final InputFile input;
    private final Footer footer;
    private final BitSet keptColumns = new BitSet();
    private List<RowRange> ranges;
    private @Nullable KeptPages keptPages;

    /** Takes over an open file. */
    OpenPiece(Piece piece, InputFile input, SharedFooters footers) {
        this.piece = piece;
        this.footers = footers;
        this.input = input;
        this.loan = footers.borrow(piece);
        try {
            this.footer = loan.footer(input);
            this.ranges = ranges(piece, loan.starts(), footer.rowGroupCount());
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    static InputFile openLocal(Piece piece, Storage storage, Arena arena) {
        if (!piece.isReadAtOnce()) {
            return storage.open(piece.file().entry());
        }
        try (InputFile file = storage.open(piece.file().entry())) {
            return new LoadedFile(file, arena);
        }
    }

    private static List<RowRange> ranges(Piece piece, long[] starts, int rowGroups) {
        List<RowRange> ranges = new ArrayList<>();
        int found = Arrays.binarySearch(starts, 0, rowGroups, piece.first());
        for (int rowGroup = found >= 0 ? found : -found - 2;
                rowGroup < rowGroups && starts[rowGroup] < piece.end();
                rowGroup++) {
            long first = Math.max(piece.first(), starts[rowGroup]);
            long end = Math.min(piece.end(), starts[rowGroup + 1]);
            if (end > first) {
                ranges.add(new RowRange(rowGroup, first - starts[rowGroup], end - first, null));
            }
        }
        return ranges;
    }

    DataFile file() {
        return piece.file();
    }

    Footer footer() {
        return footer;
    }

    /** Its file, if that is remote and not held whole. */
    @Nullable
    RemoteFile partlyFetched() {
        return input instanceof RemoteFile remote && remote.tailStart() > 0 ? remote : null;
    }

    /** The rows that its columns give, in order. No range is empty, and several may lie in one row group. */
    List<RowRange> ranges() {
        return ranges;
    }

    /** Leaves only some rows. Called before any other thread sees the piece. */
    void narrow(List<RowRange> matching) {
        ranges = matching;
    }

    /** Has the readers of a stored column share their pages. Called before any other thread sees the piece. */
    void keep(int column, KeptPages pages) {
        keptColumns.set(column);
        keptPages = pages;
    }

    void sharePages(int column, ChunkReader reader) {
        if (keptPages != null && keptColumns.get(column)) {
            reader.share(keptPages);
        }
    }

    Skipping skipping(Arena arena) {
        return ScanFilter.skipping(file(), input, footer, arena);
    }

    long rows() {
        long rows = 0;
        for (RowRange range : ranges) {
            rows += range.rows();
        }
        return rows;
    }

    Column column(int column) {
        return footer.schema().column(column);
    }

    Chunk chunk(int rowGroup, int column) {
        return Chunk.of(input, footer, rowGroup, column);
    }

    @Override
    public void close() {
        footers.giveBack(loan);
        input.close();
    }
}
