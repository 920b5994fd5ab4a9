package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.RemoteFile;
import dev.marquetry.internal.filter.RowMask;
import dev.marquetry.internal.filter.Window;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.read.Bitmap;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.parquet.read.Sieve;
import dev.marquetry.internal.source.ColumnReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a column of one piece as its file stores it, with one chunk open at a time. */
final class StoredColumnReader implements ColumnReader {
    private final OpenPiece piece;
    private final List<RowRange> ranges;
    private final int column;
    private final @Nullable SharedDictionary dictionary;
    private final Codecs codecs;
    private final Arena arena;
    private final Window window = new Window();
    private int nextRange;
    private @Nullable RowMask mask;
    private long leftInRange;
    private int rowGroup = -1;

    /** The next row to give, and the one that the chunk's reader is at. That follows only when a row is needed. */
    private long position;

    private long reached;
    private @Nullable ChunkReader reader;
    private @Nullable Chunk chunk;

    StoredColumnReader(
            OpenPiece piece,
            List<RowRange> ranges,
            int column,
            @Nullable SharedDictionary dictionary,
            Codecs codecs,
            Arena arena) {
        this.piece = piece;
        this.ranges = ranges;
        this.column = column;
        this.dictionary = dictionary;
        this.codecs = codecs;
        this.arena = arena;
    }

    @Override
    public void read(int rows, Vector target) {
        try {
            for (int left = rows; left > 0; ) {
                if (leftInRange == 0) {
                    enter(ranges.get(nextRange++));
                }
                int count = (int) Math.min(left, leftInRange);
                if (mask == null) {
                    readNext(count, target);
                } else {
                    count = gather(mask, count, target);
                }
                leftInRange -= count;
                left -= count;
            }
        } catch (Failure failure) {
            throw placed(failure);
        }
    }

    @Override
    public int sift(Sieve sieve, Bitmap candidates, int from, int rows) {
        try {
            if (leftInRange == 0) {
                enter(ranges.get(nextRange++));
            }
            int most = (int) Math.min(rows, leftInRange);
            int count = candidates.leadingClear(from, most);
            if (count == 0) {
                count = reader().sift(sieve, candidates, from, most);
                reached += count;
            }
            position += count;
            leftInRange -= count;
            return count;
        } catch (Failure failure) {
            throw placed(failure);
        }
    }

    private Failure placed(Failure failure) {
        // The footer names the place of a chunk that it cannot parse.
        Failure inFile = chunk == null || failure.kind() == Failure.Kind.STORAGE
                ? failure
                : failure.at(
                        "row group " + rowGroup + ", column " + chunk.column().name());
        return Summariser.placed(inFile, piece.file().entry());
    }

    private void enter(RowRange range) {
        if (reader == null || range.rowGroup() != rowGroup) {
            close();
            rowGroup = range.rowGroup();
            reached = 0;
            chunk = piece.chunk(rowGroup, column);
            reader = new ChunkReader(chunk, codecs, dictionary, arena);
            piece.sharePages(column, reader);
        }
        position = range.first();
        mask = range.mask();
        leftInRange = range.rows();
    }

    /** Appends up to {@code wanted} chosen rows and counts them. Where they cannot be picked, it decodes a window. */
    private int gather(RowMask chosen, int wanted, Vector target) {
        position = chosen.next(position);
        try (Arena scratch = arena.open()) {
            int[] indexes = scratch.ints(Window.MOST_ROWS);
            ChunkReader source = reader();
            int choice = source.rowsToPick();
            if (choice > 0) {
                int picked = chosen.list(position, choice, Math.min(wanted, Values.BATCH), indexes);
                position += indexes[picked - 1] + 1;
                reached = position;
                source.pick(indexes, picked, target);
                return picked;
            }
            int count = chosen.list(position, window.rows(), wanted, indexes);
            int span = indexes[count - 1] + 1;
            Vector decoded = new Vector(target.shape(), span, scratch);
            readNext(span, decoded);
            window.fit(decoded);
            target.append(
                    count == span ? decoded : decoded.select(new Selection.Indexes(indexes, 0, count), scratch),
                    0,
                    count);
            return count;
        }
    }

    private void readNext(int rows, Vector target) {
        reader().read(rows, target);
        position += rows;
        reached = position;
    }

    /** The chunk's reader, at the next row to give. */
    private ChunkReader reader() {
        ChunkReader open = Objects.requireNonNull(reader);
        if (position > reached) {
            open.skip(position - reached);
            reached = position;
        }
        return open;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        RemoteFile remote = piece.partlyFetched();
        if (remote != null && chunk != null) {
            long start = chunk.metadata().start();
            remote.finished(start, start + chunk.metadata().compressedSize());
        }
        reader = null;
        chunk = null;
    }
}
