package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The new files of a folder, laid out in the staging area as they will be in the target. Thread-safe. A file costs one
 * call to create, a new folder one more, and each about 200 bytes of heap.
 */
final class StagedTree {
    /** Ends each staged name, so that no glob for Parquet files finds it. */
    private static final String UNFINISHED = "~";

    private final Storage storage;
    private final StagingArea area;
    private final FolderPlan plan;
    private final boolean targetExisted;
    private final boolean durable;
    private final @Nullable Generation generation;
    /** From each folder's path as the job spells it to its path as staged. */
    private final Map<String, String> folders = new ConcurrentHashMap<>();

    private final Queue<StagedPart> parts = new ConcurrentLinkedQueue<>();

    StagedTree(Storage storage, StagingArea area, FolderPlan plan) {
        this.storage = storage;
        this.area = area;
        this.plan = plan;
        targetExisted = plan.listing().folderOf("") != null;
        generation = plan.listing().files().isEmpty() ? null : new Generation(plan);
        durable = generation != null || plan.inPlace() || EnclosingDataset.exists(storage, plan.target());
        storage.createFolder(top(area));
        folders.put("", "");
    }

    static String top(StagingArea area) {
        return Locations.child(area.files(), "tree");
    }

    static String stagedFile(StagingArea area, String path) {
        return Locations.child(top(area), path + UNFINISHED);
    }

    StagedPart create(String partitionPath, String fileName, @Nullable FileEntry finished) {
        String name = generation == null ? fileName : generation.freeName(partitionPath, fileName);
        if (name.isEmpty() || HiveNames.isHidden(name, false) || name.contains("/") || name.contains("\\")) {
            throw Failure.usage("the file name \"" + name + "\" is empty, has a slash, or starts with a dot or an"
                    + " underscore, which readers skip. Choose another --file-name");
        }
        if (!FileNames.fits(name + UNFINISHED)) {
            throw Failure.usage("the file name " + name + " is too long for a disk. Choose a shorter --file-name");
        }
        if (plan.request().existing() == ExistingOutput.REPLACE_PARTITIONS) {
            plan.listing().refuseStrangersIn(partitionPath);
        }
        String folder = folder(partitionPath);
        try {
            StagedPart part = new StagedPart(this, folder, name, finished);
            parts.add(part);
            return part;
        } catch (Failure failure) {
            for (StagedPart part : parts) {
                if (part.path().equals(folder.isEmpty() ? name : folder + "/" + name)) {
                    throw Failure.usage(
                            "two files were named " + part.location() + ". Put each file's number in its name");
                }
            }
            throw failure;
        }
    }

    private String folder(String path) {
        String known = folders.get(path);
        if (known != null) {
            return known;
        }
        int slash = path.lastIndexOf('/');
        String parent = folder(path.substring(0, Math.max(slash, 0)));
        return folders.computeIfAbsent(path, absent -> createFolder(path, parent, path.substring(slash + 1)));
    }

    private String createFolder(String wanted, String parent, String name) {
        if (!HiveNames.isPartition(name)) {
            throw new IllegalArgumentException(wanted + " is not a path of key=value folders");
        }
        if (!FileNames.fits(name)) {
            throw Failure.unsupported("the folder name " + name + " is longer than the " + FileNames.MAX_BYTES
                    + " bytes that a disk allows. Partition by truncate(N,column) or bucket(N,column)");
        }
        String live = targetExisted ? plan.listing().folderOf(wanted) : null;
        // Files that join a partition go to its folder; a partition that is replaced takes our spelling.
        boolean joins = plan.inPlace() || plan.request().existing() == ExistingOutput.APPEND;
        String spelled = live != null && joins ? Locations.name(live) : name;
        String path = parent.isEmpty() ? spelled : parent + "/" + spelled;
        if (targetExisted && storage.hasFolders(target()) && !path.equals(live)) {
            refuseAlias(Locations.child(target(), path));
        }
        if (!storage.createFolder(Locations.child(top(area), path))) {
            throw collision(Locations.child(target(), path));
        }
        return path.equals(wanted) ? wanted : path; // One copy of the text, not two.
    }

    /** Refuses a location that the disk finds, though its folder lists no such name. */
    private void refuseAlias(String location) {
        if (storage.stat(location) != null) {
            for (FileEntry entry : storage.list(Locations.folderOf(location), Locations.name(location))) {
                if (entry.location().equals(location)) {
                    return;
                }
            }
            throw collision(location);
        }
    }

    private static Failure collision(String location) {
        return Failure.storage(
                "this disk does not tell " + location + " from another partition's folder, whose name differs only in"
                        + " case or in how accents are encoded. Write to a case-sensitive disk, or use another key",
                null);
    }

    /** In the order of their paths. */
    List<StagedPart> parts() {
        List<StagedPart> sorted = new ArrayList<>(parts);
        sorted.sort(StagedPart.BY_PATH);
        return sorted;
    }

    void abort() {
        for (StagedPart part : parts) {
            part.abort();
        }
    }

    /** Whether the new files join or replace data, which a power cut must not leave unreadable. */
    boolean durable() {
        return durable;
    }

    /** Flushes the staged folders, so that they keep their files wherever they are moved. */
    void syncFolders() {
        for (String path : folders.values()) {
            storage.sync(path.isEmpty() ? top(area) : Locations.child(top(area), path));
        }
    }

    List<String> predecessors(String partitionPath) {
        return plan.predecessors(partitionPath);
    }

    Storage storage() {
        return storage;
    }

    StagingArea area() {
        return area;
    }

    String target() {
        return plan.target();
    }
}
