package dev.marquetry.hadoop.internal;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as {@code plain://}: with checksum files, and with no leases, owners or renames that overwrite. */
public final class PlainFileSystem extends LocalFileSystem {
    public PlainFileSystem() {
        super(new Raw());
    }

    static Configuration configuration() {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.plain.impl", PlainFileSystem.class.getName());
        return configuration;
    }

    private static final class Raw extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("plain:///");
        }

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
            return !pathToFile(destination).exists() && super.rename(source, destination);
        }
    }
}
