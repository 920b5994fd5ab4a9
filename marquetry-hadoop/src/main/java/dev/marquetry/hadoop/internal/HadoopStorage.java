package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.NewFile;
import dev.marquetry.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** One job's use of Hadoop's file systems. A location is {@code scheme://authority/path}. */
final class HadoopStorage implements Storage {
    private static final int CONCURRENCY = 16;

    /** Hadoop has no way to ask a file system whether its renames are atomic. */
    private static final Set<String> OBJECT_STORES =
            Set.of("s3", "s3a", "s3n", "gs", "wasb", "wasbs", "oss", "cosn", "obs");

    private final Volumes volumes;
    private final UserGroupInformation user;
    private final Map<Lease, String> leases = new ConcurrentHashMap<>();

    private interface Call<T> {
        T run(Volume volume, Path path) throws IOException;
    }

    private interface Change {
        void run(Volume volume, Path path) throws IOException;
    }

    HadoopStorage(Volumes volumes, UserGroupInformation user) {
        this.volumes = volumes;
        this.user = user;
    }

    private <T> T call(String action, String location, Call<T> call) {
        return Faults.as(user, action, location, () -> {
            String mounted = volumes.of(location).throughMounts(location);
            Volume volume = volumes.of(mounted);
            return call.run(volume, volume.path(mounted));
        });
    }

    private void run(String action, String location, Change change) {
        boolean unused = call(action, location, (volume, path) -> {
            change.run(volume, path);
            return true;
        });
    }

    /** A job that stalled until another took its lock must touch neither the dataset nor the other's staged files. */
    private void requireLeases() throws IOException {
        for (Map.Entry<Lease, String> lease : leases.entrySet()) {
            if (!lease.getKey().isHeld()) {
                throw Failure.storage(
                        "the lock " + lease.getValue() + " ran out or was removed, so another job may be writing to"
                                + " the dataset. Run the job again",
                        null);
            }
        }
    }

    @Override
    public int concurrency(String location) {
        return CONCURRENCY;
    }

    @Override
    public boolean movesByCopying(String location) {
        return OBJECT_STORES.contains(Locations.scheme(location));
    }

    @Override
    public @Nullable FileEntry stat(String location) {
        return call(
                        "look at",
                        location,
                        (volume, path) ->
                                Optional.ofNullable(volume.status(path)).map(status -> volume.entry(location, status)))
                .orElse(null);
    }

    @Override
    public String resolve(String location) {
        return call("look at", location, (volume, path) -> Volumes.spell(path));
    }

    @Override
    public List<FileEntry> list(String folder, String prefix) {
        return call("list", folder, (volume, path) -> {
            Map<String, FileEntry> entries = new TreeMap<>();
            for (RemoteIterator<FileStatus> found = volume.system.listStatusIterator(path); found.hasNext(); ) {
                FileStatus status = found.next();
                // The listing of a file is that file.
                if (status.getPath().depth() == path.depth()) {
                    throw Failure.storage("cannot list " + folder + ": it is not a folder. Check the path", null);
                }
                String name = status.getPath().getName();
                if (name.startsWith(prefix)) {
                    entries.put(name, volume.entry(Locations.child(folder, name), status));
                }
            }
            return new ArrayList<>(entries.values());
        });
    }

    @Override
    public InputFile open(FileEntry entry) {
        if (entry.kind() != FileEntry.Kind.FILE) {
            throw Failure.storage("cannot read " + entry.location() + ": it is a folder or a link. Give a file", null);
        }
        return call("read", entry.location(), (volume, path) -> new HadoopInputFile(volume, path, entry));
    }

    @Override
    public NewFile create(String staged, String destination) {
        return call("create", destination, (volume, path) -> new HadoopNewFile(volume, staged, destination));
    }

    @Override
    public boolean createFolder(String location) {
        return call(
                "create the folder",
                location,
                (volume, path) -> volume.status(path) == null && volume.system.mkdirs(path));
    }

    @Override
    public void createPrivateFolder(String location) {
        run("create the folder", location, (volume, path) -> {
            if (volume.status(path) != null || !volume.system.mkdirs(path, new FsPermission("700"))) {
                throw new IOException("something else has taken that name");
            }
        });
    }

    /** Whoever can write to a folder that is not sticky, or owns it, could replace its other entries anyway. */
    @Override
    public boolean isForeign(String location) {
        return call("find the owner of", location, (volume, path) -> {
            FileStatus entry = volume.status(path);
            FileStatus folder = volume.status(path.getParent());
            return entry != null
                    && folder != null
                    && folder.getPermission().getStickyBit()
                    && !entry.getOwner().equals(folder.getOwner())
                    && !entry.getOwner().equals(user.getShortUserName());
        });
    }

    @Override
    public void publish(String staged, String destination) {
        run("write", destination, (volume, path) -> {
            requireLeases();
            volume.moveToFreeName(volume.path(staged), path);
        });
    }

    @Override
    public void rename(String source, String destination) {
        run("write", destination, (volume, path) -> {
            requireLeases();
            volume.moveOver(volume.path(source), path);
        });
    }

    @Override
    public boolean canMove(String fromFolder, String toFolder) {
        return call(
                "look at",
                toFolder,
                (volume, path) ->
                        volume.equals(volumes.of(fromFolder)) && volume.canMove(volume.path(fromFolder), path));
    }

    @Override
    public boolean delete(String location) {
        return call("remove", location, (volume, path) -> {
            requireLeases();
            try {
                return volume.system.delete(path, false);
            } catch (IOException e) {
                // Each file system has its own exception for a folder that is not empty.
                FileStatus status = volume.status(path);
                if (status != null
                        && status.isDirectory()
                        && volume.system.listStatusIterator(path).hasNext()) {
                    return false;
                }
                throw e;
            }
        });
    }

    /** A file was flushed when it was finished, and a change of names is durable once the call returns. */
    @Override
    public void sync(String location) {}

    @Override
    public void inheritAccess(List<Succession> successions) {
        if (!successions.isEmpty()) {
            run(
                    "keep the permissions of",
                    successions.get(0).old().get(0),
                    (volume, path) -> new HadoopPermissions(volume).inherit(successions));
        }
    }

    @Override
    public @Nullable Lock tryLock(String location) {
        Lease lease = call("lock", location, (volume, path) -> Optional.ofNullable(volume.tryLock(path)))
                .orElse(null);
        if (lease == null) {
            return null;
        }
        leases.put(lease, location);
        return new Lock() {
            @Override
            public void confirm() {
                Faults.run(user, "renew", location, HadoopStorage.this::requireLeases);
            }

            @Override
            public void close() {
                if (leases.remove(lease) != null) {
                    Faults.run(user, "remove", location, lease::release);
                }
            }
        };
    }

    @Override
    public java.nio.file.Path scratchFolder(String stagingFolder) {
        return java.nio.file.Path.of(System.getProperty("java.io.tmpdir"));
    }

    @Override
    public void close() {
        for (Lease lease : leases.keySet()) {
            Faults.discard(user, lease::release);
        }
        leases.clear();
        volumes.close();
    }
}
