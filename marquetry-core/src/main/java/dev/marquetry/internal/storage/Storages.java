package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A job's storage: sends each location to the storage of its scheme, so that inputs and the output may lie apart. */
public final class Storages implements Storage {
    private final Storage local = new LocalStorage();
    private final Map<String, Storage> byScheme = new ConcurrentHashMap<>();

    /** The storage that holds a location. */
    public Storage of(String location) {
        String scheme = Locations.scheme(location);
        return scheme == null
                ? local
                : byScheme.computeIfAbsent(
                        scheme, key -> provider(key, location).open());
    }

    private static StorageProvider provider(String scheme, String location) {
        for (StorageProvider provider : ServiceLoader.load(StorageProvider.class, Storages.class.getClassLoader())) {
            if (provider.serves(scheme)) {
                return provider;
            }
        }
        throw Failure.usage(location + " needs a module for " + scheme + ":// locations. Add "
                + (scheme.equals("s3") ? "marquetry-s3" : "marquetry-hadoop and Hadoop") + " to the class path");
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
        byScheme.values().forEach(Storage::close);
    }
}
