package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a job will do to an output folder, checked against the rules for replacing data. Planning writes nothing. */
public final class FolderPlan {
    private final String target;
    private final FolderRequest request;
    private final InputOverlap overlap;
    private final boolean inPlace;
    private final FolderListing listing;
    private final List<FileEntry> neighbours;
    private @Nullable Successions successions;

    /** Takes the target as {@link #resolve} gave it. */
    FolderPlan(Storage storage, String target, FolderRequest request) {
        this.target = target;
        this.request = request;
        overlap = new InputOverlap(storage, target, request.inputs());
        boolean leftInside = request.existing() == ExistingOutput.REPLACE
                && new InputOverlap(storage, target, request.leftAlone()).any();
        overlap.refuseUnlessRewrite(request.existing(), leftInside);
        Aliases.refuse(storage, target, request.leftAlone());
        inPlace = overlap.any() || leftInside;
        if (inPlace && request.kind() != FileKind.PARQUET) {
            throw Failure.usage("rewriting " + target + " in place would replace its Parquet files with "
                    + request.kind().title() + " files, which no job can read back. Write to another output");
        }
        if (inPlace) {
            request.loss().checkInPlace(target);
            refuseBuckets();
        }
        listing = new FolderListing(
                storage,
                target,
                request.kind(),
                request.existing(),
                request::identity,
                inPlace ? overlap.inside().keySet() : null);
        if (inPlace) {
            overlap.refuseLinksAmong(listing.files());
        }
        neighbours = findNeighbours(storage);
        refuseOtherKeys();
    }

    /** Refuses a target that cannot be a plain dataset's folder, and resolves any other. */
    static String resolve(Storage storage, String target) {
        String resolved = storage.resolve(target);
        FileEntry entry = storage.stat(resolved);
        if (entry != null && !entry.folder()) {
            throw Failure.storage(
                    target + " is " + (entry.kind() == FileEntry.Kind.FILE ? "a file" : "a pipe or a device")
                            + ", but a name that does not end in .parquet or .arrow means a folder."
                            + " Choose another output",
                    null);
        }
        TableFormats.refuseAround(storage, resolved);
        return resolved;
    }

    /** Engines find a row's bucket by the number in its file's name, which a rewrite cannot keep true. */
    private void refuseBuckets() {
        Pattern bucketed = Pattern.compile("part-.*_\\d{5}\\.c\\d{3}.*|bucket_\\d{5}(_\\d+)?");
        for (FileEntry file : overlap.inside().values()) {
            if (bucketed.matcher(file.name()).matches()) {
                throw Failure.unsupported(file.location() + " is a bucket of a bucketed table, which a rewrite in place"
                        + " would break. Write to another output");
            }
        }
    }

    private List<FileEntry> findNeighbours(Storage storage) {
        if (inPlace) {
            List<FileEntry> staying = new ArrayList<>(listing.files());
            staying.removeIf(file -> overlap.inside().containsKey(file.location()));
            return List.copyOf(staying);
        }
        if (request.existing() == ExistingOutput.FAIL || request.existing() == ExistingOutput.REPLACE) {
            return List.of();
        }
        String root = HiveNames.root(target);
        if (!listing.files().isEmpty() || root.equals(target) || storage.stat(root) == null) {
            return listing.files();
        }
        FileEntry sample = FolderListing.firstFile(storage, root, request.kind());
        return sample == null ? List.of() : List.of(sample);
    }

    private void refuseOtherKeys() {
        String root = HiveNames.root(target);
        List<String> ours = keys(Locations.relative(root, target));
        ours.addAll(request.partitionKeys());
        for (FileEntry file : neighbours) {
            List<String> theirs = keys(Locations.relative(root, Locations.folderOf(file.location())));
            if (!theirs.equals(ours)) {
                throw Failure.usage(
                        file.location() + " is partitioned by " + describe(theirs) + " and the job's files by "
                                + describe(ours) + ". Use the same keys, or replace the whole dataset");
            }
        }
    }

    static List<String> keys(String path) {
        List<String> keys = new ArrayList<>();
        for (HiveNames.Segment segment : HiveNames.parsePath(path)) {
            keys.add(segment.key());
        }
        return keys;
    }

    private static String describe(List<String> keys) {
        return keys.isEmpty() ? "no key" : String.join(",", keys);
    }

    /** The output folder, resolved. */
    public String target() {
        return target;
    }

    /** The format of the files that the job writes. */
    public FileKind kind() {
        return request.kind();
    }

    /** Whether the job rewrites files of the folder that it writes to. */
    public boolean inPlace() {
        return inPlace;
    }

    /**
     * The files that the new ones may come to lie beside, whose schemas must not clash with theirs. For a new partition
     * of an existing dataset, this is one file from elsewhere in it.
     */
    public List<FileEntry> neighbours() {
        return neighbours;
    }

    /** The files that a commit deletes, if the job writes to these partitions. */
    public List<FileEntry> replaced(Collection<String> partitionPaths) {
        return switch (request.existing()) {
            case FAIL, APPEND -> List.of();
            case REPLACE -> inPlace ? List.copyOf(overlap.inside().values()) : listing.files();
            case REPLACE_PARTITIONS -> {
                Set<String> written = new HashSet<>();
                for (String path : partitionPaths) {
                    listing.refuseStrangersIn(path);
                    written.add(HiveNames.identity(path));
                }
                List<FileEntry> replaced = new ArrayList<>(listing.files());
                replaced.removeIf(file -> !written.contains(request.identity(partitionPath(file))));
                yield replaced;
            }
        };
    }

    /** The old files whose access a new file in a partition takes on. */
    public synchronized List<String> predecessors(String partitionPath) {
        if (successions == null) {
            boolean chosenLater = request.existing() == ExistingOutput.REPLACE_PARTITIONS;
            successions = new Successions(this, chosenLater ? listing.files() : replaced(List.of()));
        }
        return successions.predecessors(partitionPath);
    }

    /** Refuses to replace data, other than the job's input, with nothing. */
    public void refuseEmpty(List<FileEntry> replaced, BooleanSupplier hasRows) {
        if (!replaced.isEmpty() && !inPlace && !hasRows.getAsBoolean()) {
            request.loss().checkEmpty(target);
        }
    }

    /** The path from the target to the folder of a file in it. */
    public String partitionPath(FileEntry file) {
        return Locations.relative(target, Locations.folderOf(file.location()));
    }

    FolderRequest request() {
        return request;
    }

    InputOverlap overlap() {
        return overlap;
    }

    FolderListing listing() {
        return listing;
    }
}
