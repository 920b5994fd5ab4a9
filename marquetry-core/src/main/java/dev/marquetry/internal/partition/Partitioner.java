package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.memory.Arena;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row the number of its partition, counting from 0 in the order that threads find them. A partition
 * <em>is</em> its path, so two can never share a folder. A block's rows are grouped first, and only its distinct keys
 * are spelled and looked up. Outside the budget a partition takes about 100 bytes and its path. Thread-safe.
 */
public final class Partitioner implements DerivedColumn, Serializable {
    private static final long serialVersionUID = 1;

    private final List<PartitionKey> keys;
    private final List<FolderNames> names = new ArrayList<>();
    private final List<Integer> inputs = new ArrayList<>();
    private final int maxPartitions;
    private final boolean emptyAsNull;

    /** Read without a lock, and written under this object's, which also guards {@link #paths}. */
    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();

    private final List<String> paths = new ArrayList<>();

    /**
     * Partitions by one or more keys, the outermost folder first.
     *
     * @param emptyAsNull whether empty text shares the folder of null, as it does in Hive
     */
    public Partitioner(List<PartitionKey> keys, int maxPartitions, boolean emptyAsNull) {
        this.keys = List.copyOf(keys);
        this.maxPartitions = maxPartitions;
        this.emptyAsNull = emptyAsNull;
        for (PartitionKey key : keys) {
            for (PartitionKey earlier : keys.subList(0, names.size())) {
                if (earlier.folderName().equalsIgnoreCase(key.folderName())) {
                    throw Failure.usage("the partition keys " + earlier + " and " + key + " both name their folders "
                            + key.folderName() + "; leave one out, or give it a name of its own, as in NAME=KEY");
                }
            }
            names.add(new FolderNames(key, emptyAsNull));
            if (!inputs.contains(key.column().index())) {
                inputs.add(key.column().index());
            }
        }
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
        List<Vector> keyVectors = new ArrayList<>();
        for (PartitionKey key : keys) {
            keyVectors.add(vectors.get(inputs.indexOf(key.column().index())));
        }
        try (Arena scratch = arena.open()) {
            Stretches stretches = Stretches.of(keyVectors, rows, scratch);
            Integers partitions = stretches == null
                    ? number(keyVectors, arena, scratch)
                    : stretches.expand(number(stretches.keys(), scratch, scratch), rows, arena);
            return Vector.of(partitions, arena);
        }
    }

    /** How many partitions have been found so far. */
    public synchronized int count() {
        return paths.size();
    }

    /** A partition's folders, escaped: {@code a=1/b=x}. */
    public synchronized String path(int partition) {
        return paths.get(partition);
    }

    /** The text of each of a partition's keys, not escaped. */
    public List<@Nullable String> values(int partition) {
        List<@Nullable String> values = new ArrayList<>();
        for (HiveNames.Segment segment : HiveNames.parsePath(path(partition))) {
            values.add(segment.value());
        }
        return values;
    }

    /** What the user should know about the folders found so far, in the keys' order. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (FolderNames folder : names) {
            notes.addAll(folder.notes());
        }
        return notes;
    }

    /** Whether the key at this place had a value that does not read back from its folder as it was. */
    public boolean mergedValues(int key) {
        return names.get(key).mergedValues();
    }

    /** What its {@link #notes} rest on, for the partitioner that this one is a copy of. */
    public BitSet oddities() {
        BitSet all = new BitSet();
        for (int key = 0; key < names.size(); key++) {
            all.set(2 * key, names.get(key).foundEmpty);
            all.set(2 * key + 1, names.get(key).foundOtherNan);
        }
        return all;
    }

    /** Takes in a copy's {@link #oddities}. No rows may be numbered meanwhile. */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    public void addOddities(BitSet others) {
        for (int key = 0; key < names.size(); key++) {
            names.get(key).foundEmpty |= others.get(2 * key);
            names.get(key).foundOtherNan |= others.get(2 * key + 1);
        }
    }

    /** Paths are spelled one at a time, so that a block with far too many stops before they fill the heap. */
    private Integers number(List<Vector> vectors, Arena arena, Arena scratch) {
        Labels[] ofKey = new Labels[keys.size()];
        Labels[] upToKey = new Labels[keys.size()];
        for (int key = 0; key < keys.size(); key++) {
            ofKey[key] = new Labels(vectors.get(key), keys.get(key).transform().steps(), scratch);
            upToKey[key] = key == 0 ? ofKey[0] : Labels.ofPairs(upToKey[key - 1], ofKey[key], scratch);
        }
        Labels all = upToKey[keys.size() - 1];
        int[] partitions = scratch.ints(all.count());
        for (int label = 0; label < all.count(); label++) {
            String path = spell(ofKey, upToKey, keys.size() - 1, label);
            Integer known = numbers.get(path);
            partitions[label] = known == null ? numberOf(path) : known;
        }
        return all.replaceWith(partitions, arena, scratch);
    }

    private String spell(Labels[] ofKey, Labels[] upToKey, int key, int label) {
        if (key == 0) {
            return names.get(0).of(ofKey[0].distinct(), label);
        }
        long pair = ((Integers) upToKey[key].distinct()).get(label);
        int stride = ofKey[key].count();
        return spell(ofKey, upToKey, key - 1, (int) (pair / stride)) + "/"
                + names.get(key).of(ofKey[key].distinct(), (int) (pair % stride));
    }

    /** The number of a partition, which is added if it is new. */
    public synchronized int numberOf(String path) {
        Integer known = numbers.get(path);
        if (known != null) {
            return known;
        }
        if (paths.size() >= maxPartitions) {
            List<String> specs = keys.stream().map(PartitionKey::toString).toList();
            throw Failure.usage("partitioning by " + String.join(",", specs) + " makes more than " + maxPartitions
                    + " partitions. Group values with a transform, such as month(COLUMN), bucket(64,COLUMN) or"
                    + " truncate(2,COLUMN), or raise --max-partitions");
        }
        numbers.put(path, paths.size());
        paths.add(path);
        return paths.size() - 1;
    }

    private synchronized Object writeReplace() {
        return new Sent(keys, maxPartitions, emptyAsNull, List.copyOf(paths));
    }

    /** A copy gives the same numbers to the partitions that were known when it was made. */
    private record Sent(List<PartitionKey> keys, int maxPartitions, boolean emptyAsNull, List<String> paths)
            implements Serializable {
        private Object readResolve() {
            Partitioner copy = new Partitioner(keys, maxPartitions, emptyAsNull);
            paths.forEach(copy::numberOf);
            return copy;
        }
    }
}
