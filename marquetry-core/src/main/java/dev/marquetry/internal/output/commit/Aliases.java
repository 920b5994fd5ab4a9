package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Finds an input that overlaps the output under a name that no storage can resolve to the other: {@code s3a://} beside
 * {@code s3://}, or a name node beside its name service. Such a job would rewrite its input with none of the guards.
 */
final class Aliases {
    private Aliases() {}

    /** Asks about one file for each other file system whose paths overlap the target's. */
    static void refuse(Storage storage, String target, List<FileEntry> inputs) {
        if (Locations.scheme(target) == null) {
            return;
        }
        String scope = path(target);
        for (FileEntry input : inputs) {
            if (input.folder() && Locations.scheme(input.location()) != null) {
                String folder = path(storage.resolve(input.location()));
                scope = Locations.contains(folder, scope) ? folder : scope;
            }
        }
        Set<String> asked = new HashSet<>(Set.of(top(target)));
        Map<String, String> resolved = new HashMap<>();
        for (FileEntry input : inputs) {
            if (!input.folder() && Locations.scheme(input.location()) != null) {
                String folder = resolved.computeIfAbsent(Locations.folderOf(input.location()), storage::resolve);
                String file = Locations.child(folder, input.name());
                if (Locations.scheme(file) != null && Locations.contains(scope, path(file)) && asked.add(top(file))) {
                    refuseTwin(storage, target, file, input);
                }
            }
        }
    }

    private static void refuseTwin(Storage storage, String target, String file, FileEntry input) {
        boolean sameScheme = Objects.equals(Locations.scheme(file), Locations.scheme(target));
        if (sameScheme && !storage.hasFolders(target)) {
            return; // Two buckets.
        }
        FileEntry twin = find(storage, target, top(target) + path(file));
        // Each protocol has its own versions, and may round times to the second.
        if (twin != null
                && (sameScheme
                        ? twin.sameVersion(input)
                        : twin.length() == input.length() && seconds(twin) == seconds(input))) {
            throw Failure.usage("the input " + file + " seems to be the same file as " + twin.location()
                    + ", so the output overlaps the input. Start both with " + top(target)
                    + "/ or, if one is a copy, choose another output");
        }
    }

    /** A file beside the target may be closed to us, which the input is not. */
    private static @Nullable FileEntry find(Storage storage, String target, String location) {
        try {
            return storage.stat(location);
        } catch (Failure failure) {
            if (Locations.contains(target, location)) {
                throw failure;
            }
            return null;
        }
    }

    private static long seconds(FileEntry file) {
        return TimeUnit.NANOSECONDS.toSeconds(file.modified());
    }

    private static String top(String location) {
        return location.substring(0, Locations.pathStart(location));
    }

    private static String path(String location) {
        return Locations.scheme(location) == null ? location : location.substring(Locations.pathStart(location));
    }
}
