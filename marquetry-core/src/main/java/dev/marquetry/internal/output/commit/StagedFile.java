package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.storage.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An output that is one file. It is written in the staging area and goes live in one step, so at every moment the
 * target is the old file or the new one, whole. Closing without a commit leaves nothing behind.
 */
public final class StagedFile implements AutoCloseable {
    private final Storage storage;
    private final String target;
    private final @Nullable FileEntry old;
    private final InputOverlap inputs;
    private final StagingArea area;
    private final String staged;
    private final NewFile file;

    private StagedFile(Storage storage, String target, @Nullable FileEntry old, InputOverlap inputs, StagingArea area) {
        this.storage = storage;
        this.target = target;
        this.old = old;
        this.inputs = inputs;
        this.area = area;
        this.staged = Locations.child(area.files(), "output");
        this.file = storage.create(staged, target, old == null ? List.of() : List.of(target));
    }

    /**
     * Refuses what could not be committed, locks the output and starts the file. A link is written through.
     *
     * @param inputs the files that the job reads, and any folders that were given as input
     */
    public static StagedFile begin(
            Storage storage, String target, ExistingOutput existing, List<FileEntry> inputs, LossPolicy loss) {
        String resolved = storage.resolve(target);
        FileEntry old = storage.stat(resolved);
        InputOverlap overlap = new InputOverlap(storage, resolved, inputs);
        refuse(storage, target, old, existing, overlap, loss);
        String folder = Locations.folderOf(resolved);
        StagingArea area = HiveNames.isPartition(Locations.name(folder))
                ? StagingArea.open(storage, HiveNames.root(folder), folder)
                : StagingArea.openForFile(storage, resolved);
        StagedFile output = null;
        try {
            output = new StagedFile(storage, resolved, old, overlap, area);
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

    /** Makes the checks of {@link #begin} that need no writing, and returns the files that would go. */
    public static List<FileEntry> plan(
            Storage storage,
            String target,
            ExistingOutput existing,
            List<FileEntry> inputs,
            LossPolicy loss,
            BooleanSupplier hasRows) {
        String resolved = storage.resolve(target);
        FileEntry old = storage.stat(resolved);
        InputOverlap overlap = new InputOverlap(storage, resolved, inputs);
        refuse(storage, target, old, existing, overlap, loss);
        if (old != null && !overlap.any() && !hasRows.getAsBoolean()) {
            loss.checkEmpty(target);
        }
        return old == null ? List.of() : FileNames.withChecksums(storage, List.of(old));
    }

    private static void refuse(
            Storage storage,
            String target,
            @Nullable FileEntry old,
            ExistingOutput existing,
            InputOverlap overlap,
            LossPolicy loss) {
        refuseMode(target, old, existing);
        overlap.refuseUnlessRewrite(existing);
        if (overlap.any()) {
            loss.checkInPlace(target);
        }
        TableFormats.refuseAround(storage, Locations.folderOf(storage.resolve(target)));
    }

    private static void refuseMode(String target, @Nullable FileEntry old, ExistingOutput existing) {
        if (existing == ExistingOutput.APPEND || existing == ExistingOutput.REPLACE_PARTITIONS) {
            throw Failure.usage("--if-exists append and replace-partitions need a folder, but " + target
                    + " is one file. Give a folder as the output, or use --if-exists replace");
        }
        if (old != null && old.kind() != FileEntry.Kind.FILE) {
            throw Failure.storage(
                    target + " is " + (old.folder() ? "a folder" : "a pipe or a device")
                            + ", but a name that ends in .parquet or .arrow means one file. Choose another output",
                    null);
        }
        if (old != null && existing == ExistingOutput.FAIL) {
            throw Failure.storage(
                    target + " already exists. Choose another output, or add --if-exists replace to replace it", null);
        }
    }

    private void inheritAccess() {
        if (old != null) {
            storage.inheritAccess(List.of(new Storage.Succession(List.of(target), List.of(), List.of(staged))));
        }
    }

    /** The file that a commit will replace, if there is one. */
    public List<FileEntry> replaced() {
        return old == null ? List.of() : List.of(old);
    }

    /** Whether the file that a commit will replace is one of the inputs. */
    public boolean inPlace() {
        return inputs.any();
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
        if (old != null) {
            storage.sync(staged);
            old.requireUnchanged(storage);
            inheritAccess(); // Again, as a chmod does not count as a change.
        }
        inputs.requireUnchanged();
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
            return;
        }
        storage.rename(staged, target);
        try {
            storage.sync(folder);
        } catch (Failure e) {
            throw e.at(target + " was replaced, but a power cut could still bring the old file back");
        }
    }

    @Override
    public void close() {
        file.abort();
        area.close();
    }
}
