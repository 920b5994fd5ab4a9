package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * The file that says that a commit is under way. It holds the scheme that the commit uses, and is empty on a disk.
 * Through another scheme the same staged files and times look different, and a live job's lock may not be seen.
 */
final class CommitMarker {
    private static final int MAX_BYTES = 64;

    private final Storage storage;
    private final String location;
    private final String scheme;

    CommitMarker(Storage storage, StagingArea area) {
        this.storage = storage;
        this.location = StagingFolders.marker(area.location());
        this.scheme = Objects.requireNonNullElse(Locations.scheme(location), "");
    }

    void create() {
        NewFile file = storage.create(location, location);
        try {
            if (!scheme.isEmpty()) {
                byte[] bytes = scheme.getBytes(StandardCharsets.UTF_8);
                file.append(bytes, 0, bytes.length);
            }
            file.finish();
        } finally {
            file.abort();
        }
    }

    void refuseOtherScheme() {
        FileEntry entry = storage.stat(location);
        if (entry == null || entry.length() == 0) {
            return;
        }
        byte[] bytes = new byte[(int) Math.min(entry.length(), MAX_BYTES)];
        try (InputFile file = storage.open(entry)) {
            file.read(0, bytes, 0, bytes.length);
        }
        String theirs = new String(bytes, StandardCharsets.UTF_8);
        if (!theirs.equals(scheme)) {
            throw Failure.storage(
                    "the commit in " + Locations.folderOf(location) + " was begun through " + theirs + "://, and only"
                            + " a job that writes that way can settle it. Wait for its job, or run that again",
                    null);
        }
    }

    void delete() {
        storage.delete(location);
    }
}
