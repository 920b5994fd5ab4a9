package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files that some inputs name: inputs in the order given, and folders depth first in natural order. A resolved path
 * counts once, where it first occurs.
 */
public final class Listing {
    private static final List<String> EXTENSIONS = List.of("parquet", "parq");

    private final Storage storage;
    private final Workers workers;
    private final Lookahead ahead;
    private final List<ListedFile> files = new ArrayList<>();
    private final List<FileEntry> folders = new ArrayList<>();
    private final Map<String, Folder> starts = new ConcurrentHashMap<>();
    private final Map<String, Boolean> checkedRoots = new ConcurrentHashMap<>();
    private final Set<String> visited = new HashSet<>();

    /** Files and folders that were met again, which shows that an input was not empty although it added nothing. */
    private int repeats;

    /** {@code folders} are those that were named, or that a glob matched. */
    public record Result(List<ListedFile> files, List<FileEntry> folders) {}

    private record Folder(String resolved, String root, String partitionPath) {}

    private Listing(Storage storage, Workers workers) {
        this.storage = storage;
        this.workers = workers;
        this.ahead = new Lookahead(storage, workers);
    }

    public static Result list(List<String> inputs, Storage storage, Workers workers) {
        if (inputs.isEmpty()) {
            throw Failure.usage("there is no input; name a file, a folder or a glob");
        }
        Listing listing = new Listing(storage, workers);
        listing.prepare(inputs);
        for (String input : inputs) {
            if (input.startsWith("@")) {
                listing.addListed(input.substring(1));
            } else {
                listing.add(input);
            }
        }
        if (listing.files.isEmpty()) {
            throw Failure.storage(
                    "there are no Parquet files in " + String.join(", ", inputs)
                            + ". Check the path; names that start with . or _ are skipped",
                    null);
        }
        // A commit may have begun while we listed.
        List<Folder> starts = new ArrayList<>(listing.starts.values());
        listing.ahead.overlap().forEach(starts, start -> StagingFolders.refuseUnfinished(storage, start.resolved));
        return new Result(listing.files, listing.folders);
    }

    static boolean isHidden(FileEntry entry) {
        // Hadoop's S3 clients mark a folder with an empty object beside it.
        return HiveNames.isHidden(entry.name(), entry.folder())
                || (!entry.folder() && entry.location().endsWith("_$folder$"));
    }

    /** Asks slow storage about many inputs at once, in the order that {@link #add} keeps for each. */
    private void prepare(List<String> inputs) {
        List<String> remote = ahead.remote(inputs);
        if (remote.size() < 2) {
            return;
        }
        try {
            Set<String> begins = new LinkedHashSet<>();
            List<String> trees = new ArrayList<>();
            for (FileEntry entry : ahead.statAll(remote)) {
                begins.add(entry.folder() ? entry.location() : Locations.folderOf(entry.location()));
                if (entry.folder()) {
                    trees.add(entry.location());
                }
            }
            ahead.overlap().forEach(new ArrayList<>(begins), this::start);
            ahead.listTrees(trees);
        } catch (Failure ignored) {
            // Adding the inputs in turn meets the fault again, and knows its line.
        }
    }

    private void addListed(String list) {
        List<String> lines = ListFile.read(storage, list);
        prepare(lines);
        for (int line = 0; line < lines.size(); line++) {
            try {
                if (!lines.get(line).isEmpty()) {
                    add(lines.get(line));
                }
            } catch (Failure failure) {
                throw failure.at(list + ", line " + (line + 1));
            }
        }
    }

    private void add(String input) {
        workers.checkStopped();
        if (input.isEmpty()) {
            throw Failure.usage("an input is empty; name a file, a folder or a glob");
        }
        FileEntry entry = ahead.stat(input);
        if (entry == null && Glob.isGlob(input)) {
            addMatches(input);
        } else if (entry == null) {
            throw Failure.storage(input + " does not exist. Check the path", null);
        } else if (entry.folder()) {
            folders.add(entry);
            Folder start = start(input);
            ahead.listTrees(List.of(input));
            walk(input, start);
        } else {
            addFile(entry, start(Objects.requireNonNullElse(Locations.parent(input), ".")));
        }
    }

    private void addMatches(String input) {
        Glob glob = new Glob(input);
        FileEntry base = storage.stat(glob.base());
        int before = files.size() + repeats;
        if (base != null && base.folder()) {
            Folder start = start(glob.base());
            ahead.listMatches(glob);
            if (glob.isMatch(glob.start())) {
                folders.add(base);
                walk(glob.base(), start);
            } else {
                search(glob, glob.start(), glob.base(), start, new HashSet<>());
            }
        }
        if (files.size() + repeats == before) {
            throw Failure.storage("no file matches " + input + ". Check the pattern", null);
        }
    }

    private void search(Glob glob, BitSet states, String location, Folder folder, Set<String> ancestors) {
        if (!ancestors.add(folder.resolved)) {
            return;
        }
        for (FileEntry entry : entries(location)) {
            BitSet next = glob.step(states, entry);
            if (!entry.folder()) {
                if (glob.isMatch(next)) {
                    addFile(entry, folder);
                }
            } else if (glob.isMatch(next)) {
                folders.add(entry);
                walk(entry.location(), enter(folder, entry));
            } else if (!next.isEmpty()) {
                search(glob, next, entry.location(), enter(folder, entry), ancestors);
            }
        }
        ancestors.remove(folder.resolved);
    }

    private void walk(String location, Folder folder) {
        if (!visited.add(folder.resolved)) {
            repeats++;
            return;
        }
        for (FileEntry entry : entries(location)) {
            if (isHidden(entry)) {
                continue;
            }
            if (entry.folder()) {
                walk(entry.location(), enter(folder, entry));
            } else {
                refuseStray(entry);
                addFile(entry, folder);
            }
        }
    }

    private List<FileEntry> entries(String location) {
        workers.checkStopped();
        List<FileEntry> entries = new ArrayList<>(ahead.list(location));
        for (FileEntry entry : entries) {
            TableFormats.refuseMarker(storage, entry);
            StagingFolders.refuseMarker(storage, entry);
        }
        entries.sort(new NaturalOrder());
        return entries;
    }

    /** Reading such a file could count rows twice, as with a backup; passing over it could lose some. */
    private static void refuseStray(FileEntry entry) {
        String name = entry.name();
        int dot = name.lastIndexOf('.');
        if (dot >= 0 && !EXTENSIONS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT))) {
            throw Failure.unsupported(entry.location() + " is in an input folder, but is not named as a Parquet file."
                    + " Move it, start its name with _, or choose the files with a glob such as '**/*.parquet'");
        }
    }

    private void addFile(FileEntry entry, Folder folder) {
        if (visited.add(resolve(folder, entry))) {
            files.add(new ListedFile(entry, folder.root, folder.partitionPath));
        } else {
            repeats++;
        }
    }

    private String resolve(Folder parent, FileEntry entry) {
        return entry.link() ? storage.resolve(entry.location()) : Locations.child(parent.resolved, entry.name());
    }

    private Folder enter(Folder parent, FileEntry entry) {
        String resolved = resolve(parent, entry);
        if (entry.link()) {
            TableFormats.refuseAround(storage, resolved);
        }
        if (HiveNames.isPartition(entry.name())) {
            String path = parent.partitionPath;
            return new Folder(resolved, parent.root, path.isEmpty() ? entry.name() : path + "/" + entry.name());
        }
        return new Folder(resolved, parent.partitionPath.isEmpty() ? resolved : parent.root, parent.partitionPath);
    }

    /** The folder where an input starts, with the keys of the {@code key=value} folders that end its path. */
    private Folder start(String location) {
        Folder known = starts.get(location);
        if (known != null) {
            return known;
        }
        String resolved = storage.resolve(location);
        String keyed = resolveKeepingKeys(location);
        String root = HiveNames.root(keyed);
        checkedRoots.computeIfAbsent(root, unchecked -> {
            TableFormats.refuseAround(storage, resolved);
            return true;
        });
        StagingFolders.refuseUnfinished(storage, resolved);
        String path = keyed.substring(root.length());
        Folder folder = new Folder(resolved, root, path.startsWith("/") ? path.substring(1) : path);
        starts.put(location, folder);
        return folder;
    }

    /** A partition that is a link to another disk keeps its key, as it does when its parent is listed. */
    private String resolveKeepingKeys(String location) {
        String trimmed = location.endsWith("/") ? location.substring(0, location.length() - 1) : location;
        String name = Locations.name(trimmed);
        return HiveNames.isPartition(name)
                ? Locations.child(resolveKeepingKeys(Objects.requireNonNullElse(Locations.parent(trimmed), ".")), name)
                : storage.resolve(location);
    }
}
