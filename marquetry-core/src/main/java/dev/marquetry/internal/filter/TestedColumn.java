package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.read.Bitmap;
import dev.marquetry.internal.parquet.read.Sieve;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reader of a column that a row group is filtered by, and its place in the stretches that test it. If it serves a
 * single test of values, it sifts the pages. Otherwise it decodes each window once, for all of its tests.
 */
final class TestedColumn implements AutoCloseable {
    private final Column column;
    private final RowFilter.Columns columns;
    private final Arena arena;
    private final Matcher matcher;
    private final byte[] flags;
    private final double bytesPerRow;
    private final List<Stretch> stretches = new ArrayList<>();
    private final Set<Condition.Test> tests = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Window window = new Window();
    private @Nullable ColumnReader reader;
    private @Nullable Sieve sieve;
    private @Nullable Vector decoded;

    TestedColumn(Column column, RowFilter.Columns columns, Budget budget, Arena arena) {
        this.column = column;
        this.columns = columns;
        this.arena = arena;
        this.bytesPerRow = columns.bytesPerRow(column);
        this.flags = arena.bytes(Window.MOST_ROWS);
        this.matcher = new Matcher(column, budget);
    }

    /** Notes a test, and returns whether it is the stretch's first of this column. Stretches come in order. */
    @SuppressWarnings("ReferenceEquality") // Comparing stretches would compare their conditions.
    boolean enlist(Stretch stretch, Condition.Test test) {
        tests.add(test);
        return (stretches.isEmpty() || stretches.get(stretches.size() - 1) != stretch) && stretches.add(stretch);
    }

    /** Called once all stretches are enlisted. */
    void open() {
        reader = columns.read(column, stretches, matcher.dictionary(), arena);
        if (tests.size() == 1 && tests.iterator().next() instanceof Condition.Member member) {
            sieve = new Sieve(matcher.valueTest(member.values()), column, arena);
        }
    }

    double bytesPerRow() {
        return bytesPerRow;
    }

    /** The most rows of a window. */
    int mostRows() {
        return sieve == null ? window.rows() : Sieve.MOST_ROWS;
    }

    /** Begins a window, in which each of the stretch's tests is then applied once. */
    void advance(int rows, Arena scratch) {
        if (sieve == null) {
            decoded = decode(rows, scratch);
        }
    }

    /** Clears the candidates that fail. */
    void apply(Condition.Test test, Bitmap candidates, int rows) {
        if (sieve == null) {
            if (candidates.leadingClear(0, rows) < rows) {
                match(test, Objects.requireNonNull(decoded), candidates, 0);
            }
            return;
        }
        for (int done = 0, count; done < rows; done += count) {
            count = Objects.requireNonNull(reader).sift(sieve, candidates, done, rows - done);
            if (count == 0) {
                count = Math.min(rows - done, window.rows());
                try (Arena scratch = arena.open()) {
                    match(test, decode(count, scratch), candidates, done);
                }
            }
        }
    }

    private void match(Condition.Test test, Vector vector, Bitmap candidates, int from) {
        matcher.test(test, vector, flags);
        candidates.retain(from, vector.rows(), flags);
    }

    private Vector decode(int rows, Arena scratch) {
        Vector vector = new Vector(Shape.of(column), rows, scratch).keepWide();
        Objects.requireNonNull(reader).read(rows, vector);
        window.fit(vector);
        return vector;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        matcher.close();
    }
}
