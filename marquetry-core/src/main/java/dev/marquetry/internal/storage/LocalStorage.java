package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The machine's own file system, with whatever is mounted in it. A location is a path. */
public final class LocalStorage implements Storage {
    /** How Hadoop's programs start a local path. It resolves to the plain path, so both spellings meet at one lock. */
    private static final String FILE_URI = "file://";

    @Override
    public @Nullable FileEntry stat(String location) {
        return stat(path(location), location);
    }

    private static @Nullable FileEntry stat(Path path, String location) {
        try {
            BasicFileAttributes found =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            boolean link = found.isSymbolicLink();
            if (link && Files.exists(path)) {
                found = Files.readAttributes(path, BasicFileAttributes.class);
            }
            FileEntry.Kind kind = found.isRegularFile()
                    ? FileEntry.Kind.FILE
                    : found.isDirectory() ? FileEntry.Kind.FOLDER : FileEntry.Kind.OTHER;
            long modified = found.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return new FileEntry(location, found.size(), modified + " " + found.fileKey(), modified, kind, link);
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw DiskFaults.of("look at", location, e);
        }
    }

    @Override
    public String resolve(String location) {
        try {
            return location(resolve(path(location).toAbsolutePath()));
        } catch (IOException e) {
            throw DiskFaults.of("look at", location, e);
        }
    }

    private static Path resolve(Path path) throws IOException {
        try {
            return path.toRealPath();
        } catch (NoSuchFileException e) {
            Path parent = path.getParent();
            // As for the system, there is no way back out of a missing folder.
            if (parent == null || path.endsWith("..")) {
                throw e;
            }
            Path named = resolve(parent).resolve(path.getFileName()).normalize();
            // A link to a pipe, as /dev/stdout can be, leads somewhere that has no path.
            return Files.isSymbolicLink(named) && !Files.exists(named)
                    ? resolve(named.resolveSibling(Files.readSymbolicLink(named)))
                    : named;
        }
    }

    @Override
    public List<FileEntry> list(String folder, String prefix) {
        Map<String, FileEntry> entries = new TreeMap<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path(folder))) {
            for (Path child : children) {
                String name = child.getFileName().toString();
                FileEntry entry = name.startsWith(prefix) ? stat(child, Locations.child(folder, name)) : null;
                if (entry != null) {
                    entries.put(name, entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw DiskFaults.of("list", folder, Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw DiskFaults.of("list", folder, e);
        }
        return new ArrayList<>(entries.values());
    }

    @Override
    public InputFile open(FileEntry entry) {
        if (entry.kind() != FileEntry.Kind.FILE) {
            throw Failure.storage(
                    "cannot read " + entry.location() + ": it is a folder, a pipe, a device or a broken link."
                            + " Give a regular file",
                    null);
        }
        entry.requireUnchanged(this);
        try {
            return new LocalInputFile(this, entry, FileChannel.open(path(entry.location())));
        } catch (IOException e) {
            throw DiskFaults.of("read", entry.location(), e);
        }
    }

    @Override
    public NewFile create(String staged, String destination) {
        return new LocalNewFile(path(staged), destination);
    }

    @Override
    public boolean createFolder(String location) {
        try {
            Files.createDirectory(path(location));
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw DiskFaults.of("create the folder", location, e);
        }
    }

    @Override
    public void createPrivateFolder(String location) {
        try {
            Files.createDirectory(path(location), LocalAccess.atCreation("rwx------"));
        } catch (IOException e) {
            throw DiskFaults.of("create the folder", location, e);
        }
    }

    @Override
    public boolean isForeign(String location) {
        try {
            return LocalAccess.isForeign(location);
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw DiskFaults.of("find the owner of", location, e);
        }
    }

    @Override
    public void publish(String staged, String destination) {
        try {
            // Unlike a rename, a hard link cannot take the name of a file that has just appeared.
            Files.createLink(path(destination), path(staged));
        } catch (IOException e) {
            if (e instanceof FileAlreadyExistsException || stat(destination) != null) {
                throw DiskFaults.of("write", destination, new FileAlreadyExistsException(destination));
            }
            // FAT and many network mounts have no hard links.
            rename(staged, destination);
            return;
        }
        // The file is published whether or not its staged name goes now or with its folder.
        var unused = new File(staged).delete();
    }

    @Override
    public void rename(String source, String destination) {
        try {
            Files.move(path(source), path(destination), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw DiskFaults.of("write", destination, e);
        }
    }

    @Override
    public boolean canMove(String fromFolder, String toFolder) {
        Path from = path(fromFolder);
        Path to = path(toFolder);
        if (!Files.isWritable(from) || !Files.isWritable(to)) {
            return false;
        }
        if (!LocalAccess.UNIX || from.equals(to)) {
            return true;
        }
        try {
            if (!Files.getAttribute(from, "unix:dev").equals(Files.getAttribute(to, "unix:dev"))) {
                return false;
            }
            // Two mounts of one disk share a device. Linux refuses to move between them before it looks for the file.
            String missing = unusedName();
            Files.move(from.resolve(missing), to.resolve(missing), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (IOException e) {
            return e instanceof NoSuchFileException;
        }
    }

    @Override
    public boolean delete(String location) {
        try {
            return Files.deleteIfExists(path(location));
        } catch (DirectoryNotEmptyException e) {
            return false;
        } catch (IOException e) {
            throw DiskFaults.of("remove", location, e);
        }
    }

    @Override
    public void sync(String location) {
        Path path = path(location);
        if (!LocalAccess.UNIX && Files.isDirectory(path)) {
            return; // Windows cannot open a folder, and journals its names itself.
        }
        // A commit that has begun must end, so an interrupt is put off until this returns.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel =
                FileChannel.open(path, LocalAccess.UNIX ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
            channel.force(true);
        } catch (ClosedByInterruptException e) {
            sync(location);
        } catch (IOException e) {
            // Some network mounts cannot flush a folder, and say so with EINVAL.
            if (!(Files.isDirectory(path) && "Invalid argument".equals(e.getMessage()))) {
                throw DiskFaults.of("flush", location, e);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void inheritAccess(List<Succession> successions) {
        try {
            LocalAccess.inherit(successions);
        } catch (IOException e) {
            throw DiskFaults.of(
                    "keep the permissions of", successions.get(0).old().get(0), e);
        }
    }

    @Override
    public @Nullable Lock tryLock(String location) {
        return LocalLock.tryLock(path(location));
    }

    @Override
    public Path scratchFolder(String stagingFolder) {
        return path(stagingFolder);
    }

    /** A hidden name that nothing has. Not from SecureRandom, whose start-up is slow: no secret rests on it. */
    static String unusedName() {
        return ".marquetry-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    private static String location(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    private static Path path(String location) {
        boolean uri = location.regionMatches(true, 0, FILE_URI, 0, FILE_URI.length());
        if (uri && !location.startsWith("/", FILE_URI.length())) {
            throw Failure.usage(location + " names a host. Write a plain path, or file:// and an absolute one");
        }
        try {
            return Path.of(uri ? location.substring(FILE_URI.length()) : location);
        } catch (InvalidPathException e) {
            throw Failure.storage(
                    "cannot use the path " + location + ": " + e.getReason()
                            + ". For names beyond ASCII, run Java in a UTF-8 locale such as LC_ALL=C.UTF-8",
                    e);
        }
    }
}
