package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.Widening;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.storage.FileEntry;
import java.util.Arrays;

/** Gives a column whose levels or type differ from the file's, or one that is made from the levels of a sibling. */
final class AdaptedReader implements ColumnReader {
    /** Bounds the copy in the file's own form. */
    private static final int BATCH_ROWS = 4096;

    private final ColumnReader reader;
    private final FileEntry file;
    private final Column column;
    private final Origin origin;
    private final Arena arena;

    AdaptedReader(ColumnReader reader, OpenPiece piece, int column, Origin origin, Arena arena) {
        this.reader = reader;
        this.file = piece.file().entry();
        this.column = piece.column(column);
        this.origin = origin;
        this.arena = arena;
    }

    @Override
    public void read(int rows, Vector target) {
        for (int left = rows; left > 0; left -= BATCH_ROWS) {
            int count = Math.min(left, BATCH_ROWS);
            try (Arena scratch = arena.open()) {
                Vector source = new Vector(Shape.of(column), count, scratch);
                reader.read(count, source);
                if (origin instanceof Origin.Absent absent) {
                    appendNulls(source, absent, target, scratch);
                } else {
                    appendStored(source, (Origin.Stored) origin, target, scratch);
                }
                target.addRows(count);
            }
        }
    }

    private void appendStored(Vector source, Origin.Stored stored, Vector target, Arena scratch) {
        int[] levels = stored.levels();
        target.repetitions()
                .append(source.repetitions(), 0, source.repetitions().size());
        if (levels == null) {
            target.definitions()
                    .append(source.definitions(), 0, source.definitions().size());
        } else if (column.maxDefinition() == 0) {
            target.definitions().appendRun(levels[0], source.rows());
        } else {
            new Widening.Words(level -> levels[(int) level]).map(source.definitions(), target.definitions(), scratch);
        }
        if (source.valueCount() == 0) {
            return;
        }
        if (stored.widening() == null) {
            target.appendValues(source.values(), 0, source.valueCount());
            return;
        }
        try {
            stored.widening().append(source, target, scratch);
        } catch (Failure failure) {
            throw Summariser.placed(failure.at("column " + column.name()), file);
        }
    }

    /** Keeps the witness's entries that start a value of the parent, and cuts their levels off there. */
    private void appendNulls(Vector witness, Origin.Absent absent, Vector target, Arena scratch) {
        int[] levels = absent.levels();
        long[] definitions = scratch.longs(Values.BATCH);
        long[] repetitions = scratch.longs(Values.BATCH);
        Arrays.fill(repetitions, 0);
        for (int done = 0; done < witness.entries(); done += Values.BATCH) {
            int count = Math.min(Values.BATCH, witness.entries() - done);
            witness.definitions().read(done, count, definitions);
            if (column.maxRepetition() > 0) {
                witness.repetitions().read(done, count, repetitions);
            }
            int kept = 0;
            for (int i = 0; i < count; i++) {
                if (repetitions[i] <= absent.repetition()) {
                    repetitions[kept] = repetitions[i];
                    definitions[kept++] = levels[(int) Math.min(definitions[i], levels.length - 1)];
                }
            }
            if (target.shape().maxRepetition() > 0) {
                target.repetitions().append(repetitions, kept);
            }
            target.definitions().append(definitions, kept);
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
