package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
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
        List<FileEntry> all = new ArrayList<>();
        for (FileEntry file : files) {
            all.add(file);
            String location = checksumOf(file.location());
            FileEntry checksum = location == null ? null : storage.stat(location);
            if (checksum != null) {
                all.add(checksum);
            }
        }
        return all;
    }

    private static @Nullable String checksumOf(String file) {
        String name = "." + Locations.name(file) + ".crc";
        return fits(name) ? Locations.child(Locations.folderOf(file), name) : null;
    }
}
