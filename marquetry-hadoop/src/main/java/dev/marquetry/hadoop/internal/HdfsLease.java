package dev.marquetry.hadoop.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream;
import org.apache.hadoop.ipc.RemoteException;
import org.jspecify.annotations.Nullable;

/**
 * An empty file that is kept open. The name node lets one client write to a file, and hands it to another once the
 * first has been silent for a minute. The client renews the lease by itself.
 */
final class HdfsLease implements Lease {
    private final DistributedFileSystem hdfs;
    private final Path path;
    private final HdfsDataOutputStream stream;
    private boolean lost;

    private HdfsLease(DistributedFileSystem hdfs, Path path, HdfsDataOutputStream stream) {
        this.hdfs = hdfs;
        this.path = path;
        this.stream = stream;
    }

    static @Nullable Lease tryTake(DistributedFileSystem hdfs, Path path) throws IOException {
        try {
            return new HdfsLease(hdfs, path, open(hdfs, path));
        } catch (FileNotFoundException e) {
            return null;
        } catch (RemoteException e) {
            if (is(e, "AlreadyBeingCreatedException") || is(e, "RecoveryInProgressException")) {
                return null;
            }
            throw e;
        }
    }

    private static HdfsDataOutputStream open(DistributedFileSystem hdfs, Path path) throws IOException {
        try {
            // An erasure-coded file could not be appended to.
            return (HdfsDataOutputStream)
                    hdfs.createFile(path).overwrite(false).replicate().build();
        } catch (FileAlreadyExistsException left) {
            // Unlike deleting or overwriting it, appending fails if another job has just done the same.
            return (HdfsDataOutputStream) hdfs.append(path);
        }
    }

    /** The client has no classes for the name node's exceptions. */
    private static boolean is(RemoteException fault, String name) {
        return fault.getClassName().endsWith("." + name);
    }

    /** The name node records a file's length only for the holder of its lease. */
    @Override
    public synchronized boolean isHeld() throws IOException {
        try {
            if (!lost) {
                stream.hsync(EnumSet.of(HdfsDataOutputStream.SyncFlag.UPDATE_LENGTH));
            }
        } catch (IOException e) {
            // Any fault ends the stream, and with it the renewals.
            lost = true;
            if (!(e instanceof RemoteException)) {
                throw e;
            }
        }
        return !lost;
    }

    @Override
    public void release() throws IOException {
        try {
            // Deleted while it is still open, so that nobody takes a lock that then vanishes.
            if (isHeld()) {
                hdfs.delete(path, false);
            }
        } finally {
            try {
                stream.close();
            } catch (IOException expected) {
                // The file is gone, or another's. Closing only frees the client's thread.
            }
        }
    }
}
