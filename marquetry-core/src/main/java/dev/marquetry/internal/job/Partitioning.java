package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.dataset.PartitionRecord;
import dev.marquetry.internal.dataset.scan.FolderValues;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.partition.PartitionKey;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A job's partition keys: those that the user gave, or else the input's. A key that the output's own path already
 * names makes no folder below it, and every row must have the value that the path gives.
 */
final class Partitioning {
    private final Schema schema;
    private final String output;
    private final List<PartitionKey> keys = new ArrayList<>();
    private final BitSet leaving = new BitSet();

    /**
     * Columns whose type was guessed from the input's folders. It must not be applied to other folders, by a record or
     * by respelling, or {@code 01001} would become 1001.
     */
    private final BitSet guessed = new BitSet();

    /** The folders of the output's path, by their key. */
    private final Map<String, String> fixed = new LinkedHashMap<>();

    private final @Nullable Partitioner partitioner;

    /** Takes the resolved folder that is the output, or that holds it. */
    Partitioning(RewriteSettings settings, Input input, String folder) {
        this.schema = input.schema();
        this.output = settings.output();
        for (String name : folder.substring(HiveNames.root(folder).length()).split("/", -1)) {
            HiveNames.Segment segment = HiveNames.parse(name);
            if (segment != null) {
                fixed.put(segment.key(), name);
            }
        }
        for (FolderKey key : input.folderKeys()) {
            if (key.guessed() && key.column() >= 0) {
                guessed.set(key.column());
            }
        }
        FolderSettings wanted = settings.folder();
        Map<String, PartitionKey> given = new LinkedHashMap<>();
        List<PartitionKey> typed = new ArrayList<>();
        for (String text : wanted.partitionKeys() == null ? List.<String>of() : wanted.partitionKeys()) {
            PartitionKey key = input.find(text, (columns, name) -> PartitionKey.parse(name, columns));
            given.put(key.folderName(), key);
            typed.add(key);
        }
        boolean inherits = wanted.partitionKeys() == null && !settings.isFile();
        for (FolderKey key : input.folderKeys()) {
            if ((inherits || fixed.containsKey(key.name())) && !given.containsKey(key.name())) {
                inherit(key, wanted.keepKeys());
            }
        }
        if (!settings.isFile()) {
            addKeysOfPath(given.keySet(), wanted.keepKeys());
        }
        typed.forEach(key -> add(key, wanted.keepKeys()));
        if (leaving.cardinality() == schema.columns().size()) {
            leaving.clear();
        }
        this.partitioner = keys.isEmpty() ? null : new Partitioner(keys, wanted.maxPartitions(), wanted.emptyAsNull());
    }

    /** Readers take a column from the output's path, so it is a key even if neither the user nor the input says so. */
    private void addKeysOfPath(Set<String> given, boolean keep) {
        Set<String> missing = new HashSet<>(fixed.keySet());
        missing.removeAll(given);
        keys.forEach(key -> missing.remove(key.folderName()));
        for (Field field : schema.root().children()) {
            if (field.isLeaf() && missing.contains(field.name())) {
                add(PartitionKey.parse(ColumnNames.quote(field.path()), schema), keep);
            }
        }
    }

    private void inherit(FolderKey key, boolean keep) {
        if (key.transform() != null) {
            add(PartitionKey.parse(key.transform(), schema), true);
        } else if (key.column() >= 0) {
            add(PartitionKey.of(schema.column(key.column())), keep || key.kept());
        } else if (!fixed.containsKey(key.name())) {
            throw Failure.usage("--columns leaves out " + key.name() + ", by which the input is partitioned. Add it,"
                    + " or choose other partitions with the partition command");
        }
    }

    private void add(PartitionKey key, boolean keep) {
        keys.add(key);
        if (key.replacesColumn() && !keep) {
            leaving.set(key.column().index());
        }
    }

    @Nullable
    Partitioner partitioner() {
        return partitioner;
    }

    /** Whether a column is held only by the folders' names. */
    boolean leavesFiles(int column) {
        return leaving.get(column);
    }

    /** The columns that only the output's own path holds, and that its staged files therefore cannot show. */
    List<Column> heldByOutputPath() {
        List<Column> columns = new ArrayList<>();
        for (PartitionKey key : keys) {
            if (key.replacesColumn() && leavesFiles(key.column().index()) && fixed.containsKey(key.folderName())) {
                columns.add(key.column());
            }
        }
        return columns;
    }

    /** The columns that only folders below the output hold, and of which some values came to share one. */
    List<Column> mergedByFolders() {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; partitioner != null && i < keys.size(); i++) {
            PartitionKey key = keys.get(i);
            if (key.replacesColumn()
                    && leavesFiles(key.column().index())
                    && !fixed.containsKey(key.folderName())
                    && partitioner.mergedValues(i)) {
                columns.add(key.column());
            }
        }
        return columns;
    }

    /** Refuses to join folders of the same name that another transform filled. */
    void requireSameTransforms(List<FolderKey> existing) {
        for (FolderKey theirs : existing) {
            String transform = theirs.transform();
            for (PartitionKey ours : keys) {
                if (transform != null
                        && ours.folderName().equals(theirs.name())
                        && !ours.spec().equals(transform)) {
                    throw Failure.usage(output + " is partitioned by " + transform + " and the job's files by " + ours
                            + ". Use the same keys, or replace the whole dataset");
                }
            }
        }
    }

    /** The names of the folders below the output, outermost first. */
    List<String> folderNames() {
        List<String> names = new ArrayList<>();
        for (PartitionKey key : keys) {
            if (!fixed.containsKey(key.folderName())) {
                names.add(key.folderName());
            }
        }
        return names;
    }

    /** A partition's folders below the output. */
    String path(int partition) {
        // An output without rows is written although no partition was found.
        if (partitioner == null || partition >= partitioner.count()) {
            return "";
        }
        String whole = partitioner.path(partition);
        if (fixed.isEmpty()) {
            return whole;
        }
        StringJoiner below = new StringJoiner("/");
        String[] folders = whole.split("/", -1);
        for (int i = 0; i < folders.length; i++) {
            String named = fixed.get(keys.get(i).folderName());
            if (named == null) {
                below.add(folders[i]);
            } else if (!HiveNames.identity(named).equals(HiveNames.identity(folders[i]))) {
                throw Failure.usage("the output " + output + " lies in the partition " + named
                        + ", but some rows belong in " + folders[i] + ". Write to the folder above it");
            }
        }
        return below.toString();
    }

    /** Another writer's folder, with its value as the job would spell it: {@code month=01} as {@code month=1}. */
    HiveNames.Segment respell(HiveNames.Segment folder) {
        for (PartitionKey key : keys) {
            if (!key.isTransform()
                    && key.folderName().equals(folder.key())
                    && !guessed.get(key.column().index())) {
                return new HiveNames.Segment(folder.key(), FolderValues.respell(folder, key.column()), false);
            }
        }
        return folder;
    }

    /** The footer entry by which the keys are read back, if there are any. */
    List<KeyValue> footerEntry() {
        List<PartitionRecord.Key> recorded = new ArrayList<>();
        for (PartitionKey key : keys) {
            Column column = key.column();
            boolean plain = !key.isTransform() && key.folderName().equals(column.name());
            if (plain && leavesFiles(column.index()) && guessed.get(column.index())) {
                continue;
            }
            recorded.add(new PartitionRecord.Key(
                    key.folderName(),
                    plain ? null : key.spec(),
                    !(key.replacesColumn() && leavesFiles(column.index())),
                    position(column),
                    column.element()));
        }
        return recorded.isEmpty() ? List.of() : List.of(PartitionRecord.write(recorded));
    }

    List<String> notes() {
        return partitioner == null ? List.of() : partitioner.notes();
    }

    private int position(Column column) {
        List<Field> fields = schema.root().children();
        int position = 0;
        while (fields.get(position).endColumn() <= column.index()) {
            position++;
        }
        return position;
    }
}
