package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Renewal;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** One file system, used only as Hadoop's specification allows of them all. {@link HdfsVolume} does better. */
class Volume {
    final FileSystem system;
    final UserGroupInformation user;
    private final Closeable owner;

    Volume(FileSystem system, Closeable owner, UserGroupInformation user) {
        this.system = system;
        this.owner = owner;
        this.user = user;
    }

    /** Equal for two volumes of the same files. */
    String identity() {
        return Volumes.spell(system.makeQualified(new Path("/")));
    }

    /** A location is plain text: a percent sign, a space or a question mark in it is part of a name. */
    final Path path(String location) {
        URI uri = system.getUri();
        String path = "/" + location.substring(Locations.pathStart(location));
        return new Path(uri.getScheme(), uri.getAuthority(), path);
    }

    /** The location itself or, below a link of a mount table, where that leads. */
    final String throughMounts(String location) throws IOException {
        return system instanceof ViewFileSystem ? Volumes.spell(throughMounts(path(location))) : location;
    }

    private Path throughMounts(Path path) throws IOException {
        return path.isRoot() || status(path) != null
                ? system.resolvePath(path)
                : new Path(throughMounts(path.getParent()), new Path(null, null, path.getName()));
    }

    @Nullable
    FileStatus status(Path path) throws IOException {
        try {
            return system.getFileStatus(path);
        } catch (FileNotFoundException e) {
            return null;
        }
    }

    final FileEntry entry(String location, FileStatus status) {
        FileEntry.Kind kind = status.isDirectory()
                ? FileEntry.Kind.FOLDER
                : status.isFile() ? FileEntry.Kind.FILE : FileEntry.Kind.OTHER;
        long modified = status.getModificationTime();
        return new FileEntry(
                location, status.getLen(), version(status), TimeUnit.MILLISECONDS.toNanos(modified), kind, false);
    }

    /** An object store's listing and its answer for one file may round the time differently, but agree on the tag. */
    String version(FileStatus status) {
        String tag = status instanceof EtagSource source ? source.getEtag() : null;
        return tag == null || tag.isEmpty() ? Long.toString(status.getModificationTime()) : tag.replace("\"", "");
    }

    /** Whether one stream reads at several positions at once. The default takes turns, by seeking. */
    boolean readsInParallel() {
        return false;
    }

    /** Starts a file, whose name must be free, that will be moved to {@code destination}. */
    FSDataOutputStream create(Path path, Path destination) throws IOException {
        return system.create(path, false);
    }

    /** Whether a stream may be closed, to be continued by {@link #append}. */
    boolean canAppend(Path path) throws IOException {
        return false;
    }

    FSDataOutputStream append(Path path) throws IOException {
        return system.append(path);
    }

    /** Closes a stream, with its bytes on disk if the file system can promise that. */
    void finish(FSDataOutputStream stream) throws IOException {
        try (stream) {
            if (stream.hasCapability("hsync")) {
                stream.hsync();
            }
        }
    }

    /** A plain rename may overwrite a file, and moves into a folder of that name, so neither may be there. */
    void moveToFreeName(Path source, Path destination) throws IOException {
        if (status(destination) != null) {
            throw new FileAlreadyExistsException(destination.toString());
        }
        move(source, destination);
    }

    void moveOver(Path source, Path destination) throws IOException {
        FileStatus old = status(destination);
        if (old == null || old.isDirectory()) {
            if (old != null) {
                system.delete(destination, false);
            }
            move(source, destination);
        } else if (!replaces(source, destination)) {
            // Hadoop's own overwriting rename deletes first, and so loses both files if the move then fails.
            String name =
                    ".marquetry-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".replaced";
            Path aside = new Path(destination.getParent(), name);
            move(destination, aside);
            try {
                move(source, destination);
            } catch (IOException e) {
                move(aside, destination);
                throw e;
            }
            system.delete(aside, false);
        }
    }

    private boolean replaces(Path source, Path destination) throws IOException {
        try {
            return system.rename(source, destination);
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    private void move(Path source, Path destination) throws IOException {
        if (!system.rename(source, destination)) {
            throw new IOException("the file system refused to move " + source + " to " + destination);
        }
    }

    /** Object stores make up owners and modes, so only trying tells. */
    boolean canMove(Path fromFolder, Path toFolder) throws IOException {
        return true;
    }

    @Nullable
    Lease tryLock(Path path) throws IOException {
        return ClaimLease.tryTake(this, path, Renewal.CLAIM_TERM);
    }

    final void close() throws IOException {
        owner.close();
    }
}
