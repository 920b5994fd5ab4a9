package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.fetch.RemoteFile;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a dataset's files: what its stripes share, and how each piece gives each column. */
public final class Scan {
    private final Schema schema;
    private final int[] chosen;
    private final BitSet given = new BitSet();
    private final ScanFilter filter;
    private final Resources resources;
    private final SharedFooters footers;
    private volatile FileQueue queue;
    private volatile boolean begun;

    /** {@code schema} has every column of the dataset, and {@code chosen} those of them that stripes give. */
    public Scan(Schema schema, int[] chosen, ScanFilter filter, SchemaCache schemas, Resources resources) {
        this.schema = schema;
        this.chosen = chosen;
        for (int column : chosen) {
            given.set(column);
        }
        this.filter = filter;
        this.resources = resources;
        this.footers = new SharedFooters(resources.budget(), schemas);
        this.queue = FileQueue.forData(List.of(), resources);
    }

    /** As {@link Source#stripes} describes. */
    public List<Stripe> stripes(List<DataFile> files, int rows, int threads, long leastWhole, long mostWhole) {
        List<FileEntry> entries = new ArrayList<>();
        for (DataFile file : files) {
            if (file.rows() > 0) {
                entries.add(file.entry());
            }
        }
        queue.close();
        queue = FileQueue.forData(entries, resources);
        begun = false;
        return new StripePlanner(files, this).plan(rows, threads, leastWhole, mostWhole);
    }

    ScanFilter filter() {
        return filter;
    }

    Resources resources() {
        return resources;
    }

    /** The number in the whole schema of a column that stripes give. */
    int chosen(int column) {
        return chosen[column];
    }

    boolean gives(int column) {
        return given.get(column);
    }

    int width() {
        return chosen.length;
    }

    /** Starts to fetch the remote files among a stripe's pieces, all at once. */
    void start(List<Piece> pieces, IdentityHashMap<Piece, RemoteFile> started) {
        FileQueue files = queue;
        for (Piece piece : pieces) {
            if (files.isRemote(piece.file().entry())) {
                started.put(
                        piece,
                        files.take(
                                piece.file().entry(),
                                piece.first() == piece.file().firstRow()));
            }
        }
        // Only a second stripe shows that more than the first rows are wanted.
        if (begun && !started.isEmpty()) {
            files.lookAhead();
        }
        begun = true;
    }

    OpenPiece open(Piece piece, @Nullable RemoteFile started, Arena arena) {
        try {
            return new OpenPiece(
                    piece, started != null ? started : OpenPiece.openLocal(piece, resources.storage(), arena), footers);
        } catch (Failure failure) {
            throw Summariser.placed(failure, piece.file().entry());
        }
    }

    /** Reads any column of the whole schema over some ranges of the piece. */
    ColumnReader read(
            OpenPiece piece, List<RowRange> ranges, int column, @Nullable SharedDictionary dictionary, Arena arena) {
        DataFile file = piece.file();
        Origin origin = file.origin(column);
        if (origin instanceof Origin.Stored stored) {
            ColumnReader reader = new StoredColumnReader(
                    piece,
                    ranges,
                    stored.column(),
                    stored.widening() == null ? dictionary : null,
                    resources.codecs(),
                    arena);
            return stored.levels() == null && stored.widening() == null
                    ? reader
                    : new AdaptedReader(reader, piece, stored.column(), stored, arena);
        }
        if (origin instanceof Origin.Absent absent) {
            if (absent.witness() < 0) {
                return new NullReader(absent.levels()[0]);
            }
            ColumnReader witness =
                    new StoredColumnReader(piece, ranges, absent.witness(), null, resources.codecs(), arena);
            return new AdaptedReader(witness, piece, absent.witness(), absent, arena);
        }
        Scalar value = origin instanceof Origin.FolderKey folder
                ? FolderValues.value(file.partitionPath(), folder.key(), schema.column(column))
                : file.path();
        return new ConstantReader(value, dictionary, arena);
    }

    private record ConstantReader(
            @Nullable Scalar value, @Nullable SharedDictionary dictionary, Arena arena) implements ColumnReader {
        @Override
        public void read(int rows, Vector target) {
            Scalar.appendRows(value, rows, target, dictionary, arena);
        }

        @Override
        public void close() {}
    }

    /** Every row is null at one definition level. */
    private record NullReader(int level) implements ColumnReader {
        @Override
        public void read(int rows, Vector target) {
            if (target.shape().maxRepetition() > 0) {
                target.repetitions().appendRun(0, rows);
            }
            target.definitions().appendRun(level, rows);
            target.addRows(rows);
        }

        @Override
        public void close() {}
    }
}
