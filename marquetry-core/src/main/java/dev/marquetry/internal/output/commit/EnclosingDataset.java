package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;

/**
 * The dataset above an output in a {@code key=value} folder. Such an output joins data even where its own folder is new:
 * a file that a power cut left empty would stop every reader of the dataset.
 */
final class EnclosingDataset {
    private EnclosingDataset() {}

    static boolean exists(Storage storage, String folder) {
        String root = HiveNames.root(folder);
        return !root.equals(folder) && storage.hasFolders(root) && storage.stat(root) != null;
    }

    /** Flushes the folders above one, up to the root, since any of them may have just gained the next. */
    static void syncAbove(Storage storage, String folder) {
        String root = HiveNames.root(folder);
        for (String above = folder; !above.equals(root); ) {
            above = Locations.folderOf(above);
            storage.sync(above);
        }
    }
}
