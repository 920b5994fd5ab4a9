package dev.marquetry.internal.layout;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where jobs stage their output, and how a reader learns from there that a dataset is in the middle of a commit. */
public final class StagingFolders {
    public static final String PREFIX = ".marquetry";
    private static final String SUFFIX = ".staging";
    /** At three bytes a character, this much of a root's name leaves the folder's name inside 255 bytes. */
    private static final int NAME_CHARACTERS = 64;

    private StagingFolders() {}

    /** Where a job may stage for a folder at or below a root, best first. */
    public static List<String> candidates(String root, String folder) {
        List<String> candidates = new ArrayList<>();
        for (String at = folder; at != null && Locations.contains(root, at); at = Locations.parent(at)) {
            candidates.add(0, Locations.child(at, PREFIX + SUFFIX));
        }
        String parent = Locations.parent(root);
        if (parent != null) {
            candidates.add(0, named(parent, Locations.name(root)));
        }
        return candidates;
    }

    /** Where a job may stage for a file that is its own root: beside its folder, then beside the file. */
    public static List<String> candidatesForFile(String file) {
        String folder = Locations.folderOf(file);
        String parent = Locations.parent(folder);
        String beside = named(folder, Locations.name(file));
        return parent == null
                ? List.of(beside)
                : List.of(named(parent, Locations.name(folder) + "-" + Locations.name(file)), beside);
    }

    private static String named(String folder, String name) {
        return Locations.child(folder, PREFIX + "-" + shorten(name) + SUFFIX);
    }

    private static String shorten(String name) {
        if (name.length() <= NAME_CHARACTERS) {
            return name;
        }
        int end = NAME_CHARACTERS - (Character.isLowSurrogate(name.charAt(NAME_CHARACTERS)) ? 1 : 0);
        return name.substring(0, end) + "-" + Integer.toHexString(name.hashCode());
    }

    public static boolean isStaging(FileEntry entry) {
        return entry.folder() && entry.name().startsWith(PREFIX) && entry.name().endsWith(SUFFIX);
    }

    /** The file that exists in a staging folder for as long as its dataset may hold a mix of old and new files. */
    public static String marker(String stagingFolder) {
        return Locations.child(stagingFolder, "committing");
    }

    /** The staging folder of an unfinished commit to the dataset that a resolved folder is part of, if there is one. */
    public static @Nullable String findUnfinished(Storage storage, String folder) {
        for (String candidate : candidates(HiveNames.root(folder), folder)) {
            if (isUnfinished(storage, storage.stat(candidate))) {
                return candidate;
            }
        }
        return null;
    }

    /** Refuses a resolved folder whose dataset is half committed. A reader calls this before and after it lists. */
    public static void refuseUnfinished(Storage storage, String folder) {
        if (findUnfinished(storage, folder) != null) {
            throw unfinished(HiveNames.root(folder));
        }
    }

    /** Refuses an entry that shows a half-committed dataset further down. A walk calls this on all that it lists. */
    public static void refuseMarker(Storage storage, FileEntry entry) {
        if (isUnfinished(storage, entry)) {
            throw unfinished("the dataset staged in " + entry.location());
        }
    }

    private static boolean isUnfinished(Storage storage, @Nullable FileEntry entry) {
        return entry != null && isStaging(entry) && storage.stat(marker(entry.location())) != null;
    }

    public static Failure unfinished(String dataset) {
        return Failure.storage(
                dataset + " is in the middle of a commit, so it may hold some rows twice. Wait for the job that writes"
                        + " to it; if that job has died, run it again to finish the commit",
                null);
    }
}
