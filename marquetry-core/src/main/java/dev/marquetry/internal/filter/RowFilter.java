package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.read.EntryTest;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tests the rows that metadata could not decide, a window at a time. A column is decoded once, where it is tested. */
public final class RowFilter {
    /** Opens a column of the row group. */
    public interface Columns {
        /** A reader of the rows of {@code stretches}, one after another. */
        ColumnReader read(Column column, List<Stretch> stretches, SharedDictionary dictionary, Arena arena);
    }

    private final Resources resources;
    private final Arena arena;
    private final Map<Integer, Tested> tested = new HashMap<>();

    /** The flags of each depth of the condition. */
    private final List<byte[]> flags = new ArrayList<>();

    private RowFilter(Resources resources, Arena arena) {
        this.resources = resources;
        this.arena = arena;
    }

    /** Chooses the rows of some stretches that satisfy their conditions. */
    public static void choose(List<Stretch> stretches, Columns columns, RowMask mask, Resources resources) {
        try (Arena arena = resources.budget().open()) {
            RowFilter filter = new RowFilter(resources, arena);
            try {
                List<List<Tested>> needs = new ArrayList<>();
                for (Stretch stretch : stretches) {
                    needs.add(filter.enlist(stretch, columns));
                }
                for (int i = 0; i < stretches.size(); i++) {
                    filter.choose(stretches.get(i), needs.get(i), mask);
                }
            } finally {
                filter.tested.values().forEach(Tested::close);
            }
        }
    }

    /** Adds a stretch to each column that it tests, and returns those. */
    private List<Tested> enlist(Stretch stretch, Columns columns) {
        Set<Tested> needed = new LinkedHashSet<>();
        var unused = stretch.condition().reduce(test -> {
            Tested column = tested.computeIfAbsent(test.column().index(), index -> new Tested(test.column(), columns));
            column.tests.add(test);
            if (needed.add(column)) {
                column.stretches.add(stretch);
            }
            return test;
        });
        return List.copyOf(needed);
    }

    private void choose(Stretch stretch, List<Tested> needed, RowMask mask) {
        if (needed.isEmpty()) {
            mask.chooseAll(stretch.first(), stretch.rows());
            return;
        }
        for (long done = 0; done < stretch.rows(); ) {
            resources.workers().checkStopped();
            int rows = (int) Math.min(Window.MOST_ROWS, stretch.rows() - done);
            for (Tested column : needed) {
                rows = Math.min(rows, column.mostRows());
            }
            try (Arena scratch = arena.open()) {
                for (Tested column : needed) {
                    column.read(rows, scratch);
                }
                mask.choose(stretch.first() + done, rows, test(stretch.condition(), rows, 0));
            }
            done += rows;
        }
    }

    private byte[] test(Condition condition, int rows, int depth) {
        if (depth == flags.size()) {
            flags.add(arena.bytes(Window.MOST_ROWS));
        }
        if (condition instanceof Condition.Test test) {
            Tested column = Objects.requireNonNull(tested.get(test.column().index()));
            column.test(test, rows, flags.get(depth));
            return flags.get(depth);
        }
        Condition.Junction junction = (Condition.Junction) condition;
        byte[] result = test(junction.parts().get(0), rows, depth);
        for (Condition part : junction.parts().subList(1, junction.parts().size())) {
            byte[] other = test(part, rows, depth + 1);
            for (int i = 0; i < rows; i += Long.BYTES) {
                long left = Bytes.getLong(result, i);
                long right = Bytes.getLong(other, i);
                Bytes.putLong(result, i, junction.all() ? left & right : left | right);
            }
        }
        return result;
    }

    /** One tested column, and its place in the stretches that test it. */
    private final class Tested {
        private final Column column;
        private final Columns columns;
        private final Matcher matcher;
        private final List<Stretch> stretches = new ArrayList<>();
        private final Window window = new Window();
        private final Set<Condition.Test> tests = Collections.newSetFromMap(new IdentityHashMap<>());
        private @Nullable ColumnReader reader;

        /** A column with just one test, of its values, is decided as it is read: by the reader, where that can. */
        private @Nullable EntryTest entryTest;

        private byte[] decided = {};

        /** The window's rows of any other column. */
        private @Nullable Vector latest;

        Tested(Column column, Columns columns) {
            this.column = column;
            this.columns = columns;
            this.matcher = new Matcher(column, resources.budget());
        }

        void read(int rows, Arena scratch) {
            if (reader == null) {
                reader = columns.read(column, stretches, matcher.dictionary(), arena);
                if (tests.size() == 1 && tests.iterator().next() instanceof Condition.Member member) {
                    entryTest = matcher.entryTest(member.values());
                    decided = arena.bytes(Window.MOST_ROWS);
                }
            }
            if (entryTest == null) {
                latest = decode(reader, rows, scratch);
                return;
            }
            for (int done = 0, count; done < rows; done += count) {
                count = reader.test(entryTest, rows - done, decided, done);
                if (count == 0) {
                    count = Math.min(rows - done, window.rows());
                    try (Arena step = scratch.open()) {
                        byte[] some = step.bytes(count);
                        matcher.test(tests.iterator().next(), decode(reader, count, step), some);
                        System.arraycopy(some, 0, decided, done, count);
                    }
                }
            }
        }

        private Vector decode(ColumnReader source, int rows, Arena scratch) {
            Vector vector = new Vector(Shape.of(column), rows, scratch).keepWide();
            source.read(rows, vector);
            window.fit(vector);
            return vector;
        }

        /** The most rows that it can take at once. */
        int mostRows() {
            return entryTest == null ? window.rows() : Window.MOST_ROWS;
        }

        void test(Condition.Test test, int rows, byte[] target) {
            if (entryTest == null) {
                matcher.test(test, Objects.requireNonNull(latest), target);
            } else {
                System.arraycopy(decided, 0, target, 0, rows);
            }
        }

        void close() {
            if (reader != null) {
                reader.close();
            }
            matcher.close();
        }
    }
}
