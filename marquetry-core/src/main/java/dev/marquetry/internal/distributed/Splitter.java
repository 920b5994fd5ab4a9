package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.order.RowSorter;
import dev.marquetry.internal.task.Division;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a reduce task's rows start in the order of (keys, input position). A row is at or after it if its keys are
 * greater, or equal and it is in this portion or a later one. That depends on the row alone, so every attempt at a map
 * task sends the same rows to the same tasks, whatever its memory makes of the blocks.
 *
 * @param keys values of the plan's first keys: all of them, or only the partition's number where a partition starts
 */
record Splitter(List<@Nullable Scalar> keys, int portion) {
    /** Splitters for about {@code wanted} tasks, in order. Partitions must be numbered in the census's order. */
    static List<Splitter> choose(Census census, int wanted, Plan plan, List<Shape> shapes, Arena arena) {
        List<Census.Partition> partitions = new ArrayList<>(census.partitions().values());
        int skipped = plan.partitioned() ? 1 : 0;
        List<Splitter> splitters = new ArrayList<>();
        List<Census.Sample> ordered = List.of();
        int orderedFor = -1;
        for (Division.Start start : Division.starts(
                partitions.stream().mapToLong(partition -> partition.rows).toArray(), wanted)) {
            Census.Partition partition = partitions.get(start.group());
            List<@Nullable Scalar> keys = new ArrayList<>();
            if (plan.partitioned()) {
                keys.add(new Scalar.Word(start.group()));
            }
            if (start.row() == 0) {
                splitters.add(new Splitter(keys, 0));
            } else if (!partition.samples.isEmpty()) {
                if (orderedFor != start.group()) {
                    orderedFor = start.group();
                    ordered = order(
                            partition.samples,
                            plan.keys().subList(skipped, shapes.size()),
                            shapes.subList(skipped, shapes.size()),
                            arena);
                }
                Census.Sample sample = ordered.get((int) ((double) start.row() / partition.rows * ordered.size()));
                keys.addAll(sample.keys());
                splitters.add(new Splitter(keys, sample.portion()));
            }
        }
        return splitters;
    }

    /** The number of the partition in which the task starts. The plan must have partitions. */
    int partition() {
        return (int) ((Scalar.Word) Objects.requireNonNull(keys.get(0))).bits();
    }

    /** Samples come in the order of their portions, which the stable sort keeps among equal keys. */
    private static List<Census.Sample> order(
            List<Census.Sample> samples, List<Key> keys, List<Shape> shapes, Arena parent) {
        try (Arena arena = parent.open()) {
            List<Vector> vectors =
                    vectors(samples.stream().map(Census.Sample::keys).toList(), shapes, arena);
            int[] order = RowSorter.indexes(keys, vectors, samples.size(), arena);
            return Arrays.stream(order, 0, samples.size())
                    .mapToObj(samples::get)
                    .toList();
        }
    }

    /** A vector for each key, of the rows that have a value for it. */
    static List<Vector> vectors(List<List<@Nullable Scalar>> rows, List<Shape> shapes, Arena arena) {
        List<Vector> vectors = new ArrayList<>();
        shapes.forEach(shape -> vectors.add(new Vector(shape, rows.size(), arena)));
        for (List<@Nullable Scalar> row : rows) {
            for (int key = 0; key < row.size(); key++) {
                Scalar.appendRows(row.get(key), 1, vectors.get(key));
            }
        }
        return vectors;
    }
}
