package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;
import java.util.List;

/**
 * An output that is one file. It is written in the staging area and goes live in one step, so at every moment the
 * target is the old file or the new one, whole. Closing without a commit leaves nothing behind.
 */
public final class StagedFile implements AutoCloseable {
    private final Storage storage;
    private final FilePlan plan;
    private final String target;
    private final StagingArea area;
    private final String staged;
    private final NewFile file;

    private StagedFile(Storage storage, FilePlan plan, StagingArea area) {
        this.storage = storage;
        this.plan = plan;
        this.target = plan.target();
        this.area = area;
        this.staged = Locations.child(area.files(), "output");
        this.file = storage.create(staged, target, plan.old() == null ? List.of() : List.of(target));
    }

    /** Locks the output and starts the file. */
    public static StagedFile begin(Storage storage, FilePlan plan) {
        String folder = Locations.folderOf(plan.target());
        StagingArea area = HiveNames.isPartition(Locations.name(folder))
                ? StagingArea.open(storage, HiveNames.root(folder), folder)
                : StagingArea.openForFile(storage, plan.target());
        StagedFile output = null;
        try {
            output = new StagedFile(storage, plan, area);
            output.inheritAccess();
            return output;
        } catch (RuntimeException | Error e) {
            if (output != null) {
                output.file.abort();
            }
            area.close();
            throw e;
        }
    }

    private void inheritAccess() {
        if (plan.old() != null) {
            storage.inheritAccess(List.of(new Storage.Succession(List.of(target), List.of(), List.of(staged))));
        }
    }

    public FilePlan plan() {
        return plan;
    }

    public OutputFile output() {
        return file;
    }

    /** The default place for spills. */
    public Path scratchFolder() {
        return storage.scratchFolder(area.files());
    }

    /** Ends the writing, and gives the staged file so that it can be verified. */
    public FileEntry seal() {
        file.finish();
        return StagingArea.requireWritten(storage, staged, file.length());
    }

    /** Makes the file live, provided that neither the inputs nor the target have changed. Close the inputs first. */
    public void commit() {
        seal();
        String folder = Locations.folderOf(target);
        FileEntry old = plan.old();
        boolean durable = old != null || EnclosingDataset.exists(storage, folder);
        if (durable) {
            storage.sync(staged);
        }
        if (old != null) {
            old.requireUnchanged(storage);
            inheritAccess(); // Again, as a chmod does not count as a change.
        }
        plan.overlap().requireUnchanged();
        if (old == null && storage.stat(target) != null) {
            throw Failure.storage(
                    target
                            + " appeared while the job ran, and was left as it is. Move it away or choose another output",
                    null);
        }
        area.confirmLock();
        area.ensureFolder(folder);
        FileNames.deleteChecksum(storage, target);
        if (old == null) {
            storage.publish(staged, target);
        } else {
            storage.rename(staged, target);
        }
        if (durable) {
            syncName(folder);
        }
    }

    private void syncName(String folder) {
        boolean isNew = plan.old() == null;
        try {
            storage.sync(folder);
            if (isNew) {
                EnclosingDataset.syncAbove(storage, folder);
            }
        } catch (Failure e) {
            throw e.at(target
                    + (isNew
                            ? " was written, but a power cut could still lose it"
                            : " was replaced, but a power cut could still bring the old file back"));
        }
    }

    @Override
    public void close() {
        file.abort();
        area.close();
    }
}
