package dev.marquetry.internal.output.commit;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.layout.StagingFolders;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder where the one job that writes to a dataset keeps its lock and its unfinished files.
 *
 * <pre>
 * .marquetry-ROOT.staging/   beside the root; where that cannot be, .marquetry.staging/ inside it
 *     lock
 *     committing             while it exists, files/ is needed to settle the dataset, and nobody clears it
 *     files/                 private to the job's user
 * </pre>
 *
 * Whoever holds the lock owns the rest, so what a dead job left is told from a running job's files by the lock alone.
 */
final class StagingArea implements AutoCloseable {
    /** Outwaits, for half a second, a job that is only clearing the area or leaving it. */
    private static final int LOCK_ATTEMPTS = 20;

    private static final long LOCK_PAUSE_NANOS = 25_000_000;

    private final Storage storage;
    private final String location;
    private final NewFolders newFolders;
    private Storage.@Nullable Lock lock;

    private StagingArea(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
        this.newFolders = new NewFolders(storage);
    }

    /**
     * Locks a dataset and gives its area, empty.
     *
     * @param root the dataset's root
     * @param folder the folder that will receive what is staged
     */
    static StagingArea open(Storage storage, String root, String folder) {
        return open(storage, root, choose(storage, StagingFolders.candidates(root, folder), 0, folder));
    }

    /**
     * The same for a file outside any {@code key=value} folder. A folder of only Parquet files may be read as a whole,
     * and Polars then reads hidden folders too, so there the area lies one level up if it can.
     */
    static StagingArea openForFile(Storage storage, String file) {
        String folder = Locations.folderOf(file);
        List<String> candidates = StagingFolders.candidatesForFile(file);
        int first = holdsOnlyData(storage, folder) ? 0 : candidates.size() - 1;
        return open(storage, file, choose(storage, candidates, first, folder));
    }

    private static boolean holdsOnlyData(Storage storage, String folder) {
        boolean found = false;
        try {
            for (FileEntry entry : storage.list(folder)) {
                if (!HiveNames.isHidden(entry.name(), entry.folder())) {
                    if (FileKind.ofName(entry.name()) == null) {
                        return false;
                    }
                    found = true;
                }
            }
        } catch (Failure ignored) {
            // Nobody reads a folder that is missing or closed to listing.
        }
        return found;
    }

    private static StagingArea open(Storage storage, String root, StagingArea area) {
        try {
            area.lock(root);
            if (area.isCommitting()) {
                throw StagingFolders.unfinished(root);
            }
            area.deleteFiles();
            storage.createPrivateFolder(area.files());
            area.clearDeadNeighbours();
            return area;
        } catch (RuntimeException | Error e) {
            area.close();
            throw e;
        }
    }

    /** Locks an area that a dead job left, as it is. */
    static StagingArea reopen(Storage storage, String root, String location) {
        StagingArea area = new StagingArea(storage, location);
        area.lock(root);
        return area;
    }

    /** Makes no new area among the candidates before {@code first}. */
    private static StagingArea choose(Storage storage, List<String> candidates, int first, String folder) {
        // An area in use comes first, so that users with different rights still meet at one lock.
        for (String candidate : candidates) {
            if (storage.stat(candidate) != null) {
                return new StagingArea(storage, candidate);
            }
        }
        String receiver = NewFolders.nearestExisting(storage, folder);
        for (String candidate : candidates.subList(first, candidates.size())) {
            if (storage.canMove(NewFolders.nearestExisting(storage, Locations.folderOf(candidate)), receiver)) {
                return new StagingArea(storage, candidate);
            }
        }
        throw Failure.storage(
                "cannot write in " + receiver + ": permission is denied, or the disk is read-only."
                        + " Check its permissions, or choose another output",
                null);
    }

    private void lock(String root) {
        for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
            newFolders.ensure(location);
            if (tryLock()) {
                return;
            }
            if (storage.awaitHolder(lockFile())) {
                break;
            }
            LockSupport.parkNanos(LOCK_PAUSE_NANOS);
        }
        throw Failure.storage("another job is writing to " + root + ". Wait for it to end, then try again", null);
    }

    private boolean tryLock() {
        FileEntry entry = storage.stat(location);
        if (entry != null && (entry.link() || !entry.folder())) {
            throw Failure.storage(location + " is needed for staging, but is not a plain folder. Remove it", null);
        }
        // Its owner could swap what we stage, or have left a journal that deletes our files.
        if (!newFolders.includes(location) && storage.isForeign(location)) {
            throw Failure.storage(
                    location
                            + " is needed for staging, but belongs to another user. Have it removed, or choose another output",
                    null);
        }
        lock = storage.tryLock(lockFile());
        return lock != null;
    }

    private String lockFile() {
        return Locations.child(location, "lock");
    }

    /** Fails if another job may have taken the area over. A commit begins with this. */
    void confirmLock() {
        Objects.requireNonNull(lock).confirm();
    }

    /** Clears what dead jobs left for other outputs in the same folder. */
    private void clearDeadNeighbours() {
        try {
            for (FileEntry entry : storage.list(Locations.folderOf(location), StagingFolders.PREFIX)) {
                if (StagingFolders.isStaging(entry) && !entry.location().equals(location)) {
                    clearIfDead(entry.location());
                }
            }
        } catch (Failure ignored) {
            // A folder may be open to writing and closed to listing.
        }
    }

    private void clearIfDead(String neighbour) {
        try (StagingArea area = new StagingArea(storage, neighbour)) {
            area.tryLock();
        } catch (Failure ignored) {
            // Another user's litter is no reason to stop this job.
        }
    }

    String location() {
        return location;
    }

    boolean isCommitting() {
        return storage.stat(StagingFolders.marker(location)) != null;
    }

    /** The private folder for unfinished files and spills. */
    String files() {
        return Locations.child(location, "files");
    }

    /** A finished file in the area, checked to be as long as what was written. */
    static FileEntry requireWritten(Storage storage, String staged, long length) {
        FileEntry written = storage.stat(staged);
        if (written == null || written.length() != length) {
            throw Failure.storage(staged + " was changed or removed while the job ran. Run the job again", null);
        }
        return written;
    }

    /** Makes a folder and those above it. The ones that are still empty go when the area is closed. */
    void ensureFolder(String folder) {
        newFolders.ensure(folder);
    }

    private void deleteFiles() {
        FileEntry files = storage.stat(files());
        if (files != null && !isCommitting()) {
            storage.deleteTree(files);
        }
    }

    /** Frees the lock, and removes the area unless a commit is unfinished. Never fails: the next job clears up. */
    @Override
    public void close() {
        Storage.Lock held = lock;
        lock = null;
        if (held != null) {
            tidy(this::deleteFiles);
            tidy(held::close);
            tidy(() -> storage.delete(location));
        }
        tidy(newFolders::removeEmpty);
    }

    /** Runs a step of clearing up, and once more if it fails. */
    static void tidy(Runnable step) {
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                step.run();
                return;
            } catch (Failure ignored) {
                // What stays is hidden from readers.
            }
        }
    }
}
