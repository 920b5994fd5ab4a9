package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Each row's position along a Hilbert curve through its columns' ranks, as a number that is never negative. Ranks give
 * every column the same weight, whatever its type and skew. They come from a sample that depends only on the rows and
 * their order.
 */
public final class HilbertKey implements DerivedColumn, Serializable {
    private static final long serialVersionUID = 1;

    private final List<Integer> inputs;
    private final HilbertCurve curve;
    private final List<Axis> axes;

    private HilbertKey(List<Integer> inputs, HilbertCurve curve, List<Axis> axes) {
        this.inputs = inputs;
        this.curve = curve;
        this.axes = axes;
    }

    /** Reads the columns once, in parallel, to sample them. Each must have an order and one value in each row. */
    public static HilbertKey of(List<Column> columns, Source source, Resources resources) {
        if (columns.size() < 2 || columns.size() > HilbertCurve.MAX_DIMENSIONS) {
            throw Failure.usage("hilbert takes from 2 to " + HilbertCurve.MAX_DIMENSIONS + " columns, not "
                    + columns.size() + "; name those that queries filter on most");
        }
        List<Integer> inputs = new ArrayList<>();
        for (Column column : columns) {
            if (inputs.contains(column.index())) {
                throw Failure.usage("hilbert names " + ColumnNames.quote(column.path()) + " twice; name it once");
            }
            inputs.add(column.index());
        }
        HilbertCurve curve = new HilbertCurve(columns.size());
        List<Sample> samples = Sampler.take(columns, source, resources);
        List<Axis> axes = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            try (Arena scratch = resources.budget().open()) {
                axes.add(new Axis(i, curve, columns.get(i).order(), samples.get(i), scratch));
            }
        }
        return new HilbertKey(List.copyOf(inputs), curve, axes);
    }

    @Override
    public List<Integer> inputs() {
        return inputs;
    }

    @Override
    public Shape shape() {
        return Shape.NUMBER;
    }

    @Override
    public Vector compute(List<Vector> vectors, int rows, Arena arena) {
        Integers positions = new Integers(rows, arena);
        positions.admit(0, curve.lastPosition());
        try (Arena scratch = arena.open()) {
            List<Axis.Reader> readers = new ArrayList<>();
            for (int i = 0; i < axes.size(); i++) {
                readers.add(axes.get(i).reader(vectors.get(i), scratch));
            }
            long[] points = scratch.longs(Values.BATCH);
            long[] coordinates = scratch.longs(Values.BATCH);
            for (int from = 0; from < rows; from += Values.BATCH) {
                int count = Math.min(Values.BATCH, rows - from);
                readers.get(0).read(from, count, points);
                for (int i = 1; i < readers.size(); i++) {
                    readers.get(i).read(from, count, coordinates);
                    join(points, coordinates, count);
                }
                curve.locate(points, count);
                positions.appendAdmitted(points, count);
            }
        }
        return Vector.of(positions, arena);
    }

    private static void join(long[] points, long[] coordinates, int count) {
        for (int i = 0; i < count; i++) {
            points[i] |= coordinates[i];
        }
    }

    private Object writeReplace() {
        return new Sent(inputs, axes);
    }

    private record Sent(List<Integer> inputs, List<Axis> axes) implements Serializable {
        private Object readResolve() {
            return new HilbertKey(inputs, new HilbertCurve(inputs.size()), axes);
        }
    }
}
