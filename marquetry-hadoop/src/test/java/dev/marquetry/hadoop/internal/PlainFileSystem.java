package dev.marquetry.hadoop.internal;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as {@code plain://}: with checksum files, and with no leases, owners or renames that overwrite. */
public class PlainFileSystem extends LocalFileSystem {
    /** A file of this name ends the job in the middle of the next move into its folder, as a copy would allow. */
    static final String CRASH = "_crash";

    /** Passes a commit's own undoing, as the death of its process would. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1;
    }

    public PlainFileSystem() {
        this("plain");
    }

    private PlainFileSystem(String scheme) {
        super(raw(scheme));
    }

    private static Raw raw(String scheme) {
        return new Raw() {
            @Override
            public URI getUri() {
                return URI.create(scheme + ":///");
            }
        };
    }

    /** The same files under the scheme of an object store. */
    public static final class Store extends PlainFileSystem {
        public Store() {
            super("s3a");
        }
    }

    static Configuration configuration() {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.plain.impl", PlainFileSystem.class.getName());
        configuration.set("fs.s3a.impl", Store.class.getName());
        return configuration;
    }

    private abstract static class Raw extends RawLocalFileSystem {

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            File file = pathToFile(path);
            if (!file.exists()) {
                throw new FileNotFoundException(path.toString());
            }
            return new FileStatus(file.length(), file.isDirectory(), 1, 0, file.lastModified(), makeQualified(path));
        }

        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public boolean rename(Path source, Path destination) throws IOException {
            if (Files.deleteIfExists(pathToFile(destination).toPath().resolveSibling(CRASH))) {
                Files.copy(pathToFile(source).toPath(), pathToFile(destination).toPath());
                pathToFile(destination).setLastModified(0);
                throw new Crash();
            }
            return !pathToFile(destination).exists() && super.rename(source, destination);
        }
    }
}
