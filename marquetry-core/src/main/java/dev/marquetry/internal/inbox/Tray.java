package dev.marquetry.internal.inbox;

import dev.marquetry.internal.batch.LeafTarget;
import dev.marquetry.internal.batch.Vocabulary;
import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.DeclaredInput;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.filter.RowFilter;
import dev.marquetry.internal.filter.RowMask;
import dev.marquetry.internal.filter.Stretch;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Tally;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of the next block while they are collected: a vector for each declared column. */
final class Tray implements AutoCloseable {
    private final DeclaredInput input;
    private final Arena arena;
    private final List<LeafTarget> leaves = new ArrayList<>();
    private int rows;

    /** An empty tray, which closes its arena. */
    Tray(DeclaredInput input, Map<Integer, Vocabulary> vocabularies, int expectedRows, Arena arena) {
        this.input = input;
        this.arena = arena;
        for (Column column : input.declaredSchema().columns()) {
            Vector vector = new Vector(Shape.of(column), expectedRows, arena);
            leaves.add(new LeafTarget(vector, vocabularies.get(column.index())));
        }
    }

    int rows() {
        return rows;
    }

    void add(Rows batch, int from, int to) {
        batch.appendTo(leaves, from, to, arena);
        rows += to - from;
    }

    /**
     * Stores the chosen columns of the rows that pass the filter, and adds them to a tally. If it fails, it has done
     * nothing and can be repeated.
     *
     * @return null if no row passes
     */
    @Nullable
    Block store(ColumnGroups groups, Tally tally, Tapes tapes, Resources resources) {
        try (Arena scratch = resources.budget().open()) {
            Selection passing = passing(resources, scratch);
            if (passing.size() == 0) {
                return null;
            }
            long[] entries = new long[input.schema().columns().size()];
            long[] bytes = new long[entries.length];
            Block block = new Block(passing.size(), groups);
            try {
                block.store(
                        0,
                        (column, target) -> {
                            Vector vector = leaves.get(input.declaredColumn(column))
                                    .vector()
                                    .select(passing, target);
                            entries[column] = vector.entries();
                            bytes[column] = decodedBytes(vector);
                            return vector;
                        },
                        tapes);
            } catch (RuntimeException e) {
                block.close();
                throw e;
            }
            tally.addRows(block.rows());
            for (int column = 0; column < entries.length; column++) {
                tally.addWeight(column, entries[column], bytes[column]);
            }
            return block;
        }
    }

    private static long decodedBytes(Vector vector) {
        if (!vector.shape().binary()) {
            return (long) vector.entries() * Math.max(1, vector.shape().width());
        }
        if (vector.values() instanceof Coded) {
            return (long) vector.entries() * Short.BYTES;
        }
        Binaries values = vector.binaries();
        return values.start(values.size());
    }

    private Selection passing(Resources resources, Arena scratch) {
        if (input.condition() instanceof Condition.Constant constant) {
            return Selection.range(0, constant == Condition.Constant.TRUE ? rows : 0);
        }
        RowMask mask = new RowMask(0, rows, scratch);
        RowFilter.choose(
                List.of(new Stretch(0, rows, input.condition())),
                (column, stretches, dictionary, readerArena) ->
                        new Cursor(leaves.get(column.index()).vector()),
                mask,
                resources);
        int[] indexes = scratch.ints(mask.count());
        for (int i = 0, from = 0; i < mask.count(); i++) {
            indexes[i] = (int) mask.next(from);
            from = indexes[i] + 1;
        }
        return new Selection.Indexes(indexes, 0, (int) mask.count());
    }

    @Override
    public void close() {
        arena.close();
    }

    private static final class Cursor implements ColumnReader {
        private final Vector vector;
        private int next;

        Cursor(Vector vector) {
            this.vector = vector;
        }

        @Override
        public void read(int count, Vector target) {
            if (vector.shape().binary()) {
                // The filter knows nothing of a vocabulary's codes.
                target.binaries();
            }
            target.append(vector, next, next + count);
            next += count;
        }

        @Override
        public void close() {}
    }
}
