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
        Map<String, FileEntry> checksums =
                checksums(storage, files.stream().map(FileEntry::location).toList());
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
    static Map<String, FileEntry> checksums(Storage storage, List<String> files) {
        Map<String, List<String>> byFolder = new HashMap<>();
        for (String file : files) {
            byFolder.computeIfAbsent(Locations.folderOf(file), folder -> new ArrayList<>())
                    .add(file);
        }
        Map<String, FileEntry> checksums = new ConcurrentHashMap<>();
        if (!files.isEmpty()) {
            Overlap.at(storage, files.get(0)).forEach(List.copyOf(byFolder.entrySet()), inside -> {
                String folder = inside.getKey();
                Map<String, FileEntry> hidden = new HashMap<>();
                if (!storage.hasFolders(folder) || storage.stat(folder) != null) {
                    storage.list(folder, ".").forEach(entry -> hidden.put(entry.location(), entry));
                }
                for (String file : inside.getValue()) {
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
