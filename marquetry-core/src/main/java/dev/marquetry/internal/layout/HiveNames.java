package dev.marquetry.internal.layout;

import dev.marquetry.internal.storage.Locations;

/** The names of {@code key=value} folders. */
public final class HiveNames {
    private HiveNames() {}

    /** Whether a folder's name has the form {@code key=value}. */
    public static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    /** The root of the dataset that a resolved folder is part of: the folder above its {@code key=value} folders. */
    public static String root(String folder) {
        String root = folder;
        while (isPartition(Locations.name(root))) {
            root = Locations.folderOf(root);
        }
        return root;
    }
}
