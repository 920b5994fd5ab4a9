package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;

/** The folders that a job had to make on the way to its output, so that it can take them back. */
final class NewFolders {
    private final Storage storage;
    private final List<String> created = new ArrayList<>();

    NewFolders(Storage storage) {
        this.storage = storage;
    }

    /** The folder itself if it exists, or else the closest one above it that does. */
    static String nearestExisting(Storage storage, String folder) {
        String parent = Locations.parent(folder);
        return parent == null || !storage.hasFolders(folder) || storage.stat(folder) != null
                ? folder
                : nearestExisting(storage, parent);
    }

    void ensure(String folder) {
        String parent = Locations.parent(folder);
        if (parent != null && storage.hasFolders(folder) && storage.stat(folder) == null) {
            ensure(parent);
            if (storage.createFolder(folder)) {
                created.add(folder);
            }
        }
    }

    boolean includes(String folder) {
        return created.contains(folder);
    }

    /** Removes those that are empty, deepest first. */
    void removeEmpty() {
        for (int i = created.size() - 1; i >= 0; i--) {
            storage.delete(created.get(i));
        }
    }
}
