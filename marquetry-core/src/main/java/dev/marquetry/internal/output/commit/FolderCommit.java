package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a journal, for the job that wrote it or for a later one. Every step can be repeated.
 *
 * <ol>
 *   <li>The journal is flushed, then the marker that warns readers is created.
 *   <li>New folders and files go live. Until all have, the commit can be undone, since no old file has been touched.
 *   <li>Old files are removed. From here the only way is forward.
 *   <li>The marker is removed.
 * </ol>
 */
final class FolderCommit {
    private final Storage storage;
    private final StagingArea area;
    private final Journal journal;
    private final String target;
    private final List<String> removed = new ArrayList<>();
    private final List<String> spared = new ArrayList<>();

    FolderCommit(Storage storage, StagingArea area, Journal journal) {
        this.storage = storage;
        this.area = area;
        this.journal = journal;
        this.target = Locations.child(Locations.folderOf(area.location()), journal.target());
    }

    /** An empty folder, staged with the right permissions, that becomes the journal's folder of that index. */
    static String stagedFolder(StagingArea area, int index) {
        return Locations.child(area.files(), "folder-" + index);
    }

    /** Adds the folders between a target and a file in it. */
    static void addFoldersAbove(String target, String file, Set<String> folders) {
        String folder = Locations.folderOf(file);
        while (folder.length() > target.length() && folders.add(folder)) {
            folder = Locations.folderOf(folder);
        }
    }

    /** Commits, or fails with the folder as it was, or fails and leaves the rest to the next job. */
    void run() {
        refuseLinks();
        String marker = StagingFolders.marker(area.location());
        NewFile text = storage.create(Journal.location(area), target);
        try {
            journal.write(text);
            text.finish();
        } finally {
            text.abort();
        }
        storage.sync(Journal.location(area));
        storage.sync(area.files());
        try {
            storage.create(marker, target).finish();
            storage.sync(area.location());
            storage.sync(Locations.folderOf(area.location()));
            add(journal.additions());
        } catch (Failure e) {
            StagingArea.tidy(this::undo);
            throw e;
        }
        try {
            remove();
        } catch (Failure e) {
            throw e.at("the new files are all in " + target + ", but the job must be run again to end its commit");
        }
    }

    /** Settles a commit whose job died. Returns true if it was finished, and false if it had to be undone. */
    boolean resume() {
        refuseLinks();
        List<Journal.Addition> pending = new ArrayList<>();
        String lost = null;
        int intact = 0;
        for (Journal.Addition addition : journal.additions()) {
            FileEntry staged = storage.stat(StagedTree.stagedFile(area, addition.path()));
            FileEntry live = storage.stat(live(addition.path()));
            if (live == null && staged != null && staged.length() == addition.length()) {
                pending.add(addition);
            } else if (!isPublished(addition, staged, live)) {
                lost = live(addition.path());
            }
            intact += staged != null || live != null ? 1 : 0;
        }
        if (lost == null) {
            add(pending);
            remove();
            return true;
        }
        int old = 0;
        for (Journal.Removal removal : journal.removals()) {
            old += storage.stat(live(removal.path())) == null ? 0 : 1;
        }
        // Undoing is safe if all the old data is there, or if someone has deleted every file, old and new.
        if (old < journal.removals().size() && old + intact > 0) {
            throw Journal.unusable(area, lost + " is missing or changed, and some old files are already gone");
        }
        undo();
        return false;
    }

    /** Publishing may leave the staged name for a moment, as a second link to the same file. */
    private static boolean isPublished(
            Journal.Addition addition, @Nullable FileEntry staged, @Nullable FileEntry live) {
        return live != null && live.length() == addition.length() && (staged == null || staged.sameVersion(live));
    }

    private void add(List<Journal.Addition> additions) {
        area.ensureFolder(target);
        for (int i = 0; i < journal.folders().size(); i++) {
            String folder = live(journal.folders().get(i));
            if (storage.stat(stagedFolder(area, i)) == null) {
                storage.createFolder(folder);
            } else if (storage.stat(folder) == null) {
                storage.rename(stagedFolder(area, i), folder);
            }
        }
        for (Journal.Addition addition : additions) {
            storage.publish(StagedTree.stagedFile(area, addition.path()), live(addition.path()));
        }
        if (!journal.removals().isEmpty()) {
            sync(foldersOfAdditions());
        }
    }

    private void remove() {
        for (Journal.Removal removal : journal.removals()) {
            String file = live(removal.path());
            FileEntry found = storage.stat(file);
            // A link to an old file that has just been removed no longer matches, but holds nothing either.
            if (found != null && found.kind() != FileEntry.Kind.OTHER && !removal.matches(found)) {
                spared.add(file);
            } else {
                FileNames.deleteChecksum(storage, file);
                storage.delete(file);
                removed.add(file);
            }
        }
        NavigableSet<String> folders = foldersOfRemovals();
        for (Iterator<String> deepestFirst = folders.descendingIterator(); deepestFirst.hasNext(); ) {
            String folder = deepestFirst.next();
            if (storage.delete(folder) || storage.stat(folder) == null) {
                deepestFirst.remove();
            }
        }
        sync(folders);
        end();
    }

    private void undo() {
        for (Journal.Addition addition : journal.additions()) {
            FileEntry staged = storage.stat(StagedTree.stagedFile(area, addition.path()));
            if (isPublished(addition, staged, storage.stat(live(addition.path())))) {
                storage.delete(live(addition.path()));
            }
        }
        for (int i = journal.folders().size() - 1; i >= 0; i--) {
            FileEntry folder = storage.stat(live(journal.folders().get(i)));
            if (folder != null && folder.folder()) {
                storage.delete(folder.location());
            }
        }
        end();
    }

    private void end() {
        storage.delete(StagingFolders.marker(area.location()));
        // The journal is deleted next, and the marker must not come back without it.
        StagingArea.tidy(() -> storage.sync(area.location()));
    }

    private void sync(Set<String> folders) {
        for (String folder : folders) {
            storage.sync(folder);
        }
        storage.sync(target);
    }

    /** A folder may have been swapped for a link since it was listed. */
    private void refuseLinks() {
        Set<String> folders = foldersOfRemovals();
        folders.addAll(foldersOfAdditions());
        folders.add(target);
        for (String folder : folders) {
            if (!storage.resolve(folder).equals(folder)) {
                throw Failure.storage(
                        folder + " has become a link, and nothing is written or deleted through one."
                                + " Make it a plain folder, then run the job again",
                        null);
            }
        }
    }

    private NavigableSet<String> foldersOfAdditions() {
        NavigableSet<String> folders = new TreeSet<>();
        for (Journal.Addition addition : journal.additions()) {
            addFoldersAbove(target, live(addition.path()), folders);
        }
        return folders;
    }

    private NavigableSet<String> foldersOfRemovals() {
        NavigableSet<String> folders = new TreeSet<>();
        for (Journal.Removal removal : journal.removals()) {
            addFoldersAbove(target, live(removal.path()), folders);
        }
        return folders;
    }

    private String live(String path) {
        return Locations.child(target, path);
    }

    String target() {
        return target;
    }

    Committed result() {
        List<String> added = new ArrayList<>();
        for (Journal.Addition addition : journal.additions()) {
            added.add(live(addition.path()));
        }
        return new Committed(added, removed, spared);
    }
}
