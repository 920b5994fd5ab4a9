package dev.marquetry.internal.output;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.output.commit.Suspendable;
import dev.marquetry.internal.storage.Descriptors;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;

/**
 * The files of one attempt at a task of a cluster, in a folder of their own in the staging area. They have no part in
 * the output until the driver adopts them. Closing removes them unless they are kept.
 */
public final class AttemptFiles implements FileCreator, AutoCloseable {
    private final Storage storage;
    private final String folder;
    private final String target;
    private final IntFunction<String> partitionPaths;
    private final OpenFiles openFiles;
    private final List<Part> parts = new ArrayList<>();
    private boolean kept;

    /**
     * Where an output's attempts write.
     *
     * @param parent the folder in the staging area in which each makes its own
     * @param target the output, since a storage may store a file as the folder that it is bound for demands
     */
    public record Place(String parent, String target) {}

    /** With {@code maxOpenFiles} at 0, the process's limit decides. */
    public AttemptFiles(Storage storage, Place place, IntFunction<String> partitionPaths, int maxOpenFiles) {
        String parent = place.parent();
        this.storage = storage;
        this.target = place.target();
        this.folder = Locations.child(parent, UUID.randomUUID().toString());
        this.partitionPaths = partitionPaths;
        this.openFiles = new OpenFiles(maxOpenFiles, Descriptors::forOutput);
        FileEntry shared = storage.stat(parent);
        if (shared == null || !shared.folder()) {
            throw Failure.storage(
                    "a machine of the cluster cannot see " + parent + ". Write to storage that they all share", null);
        }
        storage.createFolder(folder);
    }

    @Override
    public Destination.File create(int partition, int number) {
        // No glob for Parquet files finds this name.
        String location = Locations.child(folder, partition + "-" + number + "~");
        // Only the driver can name the file, but its folder is known.
        String path = partitionPaths.apply(partition);
        String destination = Locations.child(path.isEmpty() ? target : Locations.child(target, path), "part");
        Part part = openFiles.create(() -> new Part(storage.create(location, destination), location, path));
        synchronized (parts) {
            parts.add(part);
        }
        return openFiles.asFile(part, rows -> part.rows = rows);
    }

    /** The files, all finished and in the order they were begun. Their locations are those in the staging area. */
    public List<FinishedFile> keep() {
        kept = true;
        return parts.stream()
                .map(part -> new FinishedFile(part.location, part.partitionPath, part.rows, part.length()))
                .toList();
    }

    public long filesOpened() {
        return openFiles.opened();
    }

    public long forcedCloses() {
        return openFiles.forcedCloses();
    }

    @Override
    public void close() {
        if (kept) {
            return;
        }
        parts.forEach(part -> part.file.abort());
        try {
            parts.forEach(part -> storage.delete(part.location));
            storage.delete(folder);
        } catch (Failure ignored) {
            // The driver clears the staging area.
        }
    }

    private static final class Part implements Suspendable {
        private final NewFile file;
        private final String location;
        private final String partitionPath;
        private long rows;

        Part(NewFile file, String location, String partitionPath) {
            this.file = file;
            this.location = location;
            this.partitionPath = partitionPath;
        }

        @Override
        public long length() {
            return file.length();
        }

        @Override
        public void append(byte[] source, int offset, int length) {
            file.append(source, offset, length);
        }

        @Override
        public void suspend() {
            file.suspend();
        }

        @Override
        public void seal() {
            file.finish();
        }
    }
}
