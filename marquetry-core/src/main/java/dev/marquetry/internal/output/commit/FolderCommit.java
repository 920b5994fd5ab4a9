package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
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
 *
 * It asks of a storage only that a staged file can be published or deleted by name, so it needs no rename.
 */
final class FolderCommit {
    /** What has become of a new file. */
    private enum State {
        STAGED,
        PUBLISHED,
        /** It has changed, or another file has its name. */
        SPOILED,
        GONE
    }

    private static final int REMOVALS_AT_ONCE = 1000;
    private static final int TAIL_BYTES = 64 << 10;

    private final Storage storage;
    private final StagingArea area;
    private final Journal journal;
    private final CommitMarker marker;
    private final String target;
    private final Overlap overlap;
    private final List<String> removed = new ArrayList<>();
    private final List<String> spared = new ArrayList<>();

    FolderCommit(Storage storage, StagingArea area, Journal journal) {
        this.storage = storage;
        this.area = area;
        this.journal = journal;
        this.marker = new CommitMarker(storage, area);
        this.target = Locations.child(Locations.folderOf(area.location()), journal.target());
        this.overlap = Overlap.at(storage, target);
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

    /**
     * Commits, or fails with the folder as it was, or fails and leaves the rest to the next job.
     *
     * @param durable whether the new names must be on disk before an old file or the marker goes
     */
    void run(boolean durable) {
        refuseLinks();

        NewFile text = storage.create(Journal.location(area), Journal.location(area));
        try {
            journal.write(text);
            text.finish();
        } finally {
            text.abort();
        }
        storage.sync(Journal.location(area));
        storage.sync(area.files());
        area.confirmLock();
        try {
            marker.create();
            storage.sync(area.location());
            storage.sync(Locations.folderOf(area.location()));
            add(journal.additions(), durable);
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
        marker.refuseOtherScheme();
        refuseLinks();
        List<Journal.Addition> pending = new ArrayList<>();
        String lost = null;
        int intact = 0;
        List<State> states = overlap.map(journal.additions(), this::state);
        for (int i = 0; i < states.size(); i++) {
            Journal.Addition addition = journal.additions().get(i);
            if (states.get(i) == State.STAGED) {
                pending.add(addition);
            } else if (states.get(i) != State.PUBLISHED) {
                lost = live(addition.path());
            }
            intact += states.get(i) == State.GONE ? 0 : 1;
        }
        if (lost == null) {
            add(pending, true);
            remove();
            return true;
        }
        int old = 0;
        for (FileEntry found : find(journal.removals())) {
            old += found == null ? 0 : 1;
        }
        // Undoing is safe if all the old data is there, or if someone has deleted every file, old and new.
        if (old < journal.removals().size() && old + intact > 0) {
            throw Journal.unusable(area, lost + " is missing or changed, and some old files are already gone");
        }
        undo();
        return false;
    }

    private State state(Journal.Addition addition) {
        FileEntry staged = storage.stat(StagedTree.stagedFile(area, addition.path()));
        FileEntry live = storage.stat(live(addition.path()));
        if (live == null) {
            return staged == null ? State.GONE : staged.length() == addition.length() ? State.STAGED : State.SPOILED;
        }
        // Publishing may leave the staged name for a moment, as a second link to the same file.
        return live.length() == addition.length()
                        && (staged == null || staged.sameVersion(live) || isCopy(staged, live))
                ? State.PUBLISHED
                : State.SPOILED;
    }

    /** A move that was cut short between its copy and its deletion leaves two files that end in the same footer. */
    private boolean isCopy(FileEntry staged, FileEntry live) {
        return storage.movesByCopying(target)
                && staged.length() == live.length()
                && Arrays.equals(tail(staged), tail(live));
    }

    private byte[] tail(FileEntry entry) {
        byte[] bytes = new byte[(int) Math.min(entry.length(), TAIL_BYTES)];
        try (InputFile file = storage.open(entry)) {
            file.read(entry.length() - bytes.length, bytes, 0, bytes.length);
        }
        return bytes;
    }

    private List<@Nullable FileEntry> find(List<Journal.Removal> removals) {
        return overlap.map(removals, removal -> storage.stat(live(removal.path())));
    }

    private void add(List<Journal.Addition> additions, boolean durable) {
        area.ensureFolder(target);
        for (int i = 0; i < journal.folders().size(); i++) {
            String folder = live(journal.folders().get(i));
            if (storage.stat(stagedFolder(area, i)) == null) {
                storage.createFolder(folder);
            } else if (storage.stat(folder) == null) {
                storage.rename(stagedFolder(area, i), folder);
            }
        }
        overlap.forEach(
                additions,
                addition -> storage.publish(StagedTree.stagedFile(area, addition.path()), live(addition.path())));
        if (durable) {
            sync(foldersOfAdditions());
            EnclosingDataset.syncAbove(storage, target);
        }
    }

    private void remove() {
        List<Journal.Removal> removals = journal.removals();
        List<String> files = new ArrayList<>();
        removals.forEach(removal -> files.add(live(removal.path())));
        Map<String, FileEntry> checksums = FileNames.checksums(storage, files);
        // Files go soon after they were looked at, which leaves little time for a change to pass unseen.
        for (int from = 0; from < removals.size(); from += REMOVALS_AT_ONCE) {
            remove(removals.subList(from, Math.min(removals.size(), from + REMOVALS_AT_ONCE)), checksums);
        }
        NavigableSet<String> folders = foldersOfRemovals();
        removeEmpty(folders);
        sync(folders);
        end();
    }

    private void remove(List<Journal.Removal> removals, Map<String, FileEntry> checksums) {
        List<@Nullable FileEntry> found = find(removals);
        List<String> files = new ArrayList<>();
        List<String> theirChecksums = new ArrayList<>();
        for (int i = 0; i < removals.size(); i++) {
            String file = live(removals.get(i).path());
            FileEntry now = found.get(i);
            // A link to an old file that has just been removed no longer matches, but holds nothing either.
            if (now != null
                    && now.kind() != FileEntry.Kind.OTHER
                    && !removals.get(i).matches(now)) {
                spared.add(file);
                continue;
            }
            removed.add(file);
            FileEntry checksum = checksums.get(file);
            if (checksum != null) {
                theirChecksums.add(checksum.location());
            }
            if (now != null) {
                files.add(file);
            }
        }
        storage.deleteAll(theirChecksums);
        storage.deleteAll(files);
    }

    /** Takes the folders that are empty out of the storage and of the set, deepest first. */
    private void removeEmpty(Set<String> folders) {
        Set<String> receivers = foldersOfAdditions();
        Map<Integer, List<String>> byDepth = new TreeMap<>(Comparator.reverseOrder());
        for (String folder : folders) {
            if (!receivers.contains(folder)) {
                byDepth.computeIfAbsent(folder.split("/", -1).length, depth -> new ArrayList<>())
                        .add(folder);
            }
        }
        for (List<String> level : byDepth.values()) {
            List<Boolean> gone = overlap.map(level, this::removeIfEmpty);
            for (int i = 0; i < level.size(); i++) {
                if (gone.get(i)) {
                    folders.remove(level.get(i));
                }
            }
        }
    }

    /** In an object store a file can have the name of a folder, and only an empty one marks it. */
    private boolean removeIfEmpty(String folder) {
        FileEntry found = storage.stat(folder);
        boolean file = found != null && !found.folder() && found.length() > 0;
        return !file && (storage.delete(folder) || found == null);
    }

    private void undo() {
        overlap.forEach(journal.additions(), addition -> {
            if (state(addition) == State.PUBLISHED) {
                storage.delete(live(addition.path()));
            }
        });
        for (int i = journal.folders().size() - 1; i >= 0; i--) {
            FileEntry folder = storage.stat(live(journal.folders().get(i)));
            if (folder != null && folder.folder()) {
                storage.delete(folder.location());
            }
        }
        end();
    }

    private void end() {
        marker.delete();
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
