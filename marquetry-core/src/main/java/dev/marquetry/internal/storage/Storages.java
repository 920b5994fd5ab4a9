package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A job's storage: sends each location to the storage of its scheme, so that inputs and the output may lie apart. */
public final class Storages implements Storage {
    private final Map<String, Storage> byScheme = new ConcurrentHashMap<>();
    private final Requests requests = new Requests();
    private final List<StorageProvider> preferred;

    public Storages() {
        this(List.of());
    }

    /** The given providers are asked before those on the class path. */
    public Storages(List<StorageProvider> preferred) {
        this.preferred = preferred;
    }

    /** The storage that holds a location. */
    public Storage of(String location) {
        String scheme = Objects.requireNonNullElse(Locations.scheme(location), "file");
        Storage known = byScheme.get(scheme);
        return known != null ? known : byScheme.computeIfAbsent(scheme, this::open);
    }

    private Storage open(String scheme) {
        for (StorageProvider provider : preferred) {
            if (provider.serves(scheme)) {
                return provider.open();
            }
        }
        if (scheme.equals("file")) {
            return new LocalStorage();
        }
        for (StorageProvider provider : ServiceLoader.load(StorageProvider.class, Storages.class.getClassLoader())) {
            if (provider.serves(scheme)) {
                return provider.open();
            }
        }
        // The location is not quoted, as a URL may hold a password or a signature.
        if (scheme.equals("http") || scheme.equals("https")) {
            throw Failure.unsupported(scheme + ":// locations are not supported. Download the file, or use s3://");
        }
        throw Failure.usage("the job needs a module for " + scheme + ":// locations. Add "
                + (scheme.equals("s3") ? "marquetry-s3" : "marquetry-hadoop and Hadoop") + " to the class path");
    }

    @Override
    public Requests requests() {
        return requests;
    }

    @Override
    public int concurrency(String location) {
        return of(location).concurrency(location);
    }

    @Override
    public @Nullable FileEntry stat(String location) {
        return of(location).stat(location);
    }

    @Override
    public String resolve(String location) {
        return of(location).resolve(location);
    }

    @Override
    public List<FileEntry> list(String folder, String prefix) {
        return of(folder).list(folder, prefix);
    }

    @Override
    public InputFile open(FileEntry entry) {
        return of(entry.location()).open(entry);
    }

    @Override
    public NewFile create(String staged, String destination) {
        return of(destination).create(staged, destination);
    }

    @Override
    public NewFile create(String staged, String destination, List<String> predecessors) {
        return of(destination).create(staged, destination, predecessors);
    }

    @Override
    public void stageWith(String output, @Nullable Path folder, boolean readBack) {
        of(output).stageWith(output, folder, readBack);
    }

    @Override
    public int heapPerNewFile(String output) {
        return of(output).heapPerNewFile(output);
    }

    @Override
    public boolean hasFolders(String location) {
        return of(location).hasFolders(location);
    }

    @Override
    public boolean movesByCopying(String location) {
        return of(location).movesByCopying(location);
    }

    @Override
    public boolean createFolder(String location) {
        return of(location).createFolder(location);
    }

    @Override
    public void createPrivateFolder(String location) {
        of(location).createPrivateFolder(location);
    }

    @Override
    public boolean isForeign(String location) {
        return of(location).isForeign(location);
    }

    @Override
    public void publish(String staged, String destination) {
        of(destination).publish(staged, destination);
    }

    @Override
    public void rename(String source, String destination) {
        of(destination).rename(source, destination);
    }

    @Override
    public boolean canMove(String fromFolder, String toFolder) {
        return of(toFolder).canMove(fromFolder, toFolder);
    }

    @Override
    public boolean delete(String location) {
        return of(location).delete(location);
    }

    @Override
    public void deleteAll(List<String> files) {
        if (!files.isEmpty()) {
            of(files.get(0)).deleteAll(files);
        }
    }

    @Override
    public void deleteTree(FileEntry entry) {
        of(entry.location()).deleteTree(entry);
    }

    @Override
    public boolean awaitHolder(String lock) {
        return of(lock).awaitHolder(lock);
    }

    @Override
    public void sync(String location) {
        of(location).sync(location);
    }

    @Override
    public @Nullable Lock tryLock(String location) {
        return of(location).tryLock(location);
    }

    @Override
    public Path scratchFolder(String stagingFolder) {
        return of(stagingFolder).scratchFolder(stagingFolder);
    }

    @Override
    public void inheritAccess(List<Succession> successions) {
        for (Succession succession : successions) {
            if (!succession.successors().isEmpty()) {
                of(succession.successors().get(0)).inheritAccess(successions);
                return;
            }
        }
    }

    @Override
    public void close() {
        requests.close();
        byScheme.values().forEach(Storage::close);
    }
}
