package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.FolderValues;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.task.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's files in groups that are best kept in one task. The rows of each output partition stay in their order.
 *
 * @param arePartitions whether each group holds exactly the rows of one partition of the output
 */
record FileGroups(List<List<DataFile>> groups, boolean arePartitions) {
    static FileGroups of(Dataset dataset, @Nullable Partitioner partitioner, Arena arena) {
        if (partitioner == null) {
            return new FileGroups(List.of(dataset.files()), true);
        }
        List<List<DataFile>> folders = new ArrayList<>();
        String path = null;
        for (DataFile file : dataset.files()) {
            if (!file.partitionPath().equals(path)) {
                path = file.partitionPath();
                folders.add(new ArrayList<>());
            }
            folders.get(folders.size() - 1).add(file);
        }
        // A copy, since a folder may have no row that passes the filter.
        Partitioner numbering = Wire.read(Wire.write(partitioner));
        Map<Long, List<DataFile>> partitions = new LinkedHashMap<>();
        for (List<DataFile> files : folders) {
            try (Arena scratch = arena.open()) {
                List<Vector> keys = keysOf(files.get(0).partitionPath(), numbering.inputs(), dataset, scratch);
                if (keys == null) {
                    return new FileGroups(folders, false);
                }
                partitions
                        .computeIfAbsent(
                                numbering.compute(keys, 1, scratch).integers().get(0), none -> new ArrayList<>())
                        .addAll(files);
            }
        }
        return new FileGroups(new ArrayList<>(partitions.values()), true);
    }

    /** The one row that a folder gives some columns; null if files hold any of them, and so have the last word. */
    private static @Nullable List<Vector> keysOf(String folder, List<Integer> columns, Dataset dataset, Arena arena) {
        Map<Integer, String> names = new HashMap<>();
        dataset.folderKeys().stream().filter(key -> !key.kept()).forEach(key -> names.put(key.column(), key.name()));
        List<Vector> keys = new ArrayList<>();
        for (int index : columns) {
            String name = names.get(index);
            if (name == null || FolderValues.segment(folder, name) == null) {
                return null;
            }
            Column column = dataset.schema().column(index);
            Vector key = new Vector(Shape.of(column), 1, arena);
            Scalar.appendRows(FolderValues.value(folder, name, column), 1, key);
            keys.add(key);
        }
        return keys;
    }
}
