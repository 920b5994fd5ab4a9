package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * What was at a location when it was listed. For a symbolic link, all but the location describe what it points to.
 *
 * @param version differs once the file is written to or swapped for another; it need not outlast a restart
 * @param modified nanoseconds since 1970
 */
public record FileEntry(String location, long length, String version, long modified, Kind kind, boolean link) {
    /** What an entry is. */
    public enum Kind {
        FILE,
        FOLDER,
        /** A device, a pipe or a link that leads nowhere. */
        OTHER
    }

    public boolean folder() {
        return kind == Kind.FOLDER;
    }

    public String name() {
        return Locations.name(location);
    }

    public boolean sameVersion(@Nullable FileEntry other) {
        return other != null && length == other.length && version.equals(other.version);
    }

    /** Fails unless the file is still as it was listed, and gives it as it is found now. */
    public FileEntry requireUnchanged(Storage storage) {
        FileEntry found = storage.stat(location);
        if (found == null || !sameVersion(found)) {
            throw changed();
        }
        return found;
    }

    public Failure changed() {
        return Failure.storage(
                location
                        + " was changed or removed while the job ran. Run the job again when nothing else writes to it",
                null);
    }
}
