package dev.marquetry.internal.storage;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place that holds files. Thread-safe. Every fault is a storage failure that names the location, the cause and a
 * remedy; an interrupt of the calling thread is a cancellation, and never stops a call that only changes names.
 */
public interface Storage {
    /** Holds off other jobs, in this process or any other, until it is closed or its process dies. */
    interface Lock extends AutoCloseable {
        /** Fails if the lock has been lost, as a lease can be. */
        default void confirm() {}

        /** Removes the lock's file and frees the lock. */
        @Override
        void close();
    }

    /**
     * Files, or folders, that take the place of others.
     *
     * @param guards folders that kept people from the old files, and that the successors are not inside
     */
    record Succession(List<String> old, List<String> guards, List<String> successors) {}

    /**
     * How many requests about a location are worth having under way at once. Above 1, a request is taken to cost a
     * round trip, so readers make few and large ones, ahead of their need.
     */
    default int concurrency(String location) {
        return 1;
    }

    /** Where reads that run ahead take their turn. A job's {@link Storages} has one for all, and ends it on closing. */
    default Requests requests() {
        return new Requests();
    }

    /** What is at a location, or null if nothing is. */
    @Nullable
    FileEntry stat(String location);

    /** The one absolute spelling of a location, free of links. The location need not exist. */
    String resolve(String location);

    /** The entries directly in a folder whose names start with a prefix, in name order. */
    List<FileEntry> list(String folder, String prefix);

    /** The entries directly in a folder, in name order. */
    default List<FileEntry> list(String folder) {
        return list(folder, "");
    }

    /** Opens the listed version of a file. Opening, reading or closing fails if it is found to have changed. */
    InputFile open(FileEntry entry);

    /**
     * Starts a file at {@code staged}, where nothing may be yet, that will be published as {@code destination}. Once it
     * is finished, the staged name is all that any process needs to publish or delete it. A file that will stay where it
     * is written has the same name for both.
     */
    NewFile create(String staged, String destination);

    /** The same for the successor of some files, on a storage that must fix its access before the first byte. */
    default NewFile create(String staged, String destination, List<String> predecessors) {
        return create(staged, destination);
    }

    /**
     * Tells a storage that passes new files through the local disk how to do so for an output.
     *
     * @param folder where, or null for the system's temporary folder
     * @param readBack whether staged files will be read, as is assumed without this call
     */
    default void stageWith(String output, @Nullable Path folder, boolean readBack) {}

    /** The bytes of heap that this storage holds for each file that it stages for an output, until it is closed. */
    default int heapPerNewFile(String output) {
        return 0;
    }

    /**
     * Whether folders are things in themselves. In an object store they are not: one exists while it holds a file, and
     * none is made or moved. Names there are always told apart.
     */
    default boolean hasFolders(String location) {
        return true;
    }

    /** Whether a move only seems to be one step: it copies each file and then deletes it, and a crash may come between. */
    default boolean movesByCopying(String location) {
        return false;
    }

    /** Makes a folder inside an existing one. Returns false if the name is taken. */
    boolean createFolder(String location);

    /** Makes a folder that only its owner can enter. The name must be free. */
    void createPrivateFolder(String location);

    /** Whether another user put an entry in a folder such as {@code /tmp}, where being able to do so proves no trust. */
    boolean isForeign(String location);

    /** Gives a finished file its final name in one step, or fails if that name is taken. */
    void publish(String staged, String destination);

    /** Moves a finished file or a folder in one step, over any file or empty folder of that name. */
    void rename(String source, String destination);

    /** Whether we may create files in one existing folder and from there move them to another in one step. */
    boolean canMove(String fromFolder, String toFolder);

    /** Removes a file, a link itself or an empty folder. Returns false if there is none, or the folder is not empty. */
    boolean delete(String location);

    /** Removes published files or links, which are all on one storage, in any order. */
    default void deleteAll(List<String> files) {
        if (!files.isEmpty()) {
            Overlap.at(this, files.get(0)).forEach(files, this::delete);
        }
    }

    /** Removes an entry with all that is staged in it, and follows no link. */
    default void deleteTree(FileEntry entry) {
        if (entry.folder() && !entry.link()) {
            for (FileEntry child : list(entry.location())) {
                deleteTree(child);
            }
        }
        delete(entry.location());
    }

    /** Returns once a file's bytes, or a folder's names, would survive a power cut. */
    void sync(String location);

    /** Gives successors the owner and permissions of the old, narrowed where those differ; fails rather than widen. */
    void inheritAccess(List<Succession> successions);

    /** Takes the lock at a location; null if another job holds it, or has just removed its folder. */
    @Nullable
    Lock tryLock(String location);

    /**
     * Where a lock outlasts its holder for a while, waits until it is free or the holder gives a sign of life. Returns
     * true for the latter.
     */
    default boolean awaitHolder(String lock) {
        return false;
    }

    /** The local folder for the spills of a job that stages in the given folder. */
    Path scratchFolder(String stagingFolder);

    default ScratchFile createScratch(Path folder) {
        return ScratchFile.create(folder);
    }

    /** Frees connections and threads, once the job has ended. Never fails. */
    default void close() {}
}
