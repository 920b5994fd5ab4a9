package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the names in an output folder mean. */
final class FileNames {
    /** The limit of every common file system, and of HDFS. */
    static final int MAX_BYTES = 255;

    private FileNames() {}

    static boolean fits(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES;
    }

    /** Removes a file's Hadoop checksum. It goes first: Hadoop reads a file without one, but not with another's. */
    static void deleteChecksum(Storage storage, String file) {
        String checksum = checksumOf(file);
        if (checksum != null) {
            storage.delete(checksum);
        }
    }

    /** Each file, followed by its checksum if it has one. */
    static List<FileEntry> withChecksums(Storage storage, List<FileEntry> files) {
        Map<String, FileEntry> checksums = checksums(storage, files);
        List<FileEntry> all = new ArrayList<>();
        for (FileEntry file : files) {
            all.add(file);
            FileEntry checksum = checksums.get(file.location());
            if (checksum != null) {
                all.add(checksum);
            }
        }
        return all;
    }

    /** The checksums that some files have, by their file's location. It takes one listing of each folder. */
    static Map<String, FileEntry> checksums(Storage storage, List<FileEntry> files) {
        Map<String, List<String>> byFolder = new HashMap<>();
        for (FileEntry file : files) {
            byFolder.computeIfAbsent(Locations.folderOf(file.location()), folder -> new ArrayList<>())
                    .add(file.location());
        }
        Map<String, FileEntry> checksums = new ConcurrentHashMap<>();
        if (!files.isEmpty()) {
            Overlap.at(storage, files.get(0).location()).forEach(List.copyOf(byFolder.entrySet()), folder -> {
                List<String> inside = folder.getValue();
                String prefix = inside.size() == 1 ? "." + Locations.name(inside.get(0)) : ".";
                Map<String, FileEntry> hidden = new HashMap<>();
                storage.list(folder.getKey(), prefix).forEach(entry -> hidden.put(entry.location(), entry));
                for (String file : inside) {
                    FileEntry checksum = hidden.get(checksumOf(file));
                    if (checksum != null) {
                        checksums.put(file, checksum);
                    }
                }
            });
        }
        return checksums;
    }

    private static @Nullable String checksumOf(String file) {
        String name = "." + Locations.name(file) + ".crc";
        return fits(name) ? Locations.child(Locations.folderOf(file), name) : null;
    }
}
