package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settling of a commit that an earlier job left unfinished. */
public final class Recovery {
    private final Storage storage;
    private final String target;
    private final String job;
    private final @Nullable Committed finished;

    private Recovery(Storage storage, String target, String job, @Nullable Committed finished) {
        this.storage = storage;
        this.target = target;
        this.job = job;
        this.finished = finished;
    }

    /**
     * Finishes any interrupted commit to an output's dataset, or undoes it if its new files are no longer whole. A job
     * calls this before it lists its input, which may be that very dataset.
     *
     * @return null if there was nothing to settle
     */
    public static @Nullable Recovery run(Storage storage, String output) {
        String resolved = storage.resolve(output);
        FileEntry entry = storage.stat(resolved);
        boolean file = entry == null ? FileKind.ofName(output) != null : !entry.folder();
        String folder = file ? Locations.folderOf(resolved) : resolved;
        String location = StagingFolders.findUnfinished(storage, folder);
        if (location == null) {
            return null;
        }
        String root = HiveNames.root(folder);
        try (StagingArea area = StagingArea.reopen(storage, root, location)) {
            if (!area.isCommitting()) {
                return null; // Its job was alive, and has ended meanwhile.
            }
            Journal journal = Journal.read(storage, area);
            FolderCommit commit = new FolderCommit(storage, area, journal);
            if (!Locations.contains(root, commit.target())) {
                throw Journal.unusable(area, "it is about another dataset than " + root);
            }
            // A job for another part of the dataset is no retry, whatever its settings.
            String job = commit.target().equals(resolved) ? journal.job() : "";
            return new Recovery(storage, commit.target(), job, commit.resume() ? commit.result() : null);
        }
    }

    /** What the finished commit did, or null if it was undone. */
    public @Nullable Committed finished() {
        return finished;
    }

    /** Whether the commit was finished and was this job's own, so that its work is done. See {@link FolderRequest}. */
    public boolean completes(String settings, List<FileEntry> inputs) {
        return finished != null && job.equals(new InputOverlap(storage, target, inputs).fingerprint(settings));
    }
}
