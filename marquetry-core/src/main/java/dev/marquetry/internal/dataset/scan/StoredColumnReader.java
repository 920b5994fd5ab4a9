package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.source.ColumnReader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a column of one piece as its file stores it, with one chunk open at a time. */
final class StoredColumnReader implements ColumnReader {
    private final OpenPiece piece;
    private final int column;
    private final @Nullable SharedDictionary dictionary;
    private final Codecs codecs;
    private final Arena arena;
    private int nextRange;
    private long leftInRange;
    private int rowGroup = -1;
    private long position;
    private @Nullable ChunkReader reader;
    private @Nullable Chunk chunk;

    StoredColumnReader(OpenPiece piece, int column, @Nullable SharedDictionary dictionary, Codecs codecs, Arena arena) {
        this.piece = piece;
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
                    enter(piece.ranges().get(nextRange++));
                }
                int count = (int) Math.min(left, leftInRange);
                Objects.requireNonNull(reader).read(count, target);
                position += count;
                leftInRange -= count;
                left -= count;
            }
        } catch (Failure failure) {
            // The footer names the place of a chunk that it cannot parse.
            Failure inFile = chunk == null || failure.kind() == Failure.Kind.STORAGE
                    ? failure
                    : failure.at("row group " + rowGroup + ", column "
                            + chunk.column().name());
            throw Summariser.placed(inFile, piece.file().entry());
        }
    }

    private void enter(RowRange range) {
        if (reader == null || range.rowGroup() != rowGroup) {
            close();
            rowGroup = range.rowGroup();
            position = 0;
            chunk = piece.chunk(rowGroup, column);
            reader = new ChunkReader(chunk, codecs, dictionary, arena);
        }
        if (range.first() > position) {
            reader.skip(range.first() - position);
        }
        position = range.first();
        leftInRange = range.rows();
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        reader = null;
        chunk = null;
    }
}
