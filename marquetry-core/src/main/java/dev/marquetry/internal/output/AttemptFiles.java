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
    private final IntFunction<String> partitionPaths;
    private final OpenFiles openFiles;
    private final List<Part> parts = new ArrayList<>();
    private boolean kept;

    /** With {@code maxOpenFiles} at 0, the process's limit decides. */
    public AttemptFiles(Storage storage, String parent, IntFunction<String> partitionPaths, int maxOpenFiles) {
        this.storage = storage;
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
        Part part = new Part(openFiles.create(() -> new Raw(storage.create(location, location))), location, partition);
        synchronized (parts) {
            parts.add(part);
        }
        return part;
    }

    /** The files, all finished and in the order they were begun. Their locations are those in the staging area. */
    public List<FinishedFile> keep() {
        kept = true;
        return parts.stream()
                .map(part ->
                        new FinishedFile(part.location, partitionPaths.apply(part.partition), part.rows, part.length()))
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
        parts.forEach(part -> part.raw.file.abort());
        try {
            parts.forEach(part -> storage.delete(part.location));
            storage.delete(folder);
        } catch (Failure ignored) {
            // The driver clears the staging area.
        }
    }

    private record Raw(NewFile file) implements Suspendable {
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

    private final class Part implements Destination.File {
        private final Raw raw;
        private final String location;
        private final int partition;
        private long rows;

        Part(Raw raw, String location, int partition) {
            this.raw = raw;
            this.location = location;
            this.partition = partition;
        }

        @Override
        public long length() {
            return raw.length();
        }

        @Override
        public void append(byte[] source, int offset, int length) {
            openFiles.append(raw, source, offset, length);
        }

        @Override
        public void finish(long fileRows) {
            openFiles.seal(raw);
            rows = fileRows;
        }
    }
}
