package dev.marquetry.spark;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk as {@code shared://}, which only the session's Hadoop configuration knows. */
public final class SharedFileSystem extends RawLocalFileSystem {
    @Override
    public URI getUri() {
        return URI.create("shared:///");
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
}
