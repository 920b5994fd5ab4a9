package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block whose keys are all in runs, shrunk to one row for each stretch of rows in which no key changes. */
final class Stretches {
    private final List<Vector> keys = new ArrayList<>();
    private final List<Integer> lengths = new ArrayList<>();

    private Stretches() {}

    /** The stretches, or null if some key is not in runs. */
    static @Nullable Stretches of(List<Vector> vectors, int rows, Arena arena) {
        List<Cursor> cursors = new ArrayList<>();
        for (Vector vector : vectors) {
            Values values = vector.values() instanceof Coded coded ? coded.codes() : vector.values();
            Runs runs = values instanceof Integers numbers ? numbers.runs() : null;
            Runs levels = vector.isDense() ? null : vector.definitions().runs();
            if ((runs == null && values.size() > 0) || (levels == null && !vector.isDense())) {
                return null;
            }
            cursors.add(new Cursor(vector, levels, runs));
        }
        Stretches stretches = new Stretches();
        for (Vector vector : vectors) {
            stretches.keys.add(new Vector(vector.shape(), 0, arena));
        }
        for (int row = 0, length; row < rows; row += length) {
            length = rows - row;
            for (Cursor cursor : cursors) {
                length = cursor.unchanged(length);
            }
            for (int key = 0; key < cursors.size(); key++) {
                cursors.get(key).take(length, stretches.keys.get(key));
            }
            stretches.lengths.add(length);
        }
        return stretches;
    }

    /** The keys, with a row for each stretch. */
    List<Vector> keys() {
        return keys;
    }

    /** Turns a number for each stretch into one for each row. */
    Integers expand(Integers numbers, int rows, Arena arena) {
        Integers expanded = new Integers(rows, arena);
        expanded.admit(numbers.min(), numbers.max());
        for (int stretch = 0; stretch < lengths.size(); stretch++) {
            expanded.appendRun(numbers.get(stretch), lengths.get(stretch));
        }
        return expanded;
    }

    /** Walks levels and values side by side, since asking a vector where a row's value is would expand its levels. */
    private static final class Cursor {
        private final Vector vector;
        private final @Nullable Runs levels;
        private final @Nullable Runs values;
        private int row;
        private int value;

        Cursor(Vector vector, @Nullable Runs levels, @Nullable Runs values) {
            this.vector = vector;
            this.levels = levels;
            this.values = values;
        }

        /** How many of the next {@code rows} rows are sure to equal the first. */
        int unchanged(int rows) {
            int same = levels == null ? rows : Math.min(rows, levels.end(levels.find(row)) - row);
            return values == null || isNull() ? same : Math.min(same, values.end(values.find(value)) - value);
        }

        /** Passes equal rows, and appends one of them. */
        void take(int rows, Vector target) {
            boolean isNull = isNull();
            target.definitions().appendRun(isNull ? 0 : vector.shape().maxDefinition(), 1);
            if (!isNull) {
                target.appendValues(vector.values(), value, 1);
                value += rows;
            }
            target.addRows(1);
            row += rows;
        }

        private boolean isNull() {
            return levels != null
                    && levels.value(levels.find(row)) < vector.shape().maxDefinition();
        }
    }
}
