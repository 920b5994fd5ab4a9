package dev.marquetry.hadoop.internal;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DFSUtilClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;
import org.apache.hadoop.hdfs.protocol.ErasureCodingPolicy;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** HDFS, which has atomic renames, leases, file ids and encryption zones. */
final class HdfsVolume extends Volume {
    private final DistributedFileSystem hdfs;

    /** The erasure coding of each folder that receives files; empty for replication. */
    private final Map<Path, Optional<String>> codings = new ConcurrentHashMap<>();

    private HdfsVolume(DistributedFileSystem hdfs, UserGroupInformation user) {
        super(hdfs, hdfs, user);
        this.hdfs = hdfs;
    }

    static boolean fits(FileSystem system) {
        return system instanceof DistributedFileSystem;
    }

    static Volume of(FileSystem system, UserGroupInformation user) {
        return new HdfsVolume((DistributedFileSystem) system, user);
    }

    /** The name node's address and port, or the name of its service. */
    @Override
    String identity() {
        return Objects.requireNonNullElse(hdfs.getCanonicalServiceName(), super.identity());
    }

    /** HDFS allows no colon in a name, and throws if asked about one, as it is by a glob that has one. */
    @Override
    @Nullable
    FileStatus status(Path path) throws IOException {
        return DFSUtilClient.isValidName(path.toUri().getPath()) ? super.status(path) : null;
    }

    @Override
    String version(FileStatus status) {
        return super.version(status) + (status instanceof HdfsFileStatus known ? " " + known.getFileId() : "");
    }

    @Override
    boolean readsInParallel() {
        return true;
    }

    /**
     * A closed file cannot be flushed, so each block is as it ends. A move keeps a file's erasure coding, so the file is
     * given that of the folder that it is bound for.
     */
    @Override
    FSDataOutputStream create(Path path, Path destination) throws IOException {
        var builder = hdfs.createFile(path).overwrite(false).syncBlock();
        Optional<String> coding = coding(destination.isRoot() ? destination : destination.getParent());
        return (coding.isPresent() ? builder.ecPolicyName(coding.get()) : builder.replicate()).build();
    }

    private Optional<String> coding(Path folder) throws IOException {
        Optional<String> coding = codings.get(folder);
        if (coding == null) {
            FileStatus status = status(folder);
            if (status == null) {
                coding = coding(folder.getParent());
            } else {
                coding = Optional.ofNullable(status.isErasureCoded() ? hdfs.getErasureCodingPolicy(folder) : null)
                        .map(ErasureCodingPolicy::getName);
            }
            codings.put(folder, coding);
        }
        return coding;
    }

    @Override
    boolean canAppend(Path path) throws IOException {
        return !hdfs.getFileStatus(path).isErasureCoded();
    }

    @Override
    FSDataOutputStream append(Path path) throws IOException {
        return hdfs.appendFile(path).syncBlock().build();
    }

    @Override
    void finish(FSDataOutputStream stream) throws IOException {
        stream.close();
    }

    @Override
    void moveToFreeName(Path source, Path destination) throws IOException {
        hdfs.rename(source, destination, Options.Rename.NONE);
    }

    @Override
    void moveOver(Path source, Path destination) throws IOException {
        hdfs.rename(source, destination, Options.Rename.OVERWRITE);
    }

    /** Nothing moves into or out of an encryption zone, so a job stages inside its output's, and under its key. */
    @Override
    boolean canMove(Path fromFolder, Path toFolder) throws IOException {
        try {
            hdfs.access(fromFolder, FsAction.WRITE_EXECUTE);
            hdfs.access(toFolder, FsAction.WRITE_EXECUTE);
            return zone(fromFolder).equals(zone(toFolder));
        } catch (AccessControlException e) {
            return false;
        }
    }

    private String zone(Path folder) throws IOException {
        EncryptionZone zone = hdfs.getFileStatus(folder).isEncrypted() ? hdfs.getEZForPath(folder) : null;
        return zone == null ? "" : zone.getPath();
    }

    @Override
    @Nullable
    Lease tryLock(Path path) throws IOException {
        return HdfsLease.tryTake(hdfs, path);
    }
}
