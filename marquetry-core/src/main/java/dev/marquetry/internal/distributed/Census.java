package dev.marquetry.internal.distributed;

import dev.marquetry.internal.dataset.Outline;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.task.Tasks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a pass over the keys of some portions finds: each partition's rows, exactly, and a sample of them. */
final class Census implements Serializable {
    private static final long serialVersionUID = 1;

    private final TreeMap<String, Partition> partitions = new TreeMap<>();
    private final BitSet oddities = new BitSet();

    /** The sort keys of a row, and the portion that it is in. */
    record Sample(List<@Nullable Scalar> keys, int portion) {}

    static final class Partition implements Serializable {
        private static final long serialVersionUID = 1;

        final List<Sample> samples = new ArrayList<>();
        long rows;
    }

    /** Reads the keys on a job's cluster, and samples about one row in {@code stride}. */
    static Census take(Outline input, Plan plan, List<Portion> portions, long stride, int longestKey, Tasks tasks) {
        return tasks.gather(
                "Sample keys",
                0,
                portions,
                Portion.PER_LIGHT_TASK,
                (some, first, own) -> {
                    Census census = new Census();
                    for (int i = 0; i < some.size(); i++) {
                        new KeyScan(input.open(some.get(i), own), plan, first + i, stride, longestKey, own).run(census);
                    }
                    return census;
                },
                Census::add);
    }

    /** By path. Without partition keys, the only path is empty. */
    Map<String, Partition> partitions() {
        return partitions;
    }

    Partition partition(String path) {
        return partitions.computeIfAbsent(path, absent -> new Partition());
    }

    long rows() {
        return partitions.values().stream()
                .mapToLong(partition -> partition.rows)
                .sum();
    }

    /** As {@link Partitioner#oddities}. */
    BitSet oddities() {
        return oddities;
    }

    synchronized Census add(Census other) {
        other.partitions.forEach((path, more) -> {
            Partition partition = partition(path);
            partition.rows += more.rows;
            partition.samples.addAll(more.samples);
        });
        oddities.or(other.oddities);
        return this;
    }
}
