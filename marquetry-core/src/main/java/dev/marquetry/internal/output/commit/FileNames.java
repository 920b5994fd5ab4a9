package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;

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
        String name = "." + Locations.name(file) + ".crc";
        if (fits(name)) {
            storage.delete(Locations.child(Locations.folderOf(file), name));
        }
    }
}
