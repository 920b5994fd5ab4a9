package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.dataset.Outline;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.output.AttemptFiles;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.Schema;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every task of a rewrite is told.
 *
 * @param schema that of the files
 */
public record Recipe(
        Outline input,
        Plan plan,
        Schema schema,
        List<KeyValue> footerKeys,
        List<SortingColumn> order,
        AttemptFiles.Place place,
        int maxOpenFiles) {
    @Nullable
    Partitioner partitioner() {
        return partitionerOf(plan);
    }

    static @Nullable Partitioner partitionerOf(Plan plan) {
        return plan.partitioned() ? (Partitioner) plan.derived().get(0) : null;
    }

    /** The path of a partition that {@link #partitioner} has numbered; empty if there is only one. */
    String path(int partition) {
        Partitioner partitioner = partitioner();
        return partitioner == null ? "" : partitioner.path(partition);
    }

    /** The columns that slices hold, numbered as in the plan. */
    int[] shuffledColumns() {
        BitSet columns = new BitSet();
        plan.outputs().forEach(output -> columns.set(output.column()));
        plan.keys().forEach(key -> columns.set(key.column()));
        return columns.stream().toArray();
    }

    /** The shape of each key, given the input's schema. */
    List<Shape> keyShapes(Schema source) {
        int stored = source.columns().size();
        return plan.keys().stream()
                .map(key -> key.column() < stored
                        ? Shape.of(source.column(key.column()))
                        : plan.derived().get(key.column() - stored).shape())
                .toList();
    }
}
