package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storage.Succession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An output that is a folder. Its files are written in the staging area. A new folder then goes live in one step
 * where folders can be moved, and any other under a journal. Closing without a commit leaves nothing behind.
 */
public final class StagedFolder implements AutoCloseable {
    /** The summary that some writers keep of all of a dataset's footers, which is false once a file is replaced. */
    private static final String SUMMARY = "_metadata";

    private final Storage storage;
    private final StagingArea area;
    private final FolderPlan plan;
    private final StagedTree tree;
    private final @Nullable FileEntry summary;

    private StagedFolder(Storage storage, StagingArea area, FolderPlan plan) {
        this.storage = storage;
        this.area = area;
        this.plan = plan;
        this.tree = new StagedTree(storage, area, plan);
        this.summary = summaryOf(storage, plan);
    }

    private static @Nullable FileEntry summaryOf(Storage storage, FolderPlan plan) {
        FileEntry summary = storage.stat(Locations.child(plan.target(), SUMMARY));
        return summary == null || summary.folder() ? null : summary;
    }

    /** All that goes when some data files are replaced: they, the folder's summary, and the checksums of both. */
    public static List<FileEntry> withCompanions(Storage storage, FolderPlan plan, List<FileEntry> replaced) {
        List<FileEntry> files = new ArrayList<>(replaced);
        FileEntry summary = replaced.isEmpty() ? null : summaryOf(storage, plan);
        if (summary != null) {
            files.add(summary);
        }
        return FileNames.withChecksums(storage, files);
    }

    /** Makes the checks of {@link #begin} that need no writing, for a dry run. */
    public static FolderPlan plan(Storage storage, FolderRequest request) {
        String target = FolderPlan.resolve(storage, request.target());
        StagingFolders.refuseUnfinished(storage, target);
        return new FolderPlan(storage, target, request);
    }

    /** Locks the dataset and refuses what could not be committed. {@link Recovery} comes first. */
    public static StagedFolder begin(Storage storage, FolderRequest request) {
        String target = FolderPlan.resolve(storage, request.target());
        StagingArea area = StagingArea.open(storage, HiveNames.root(target), target);
        try {
            StagedFolder folder = new StagedFolder(storage, area, new FolderPlan(storage, target, request));
            folder.rehearseReplacing();
            return folder;
        } catch (RuntimeException | Error e) {
            area.close();
            throw e;
        }
    }

    /** Finds out before the work, not after it, whether the old files can go and their permissions be kept. */
    private void rehearseReplacing() {
        List<FileEntry> replaced = replaced();
        if (!replaced.isEmpty()) {
            requireRemovable(replaced);
            String probe = Locations.child(area.files(), "probe");
            storage.create(probe, probe).finish();
            storage.inheritAccess(new Successions(plan, replaced).rehearsal(probe));
        }
    }

    /** Gives the files as a commit will find them, since a listing may round their times in another way. */
    private List<Journal.Removal> requireRemovable(List<FileEntry> replaced) {
        Set<String> folders = ConcurrentHashMap.newKeySet();
        return overlap().map(replaced, file -> {
            FileEntry found = file.requireUnchanged(storage);
            String folder = Locations.folderOf(file.location());
            if (folders.add(folder) && !storage.canMove(area.files(), folder)) {
                throw Failure.storage(
                        "cannot replace the files in " + folder + ": it is closed to writing, or on another disk than "
                                + plan.target() + ". Check its permissions, or choose another output",
                        null);
            }
            return removal(found);
        });
    }

    private Overlap overlap() {
        return Overlap.at(storage, plan.target());
    }

    public FolderPlan plan() {
        return plan;
    }

    /** The default place for spills. */
    public Path scratchFolder() {
        return storage.scratchFolder(area.files());
    }

    /**
     * Starts a file. Thread-safe. Its name gains a tag where it could meet a live file's, so ask it for its location.
     *
     * @param partitionPath escaped {@code key=value} folders joined by slashes, or empty
     * @param fileName a name that is new to this job in that partition
     */
    public StagedPart create(String partitionPath, String fileName) {
        return tree.create(partitionPath, fileName, null);
    }

    /** Where the tasks of a cluster may write. What is not adopted from there goes with the staging area. */
    public String attemptsFolder() {
        return area.files();
    }

    /** Like {@link #create}, for a file that a task has written in full. */
    public StagedPart adopt(String partitionPath, String fileName, String written, long length) {
        return tree.create(partitionPath, fileName, StagingArea.requireWritten(storage, written, length));
    }

    /** The files started so far, by partition and name. */
    public List<StagedPart> parts() {
        return tree.parts();
    }

    /** The data files that a commit would now delete. */
    public List<FileEntry> replaced() {
        Set<String> partitions = new HashSet<>();
        for (StagedPart part : tree.parts()) {
            partitions.add(part.partitionPath());
        }
        return plan.replaced(partitions);
    }

    /** Makes the files live, provided that neither the inputs nor the files to delete have changed. Close inputs first. */
    public Committed commit() {
        List<StagedPart> parts = tree.parts();
        for (StagedPart part : parts) {
            part.finish();
        }
        plan.overlap().requireUnchanged();
        if (storage.hasFolders(plan.target())
                && !storage.movesByCopying(plan.target())
                && plan.listing().folderOf("") == null
                && storage.stat(plan.target()) == null) {
            return commitWhole(parts);
        }
        if (plan.request().existing() == ExistingOutput.FAIL) {
            FolderListing.refuseOccupied(storage, plan.target());
        }
        FolderCommit commit = new FolderCommit(storage, area, prepare(parts, replaced()));
        commit.run(tree.durable());
        return commit.result();
    }

    /** A new folder appears in one step, which needs no journal. */
    private Committed commitWhole(List<StagedPart> parts) {
        String top = StagedTree.top(area);
        List<String> added = new ArrayList<>();
        for (StagedPart part : parts) {
            storage.rename(part.staged(), Locations.child(top, part.path()));
            added.add(part.location());
        }
        if (tree.durable()) {
            tree.syncFolders();
        }
        area.confirmLock();
        area.ensureFolder(Locations.folderOf(plan.target()));
        storage.rename(top, plan.target());
        if (tree.durable()) {
            try {
                EnclosingDataset.syncAbove(storage, plan.target());
            } catch (Failure e) {
                throw e.at(plan.target() + " was written, but a power cut could still lose it");
            }
        }
        return new Committed(added, List.of(), List.of());
    }

    /** Makes the last checks, gives the staged files their permissions, and lists what the commit will do. */
    private Journal prepare(List<StagedPart> parts, List<FileEntry> replaced) {
        String target = plan.target();
        plan.refuseEmpty(replaced, () -> !parts.isEmpty());
        List<Journal.Addition> additions = overlap()
                .map(
                        parts,
                        part -> new Journal.Addition(
                                part.path(), part.stagedEntry().length()));
        Set<String> receivers = new TreeSet<>();
        for (StagedPart part : parts) {
            FolderCommit.addFoldersAbove(target, part.location(), receivers);
        }
        List<String> folders = new ArrayList<>();
        for (String folder : receivers) {
            if (storage.hasFolders(folder) && storage.stat(folder) == null) {
                folders.add(Locations.relative(target, folder));
            }
        }
        List<Journal.Removal> removals = new ArrayList<>();
        if (!replaced.isEmpty()) {
            removals = requireRemovable(replaced);
            inheritAccess(new Successions(plan, replaced), parts, folders.size());
            if (summary != null) {
                removals.add(0, removal(summary));
            }
        }
        return new Journal(
                Locations.relative(Locations.folderOf(area.location()), target),
                plan.overlap().fingerprint(plan.request().settings()),
                folders,
                additions,
                removals);
    }

    private Journal.Removal removal(FileEntry file) {
        return new Journal.Removal(Locations.relative(plan.target(), file.location()), file.length(), file.modified());
    }

    private void inheritAccess(Successions successions, List<StagedPart> parts, int newFolders) {
        List<Succession> all = successions.ofFiles(parts);
        List<String> oldFolders = successions.oldFolders();
        if (newFolders > 0 && !oldFolders.isEmpty()) {
            List<String> staged = new ArrayList<>();
            for (int i = 0; i < newFolders; i++) {
                staged.add(FolderCommit.stagedFolder(area, i));
                storage.createFolder(staged.get(i));
            }
            all.add(new Succession(oldFolders, List.of(), staged));
        }
        storage.inheritAccess(all);
    }

    @Override
    public void close() {
        tree.abort();
        area.close();
    }
}
