package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.read.Bitmap;
import dev.marquetry.internal.parquet.read.Sieve;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Tests the rows that metadata could not decide, a window at a time. Each part of a junction sees only the rows that
 * the parts before it left open, and the parts that have decided the most rows for their cost go first.
 */
public final class RowFilter {
    /** The columns of the row group. */
    public interface Columns {
        /** A reader of the rows of {@code stretches}, one after another. */
        ColumnReader read(Column column, List<Stretch> stretches, SharedDictionary dictionary, Arena arena);

        /** What a row takes of its pages before compression. Without pages, columns count as alike. */
        default double bytesPerRow(Column column) {
            return Long.BYTES;
        }
    }

    /** Sifting the same pages several times beats decoding them once, for so few tests of so narrow a column. */
    private static final int FEW_TESTS = 8;

    private static final int NARROW_BYTES = 3;

    private final Columns columns;
    private final Resources resources;
    private final Arena arena;
    private final List<TestedColumn> readers = new ArrayList<>();
    private final IdentityHashMap<Condition, TestedColumn> readerOfTest = new IdentityHashMap<>();

    /** What each test has seen, which outlasts the stretch. */
    private final IdentityHashMap<Condition, Score> scores = new IdentityHashMap<>();

    /** The window's candidates, and then two for each depth of the condition. */
    private final List<Bitmap> bitmaps = new ArrayList<>();

    private RowFilter(Columns columns, Resources resources, Arena arena) {
        this.columns = columns;
        this.resources = resources;
        this.arena = arena;
    }

    /** Chooses the rows of some stretches that satisfy their conditions. */
    public static void choose(List<Stretch> stretches, Columns columns, RowMask mask, Resources resources) {
        try (Arena arena = resources.budget().open()) {
            RowFilter filter = new RowFilter(columns, resources, arena);
            try {
                filter.choose(stretches, mask);
            } finally {
                for (TestedColumn column : filter.readers) {
                    column.close();
                }
            }
        }
    }

    private void choose(List<Stretch> stretches, RowMask mask) {
        addReaders(stretches);
        List<List<TestedColumn>> needs = new ArrayList<>();
        for (Stretch stretch : stretches) {
            List<TestedColumn> needed = new ArrayList<>();
            for (Condition.Test test : testsOf(stretch.condition(), new ArrayList<>())) {
                if (readerOf(test).enlist(stretch, test)) {
                    needed.add(readerOf(test));
                }
            }
            needs.add(needed);
        }
        for (TestedColumn column : readers) {
            column.open();
        }
        for (int i = 0; i < stretches.size(); i++) {
            choose(stretches.get(i), needs.get(i), mask);
        }
    }

    private static List<Condition.Test> testsOf(Condition condition, List<Condition.Test> found) {
        if (condition instanceof Condition.Junction junction) {
            for (Condition part : junction.parts()) {
                testsOf(part, found);
            }
        } else if (condition instanceof Condition.Test test) {
            found.add(test);
        }
        return found;
    }

    private void addReaders(List<Stretch> stretches) {
        Map<Integer, List<Condition.Test>> byColumn = new HashMap<>();
        for (Stretch stretch : stretches) {
            for (Condition.Test test : testsOf(stretch.condition(), new ArrayList<>())) {
                if (scores.putIfAbsent(test, new Score()) == null) {
                    byColumn.computeIfAbsent(test.column().index(), unused -> new ArrayList<>())
                            .add(test);
                }
            }
        }
        for (List<Condition.Test> tests : byColumn.values()) {
            Column column = tests.get(0).column();
            boolean shared = tests.size() > FEW_TESTS || columns.bytesPerRow(column) > NARROW_BYTES;
            for (int i = 0; i < tests.size(); i++) {
                if (i == 0 || !shared) {
                    readers.add(new TestedColumn(column, columns, resources.budget(), arena));
                }
                readerOfTest.put(tests.get(i), readers.get(readers.size() - 1));
            }
        }
    }

    private TestedColumn readerOf(Condition test) {
        return Objects.requireNonNull(readerOfTest.get(test));
    }

    private void choose(Stretch stretch, List<TestedColumn> needed, RowMask mask) {
        Step step = needed.isEmpty() ? null : new Step(stretch.condition());
        Bitmap candidates = bitmap(0);
        for (long done = 0; done < stretch.rows(); ) {
            resources.workers().checkStopped();
            int rows = (int) Math.min(Sieve.MOST_ROWS, stretch.rows() - done);
            for (TestedColumn column : needed) {
                rows = Math.min(rows, column.mostRows());
            }
            candidates.fill(rows);
            try (Arena scratch = arena.open()) {
                for (TestedColumn column : needed) {
                    column.advance(rows, scratch);
                }
                if (step != null) {
                    step.apply(candidates, rows, 1);
                }
            }
            mask.choose(stretch.first() + done, rows, candidates);
            done += rows;
        }
    }

    private Bitmap bitmap(int index) {
        while (bitmaps.size() <= index) {
            bitmaps.add(new Bitmap(Sieve.MOST_ROWS, arena));
        }
        return bitmaps.get(index);
    }

    /** The rows that a condition was given, and those that passed. It starts at one in two. */
    private static final class Score {
        private long given = 2;
        private long passed = 1;
    }

    /** A test, or a junction with its parts in the order to apply them. */
    private final class Step implements Comparable<Step> {
        private final Condition condition;
        private final Score score;
        private final List<Step> parts = new ArrayList<>();

        /** In bytes for each row. Even a constant column costs a bit. */
        private double cost = 1.0 / Byte.SIZE;

        /** What it costs to decide a row of the junction that this is a part of. */
        private double price;

        Step(Condition condition) {
            this.condition = condition;
            if (condition instanceof Condition.Junction junction) {
                score = new Score();
                for (Condition part : junction.parts()) {
                    Step step = new Step(part);
                    parts.add(step);
                    cost += step.cost;
                }
            } else {
                score = Objects.requireNonNull(scores.get(condition));
                cost += readerOf(condition).bytesPerRow();
            }
        }

        /** Clears the candidates that fail. The bitmaps from {@code spare} on are free to use. */
        void apply(Bitmap candidates, int rows, int spare) {
            score.given += candidates.count(0, rows);
            if (!(condition instanceof Condition.Junction junction)) {
                readerOf(condition).apply((Condition.Test) condition, candidates, rows);
            } else if (junction.all()) {
                for (Step part : ordered(true)) {
                    part.apply(candidates, rows, spare);
                }
            } else {
                Bitmap failing = bitmap(spare);
                Bitmap trial = bitmap(spare + 1);
                failing.copy(candidates, rows);
                for (Step part : ordered(false)) {
                    trial.copy(failing, rows);
                    part.apply(trial, rows, spare + 2);
                    failing.remove(trial, rows);
                }
                candidates.remove(failing, rows);
            }
            score.passed += candidates.count(0, rows);
        }

        private List<Step> ordered(boolean all) {
            for (Step part : parts) {
                Score seen = part.score;
                part.price = part.cost * seen.given / (all ? seen.given - seen.passed : seen.passed);
            }
            parts.sort(null);
            return parts;
        }

        @Override
        public int compareTo(Step other) {
            return Double.compare(price, other.price);
        }
    }
}
