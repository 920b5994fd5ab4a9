package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an output folder held when the job took its lock. The walk never follows a link to a folder. */
final class FolderListing {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private final Storage storage;
    private final String target;
    private final FileKind kind;
    private final ExistingOutput existing;
    private final UnaryOperator<String> asWritten;
    private final @Nullable Set<String> rewritten;
    private final List<FileEntry> files = new ArrayList<>();
    /** These three are keyed by the partition's identity. */
    private final Map<String, String> spellings = new HashMap<>();

    private final Map<String, String> strangers = new HashMap<>();
    private final Map<String, String> links = new HashMap<>();

    /** A data file in another format than the job writes. */
    private @Nullable String otherKind;

    /**
     * Lists a resolved target, and stops at the first entry that rules the job out.
     *
     * @param asWritten as {@link FolderRequest#identity}
     * @param rewritten the files that an in-place job reads, or null for any other job
     */
    FolderListing(
            Storage storage,
            String target,
            FileKind kind,
            ExistingOutput existing,
            UnaryOperator<String> asWritten,
            @Nullable Set<String> rewritten) {
        this.storage = storage;
        this.target = target;
        this.kind = kind;
        this.existing = existing;
        this.asWritten = asWritten;
        this.rewritten = rewritten;
        if (storage.stat(target) != null) {
            walk("", storage.list(target), true);
        }
        if (files.isEmpty() && otherKind != null) {
            throw Failure.usage(target + " holds " + otherKind + ", and " + kind.title()
                    + " files cannot be part of the same dataset. Choose another output or --format");
        }
    }

    /** Refuses a folder that holds anything a reader would see. */
    static void refuseOccupied(Storage storage, String target) {
        var unused =
                new FolderListing(storage, target, FileKind.PARQUET, ExistingOutput.FAIL, HiveNames::identity, null);
    }

    private void walk(String path, List<FileEntry> entries, boolean onlyPartitions) {
        if (onlyPartitions) {
            spellings.putIfAbsent(HiveNames.identity(path), path);
        }
        Map<String, List<FileEntry>> listed = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            FileEntry entry = entries.get(i);
            TableFormats.refuseMarker(storage, entry);
            StagingFolders.refuseMarker(storage, entry);
            if (HiveNames.isHidden(entry.name(), entry.folder())) {
                continue;
            }
            String below = Locations.relative(target, entry.location());
            if (isWalked(entry)) {
                if (listed.isEmpty()) {
                    listAhead(entries.subList(i, entries.size()), listed);
                }
                List<FileEntry> inside = Objects.requireNonNull(listed.remove(entry.location()));
                walk(below, inside, onlyPartitions && HiveNames.isPartition(entry.name()));
            } else if (existing == ExistingOutput.FAIL) {
                throw Failure.storage(
                        target + " already exists and holds " + below + ". Choose another output, or say what to do"
                                + " with --if-exists append, replace-partitions or replace",
                        null);
            } else if (belongs(entry, onlyPartitions)) {
                files.add(entry);
            } else if (existing == ExistingOutput.REPLACE) {
                throw stranger(entry.location());
            } else if (entry.folder() && HiveNames.isPartition(entry.name())) {
                links.put(asWritten.apply(below), entry.location());
            } else {
                strangers.putIfAbsent(asWritten.apply(path), entry.location());
                if (onlyPartitions && otherKind == null && FileKind.ofName(entry.name()) != null) {
                    otherKind = entry.location();
                }
            }
        }
    }

    private static boolean isWalked(FileEntry entry) {
        return entry.folder() && !entry.link() && !HiveNames.isHidden(entry.name(), true);
    }

    /** Lists the next folders among some entries, as many as the storage takes at once. */
    private void listAhead(List<FileEntry> entries, Map<String, List<FileEntry>> listed) {
        Overlap overlap = Overlap.at(storage, target);
        List<String> folders = new ArrayList<>();
        for (int i = 0; i < entries.size() && folders.size() < overlap.width(); i++) {
            if (isWalked(entries.get(i))) {
                folders.add(entries.get(i).location());
            }
        }
        List<List<FileEntry>> contents = overlap.map(folders, storage::list);
        for (int i = 0; i < folders.size(); i++) {
            listed.put(folders.get(i), contents.get(i));
        }
    }

    /** Parquet files in plain sub-folders may be other datasets, unless the job was given this folder to read. */
    private boolean belongs(FileEntry entry, boolean onlyPartitions) {
        if (rewritten != null && rewritten.contains(entry.location())) {
            return true;
        }
        return (onlyPartitions || rewritten != null) && isData(storage, entry, kind);
    }

    private static boolean isData(Storage storage, FileEntry entry, FileKind kind) {
        String name = entry.name().toLowerCase(Locale.ROOT);
        if (entry.kind() != FileEntry.Kind.FILE) {
            return false;
        }
        if (kind != FileKind.PARQUET) {
            return name.endsWith(kind.ending());
        }
        if (name.indexOf('.') >= 0 || entry.length() < MAGIC.length) {
            return name.endsWith(".parquet") || name.endsWith(".parq");
        }
        // Hive and Trino give their files no extension.
        byte[] start = new byte[MAGIC.length];
        try (InputFile file = storage.open(entry)) {
            file.read(0, start, 0, start.length);
        }
        return Arrays.equals(start, MAGIC);
    }

    /** The first data file in a folder or its partitions, found without listing the rest. */
    static @Nullable FileEntry firstFile(Storage storage, String folder, FileKind kind) {
        for (FileEntry entry : storage.list(folder)) {
            if (HiveNames.isHidden(entry.name(), entry.folder())) {
                continue;
            }
            if (isData(storage, entry, kind)) {
                return entry;
            }
            boolean partition = entry.folder() && !entry.link() && HiveNames.isPartition(entry.name());
            FileEntry found = partition ? firstFile(storage, entry.location(), kind) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The dataset's files. */
    List<FileEntry> files() {
        return files;
    }

    /** The path of the folder that a partition already has, however it is spelled. Refuses one that is a link. */
    @Nullable
    String folderOf(String partition) {
        String identity = HiveNames.identity(partition);
        String link = links.get(identity);
        if (link != null) {
            throw stranger(link);
        }
        return spellings.get(identity);
    }

    void refuseStrangersIn(String partition) {
        String stranger = strangers.get(HiveNames.identity(partition));
        if (stranger != null) {
            throw stranger(stranger);
        }
    }

    private Failure stranger(String location) {
        return Failure.storage(
                target + " holds " + location + ", which is not one of a dataset's own files or partition folders."
                        + " Move it away, or choose another output",
                null);
    }
}
