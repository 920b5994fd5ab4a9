package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.TableFormats;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a job will do to an output that is one file, checked against the rules for replacing data. It writes nothing. */
public final class FilePlan {
    private final String typed;
    private final String target;
    private final @Nullable FileEntry old;
    private final InputOverlap overlap;
    private final LossPolicy loss;

    /**
     * Refuses what could not be committed. A link is written through.
     *
     * @param inputs the files that the job reads, and any folders that were given as input
     */
    public FilePlan(Storage storage, String output, ExistingOutput existing, List<FileEntry> inputs, LossPolicy loss) {
        this.typed = output;
        this.target = storage.resolve(output);
        this.old = storage.stat(target);
        this.overlap = new InputOverlap(storage, target, inputs);
        this.loss = loss;
        refuseMode(output, old, existing);
        overlap.refuseUnlessRewrite(existing, /* leftInside= */ false);
        if (overlap.any()) {
            loss.checkInPlace(output);
        }
        TableFormats.refuseAround(storage, Locations.folderOf(target));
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

    /** Refuses to replace data, other than the job's input, with nothing. */
    public void refuseEmpty(BooleanSupplier hasRows) {
        if (old != null && !overlap.any() && !hasRows.getAsBoolean()) {
            loss.checkEmpty(typed);
        }
    }

    /** The file that a commit replaces, if there is one. */
    public List<FileEntry> replaced() {
        return old == null ? List.of() : List.of(old);
    }

    /** All that goes: that file, and its checksum. */
    public List<FileEntry> deleted(Storage storage) {
        return FileNames.withChecksums(storage, replaced());
    }

    /** The output, resolved. */
    String target() {
        return target;
    }

    @Nullable
    FileEntry old() {
        return old;
    }

    InputOverlap overlap() {
        return overlap;
    }
}
