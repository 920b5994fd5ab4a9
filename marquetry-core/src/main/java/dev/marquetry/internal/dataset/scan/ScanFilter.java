package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.Widening;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.ReadAhead;
import dev.marquetry.internal.fetch.Wanted;
import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.filter.FileColumn;
import dev.marquetry.internal.filter.RowFilter;
import dev.marquetry.internal.filter.RowMask;
import dev.marquetry.internal.filter.Skipping;
import dev.marquetry.internal.filter.Stretch;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.KeptPages;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.storage.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A dataset's filter, and what it leaves of a folder, of a file and of a piece. Immutable. */
public final class ScanFilter {
    private final Condition condition;
    private final Map<Integer, String> keys;
    private final int width;

    /** {@code keys} names the folders' key of some columns. Those from {@code width} on exist only in folders. */
    public ScanFilter(Condition condition, Map<Integer, String> keys, int width) {
        this.condition = condition;
        this.keys = keys;
        this.width = width;
    }

    /** What is left to test in a folder. */
    public Condition inFolder(String partitionPath) {
        return keys.isEmpty() ? condition : condition.reduce(test -> byFolder(test, partitionPath));
    }

    /** What is left to test of the columns that a file stores. */
    public Condition inFile(DataFile file) {
        Condition left = inFolder(file.partitionPath());
        return left instanceof Condition.Constant ? left : left.reduce(test -> byOrigin(test, file));
    }

    /** Judges the result of {@link #inFile} by the file's metadata. */
    public static Skipping skipping(DataFile file, InputFile input, Footer footer, Arena arena) {
        return new Skipping(input, footer, tested -> {
            if (!(file.origin(tested.index()) instanceof Origin.Stored stored)) {
                return null;
            }
            Column column = footer.schema().column(stored.column());
            Widening widening = stored.widening();
            return new FileColumn(
                    column, widening == null ? null : value -> widen(value, widening, column, tested, arena));
        });
    }

    boolean passesAll() {
        return condition == Condition.Constant.TRUE;
    }

    /** Narrows a piece to its matching rows. Their masks live in the arena. */
    void apply(OpenPiece piece, Scan scan, KeptPages kept, Arena arena) {
        Condition left = inFile(piece.file());
        if (left == Condition.Constant.TRUE) {
            return;
        }
        for (int column : left.columns()) {
            if (scan.gives(column) && piece.file().origin(column) instanceof Origin.Stored stored) {
                piece.keep(stored.column(), kept);
            }
        }
        Skipping skipping = piece.skipping(arena);
        List<List<Stretch>> candidates = new ArrayList<>();
        try {
            for (RowRange range : piece.ranges()) {
                candidates.add(
                        skipping.candidates(range.rowGroup(), new Stretch(range.first(), range.rows(), left), arena));
            }
        } catch (Failure failure) {
            throw Summariser.placed(failure, piece.file().entry());
        }
        if (piece.partlyFetched() == null) {
            test(piece, candidates, scan, kept, arena);
            return;
        }
        ReadAhead readAhead = new ReadAhead(List.of(tested(piece, candidates, left, arena)), scan.resources());
        try (readAhead) {
            test(piece, candidates, scan, kept, arena);
        }
    }

    /** The pages that metadata leaves to be tested. They are read row group by row group. */
    private static List<Wanted> tested(OpenPiece piece, List<List<Stretch>> candidates, Condition left, Arena arena) {
        List<Wanted> wanted = new ArrayList<>();
        for (int column : left.columns()) {
            for (int i = 0; i < candidates.size(); i++) {
                List<Stretch> open = new ArrayList<>(candidates.get(i));
                open.removeIf(stretch -> !stretch.condition().columns().contains(column));
                WantedPages.add(piece, ranges(piece.ranges().get(i).rowGroup(), open), column, arena, wanted);
            }
        }
        return wanted;
    }

    private static void test(
            OpenPiece piece, List<List<Stretch>> stretchesOfRanges, Scan scan, KeptPages kept, Arena arena) {
        List<RowRange> matching = new ArrayList<>();
        for (int i = 0; i < stretchesOfRanges.size(); i++) {
            RowRange range = piece.ranges().get(i);
            List<Stretch> candidates = stretchesOfRanges.get(i);
            if (candidates.isEmpty()) {
                continue;
            }
            RowMask mask = new RowMask(range.first(), range.rows(), arena);
            RowFilter.choose(candidates, new RowGroupColumns(scan, piece, range.rowGroup()), mask, scan.resources());
            kept.settle(mask.count() > 0);
            if (mask.count() == range.rows()) {
                matching.add(range);
                mask.release(arena);
            } else if (mask.count() > 0) {
                matching.add(new RowRange(range.rowGroup(), mask.next(range.first()), mask.count(), mask));
            } else {
                mask.release(arena);
            }
        }
        piece.narrow(matching);
    }

    private record RowGroupColumns(Scan scan, OpenPiece piece, int rowGroup) implements RowFilter.Columns {
        @Override
        public ColumnReader read(Column column, List<Stretch> stretches, SharedDictionary dictionary, Arena arena) {
            return scan.read(piece, ranges(rowGroup, stretches), column.index(), dictionary, arena);
        }

        @Override
        public double bytesPerRow(Column column) {
            if (!(piece.file().origin(column.index()) instanceof Origin.Stored stored)) {
                return 0;
            }
            try {
                Chunk chunk = piece.chunk(rowGroup, stored.column());
                return (double) chunk.metadata().uncompressedSize() / chunk.rows();
            } catch (Failure failure) {
                throw Summariser.placed(failure, piece.file().entry());
            }
        }
    }

    private static List<RowRange> ranges(int rowGroup, List<Stretch> stretches) {
        List<RowRange> ranges = new ArrayList<>();
        for (Stretch stretch : stretches) {
            ranges.add(new RowRange(rowGroup, stretch.first(), stretch.rows(), null));
        }
        return ranges;
    }

    private Condition byFolder(Condition.Test test, String partitionPath) {
        String key = keys.get(test.column().index());
        if (key == null) {
            return test;
        }
        boolean derived = test.column().index() >= width;
        if (FolderValues.segment(partitionPath, key) == null) {
            return derived ? test.given(null) : test;
        }
        try {
            return test.given(FolderValues.value(partitionPath, key, test.column()));
        } catch (Failure misfit) {
            if (derived) {
                throw misfit.at(partitionPath);
            }
            // The folder is only a label; the file's own values decide.
            return test;
        }
    }

    private static Condition byOrigin(Condition.Test test, DataFile file) {
        Origin origin = file.origin(test.column().index());
        if (origin instanceof Origin.FilePath) {
            return test.given(file.path());
        }
        if (origin instanceof Origin.Absent absent) {
            return absent.witness() < 0 && test instanceof Condition.Presence presence
                    ? Condition.of(presence.present() == (absent.levels()[0] >= presence.level()))
                    : test.given(null);
        }
        return test;
    }

    private static Scalar widen(Scalar value, Widening widening, Column from, Column to, Arena arena) {
        try (Arena scratch = arena.open()) {
            Vector narrow = new Vector(Shape.of(from), 1, scratch);
            Vector wide = new Vector(Shape.of(to), 1, scratch);
            Scalar.appendRows(value, 1, narrow);
            widening.append(narrow, wide, scratch);
            return Scalar.ofValue(wide, 0);
        }
    }
}
