package dev.marquetry.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Connector;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.SortKey;
import dev.marquetry.UsageException;
import dev.marquetry.contract.StorageFixture;
import dev.marquetry.hadoop.Hadoop;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What HDFS has beyond the contract: users, leases, zones, and several names for one cluster. */
@ExtendWith(Cluster.class)
class HdfsTest extends StorageFixture {
    private DistributedFileSystem hdfs;

    @Override
    protected String newFolder() throws IOException {
        return Cluster.newFolder();
    }

    @Override
    protected List<StorageProvider> providers() {
        return List.of(new ConfiguredHadoop(Cluster.configuration()));
    }

    @BeforeEach
    void connect() throws IOException {
        hdfs = Cluster.hdfs();
    }

    private Path path(String path) {
        return new Path(at(path));
    }

    private String bare(String path) {
        return path(path).toUri().getPath();
    }

    private void own(String path, String owner, String group, String mode) throws IOException {
        hdfs.setOwner(path(path), owner, group);
        hdfs.setPermission(path(path), new FsPermission(mode));
    }

    private String access(String path) throws IOException {
        FileStatus status = hdfs.getFileStatus(path(path));
        return status.getOwner() + " " + status.getGroup() + " " + status.getPermission();
    }

    private Job sorting(String input) {
        return read(input).sortBy(SortKey.ascending("id")).ifExists(IfExists.REPLACE);
    }

    private static Connector as(String user) {
        return UserGroupInformation.createRemoteUser(user)
                .doAs((PrivilegedAction<Connector>) () -> Hadoop.connector(Cluster.configuration()));
    }

    @Test
    void anyNameOfTheClusterIsTheSameDataset() {
        putRows("data/a.parquet", 0, 10);
        putRows("data/b.parquet", 10, 20);

        sorting("hdfs://" + bare("data/a.*")).writeTo("hdfs://127.0.0.1:" + Cluster.port() + bare("x/../data"));

        assertThat(ids("data")).containsExactlyInAnyOrderElementsOf(range(0, 20));
        assertThat(files("")).hasSize(2).contains("data/b.parquet");
    }

    @Test
    void aMountTableLeadsToTheSameDataset() {
        putRows("data/a.parquet", 0, 10);
        putRows("data/b.parquet", 10, 20);
        Configuration mounted = Cluster.configuration();
        mounted.set("fs.viewfs.mounttable.table.link./mount", at(""));

        sorting("viewfs://table/mount/data/a.*")
                .using(Hadoop.connector(mounted))
                .writeTo(at("data"));
        sorting(at("data")).using(Hadoop.connector(mounted)).writeTo("viewfs://table/mount/new/all.parquet");

        assertThat(ids("new/all.parquet")).isEqualTo(range(0, 20));
    }

    @Test
    void qualifiesPathsAsHadoopDoes() {
        ConfiguredHadoop hadoop = new ConfiguredHadoop(Cluster.configuration());

        assertThat(hadoop.qualify(bare("") + "/k=a b%3A/*")).isEqualTo(at("k=a b%3A/*"));
        assertThat(hadoop.qualify("file:/tmp/x")).isEqualTo("file:///tmp/x");
    }

    @Test
    void saysWhenThereIsNoDefaultClusterOrNoSuchScheme() {
        assertThatThrownBy(() -> read("hdfs:///data").using().inspect())
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("HADOOP_CONF_DIR");
        assertThatThrownBy(() -> read("hfds:///data").inspect())
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no file system for hfds:///data");
    }

    @Test
    void tellsASwappedFileFromOneOfTheSameLengthAndTime() throws IOException {
        FileEntry old = put("file", new byte[] {1});
        put("file", new byte[] {2});
        hdfs.setTimes(path("file"), old.modified() / 1_000_000, -1);

        assertThat(old.sameVersion(storage.stat(at("file")))).isFalse();
    }

    @Test
    void runsAsTheUserWhoMadeTheConnector() throws IOException {
        putRows("in.parquet", 0, 10);
        Job job = sorting(at("in.parquet"));
        own("", "ann", "staff", "755");

        job.using(as("ann")).writeTo(at("out.parquet"));
        assertThat(access("out.parquet")).isEqualTo("ann staff rw-r--r--");
        assertThatThrownBy(() -> job.using(as("bob")).writeTo(at("other")))
                .hasMessageContaining("permission is denied");
        own("in.parquet", "ann", "staff", "600");
        assertThatThrownBy(() -> job.using(as("bob")).head(1))
                .hasMessageContaining("Permission denied: user=bob")
                .hasMessageNotContaining("\n");
    }

    @Test
    void aReplacementKeepsOwnerGroupModeAndList() throws IOException {
        putRows("data/old.parquet", 0, 10);
        own("data/old.parquet", "ann", "finance", "600");
        hdfs.modifyAclEntries(path("data/old.parquet"), AclEntry.parseAclSpec("user:bob:r--", true));
        hdfs.modifyAclEntries(path(""), AclEntry.parseAclSpec("default:user:eve:rwx", true));

        sorting(at("data")).writeTo(at("data"));

        String file = files("data").get(0);
        assertThat(file).doesNotContain("old");
        assertThat(access(file)).isEqualTo("ann finance rw-r-----");
        assertThat(hdfs.getAclStatus(path(file)).getEntries()).hasToString("[user:bob:r--, group::---]");
    }

    @Test
    void refusesAReplacementThatAnotherGroupCouldRead() throws IOException {
        putRows("data.parquet", 0, 10);
        own("", "bob", "staff", "755");
        own("data.parquet", "bob", "finance", "640");

        assertThatThrownBy(() -> sorting(at("data.parquet")).using(as("bob")).writeTo(at("data.parquet")))
                .hasMessageContaining("its group cannot be kept");
        assertThat(names()).containsExactly("data.parquet");
    }

    @Test
    void aReplacementStaysInItsEncryptionZone() throws IOException {
        hdfs.mkdirs(path("zone"));
        hdfs.createEncryptionZone(path("zone"), Cluster.KEY);
        putRows("zone/old.parquet", 0, 10);

        sorting(at("zone")).writeTo(at("zone"));

        assertThat(ids("zone")).isEqualTo(range(0, 10));
        assertThat(files("")).hasSize(1);
        assertThat(hdfs.getFileStatus(path(files("").get(0))).isEncrypted()).isTrue();
    }

    @Test
    void refusesToReplaceFilesOfAZoneFurtherDown() throws IOException {
        hdfs.mkdirs(path("data/k=1"));
        hdfs.createEncryptionZone(path("data/k=1"), Cluster.KEY);
        putQuery("data/k=1/old.parquet", "select 1 as id");

        assertThatThrownBy(() -> sorting(at("data")).writeTo(at("data"))).hasMessageContaining("cannot replace");
        assertThat(files("")).containsExactly("data/k=1/old.parquet");
    }

    @Test
    void aFileTakesTheErasureCodingOfItsDestination() throws IOException {
        hdfs.mkdirs(path("coded"));
        hdfs.setErasureCodingPolicy(path("coded"), "RS-6-3-1024k");

        storage.create(at("staged"), at("coded/k=1/file")).finish();
        storage.create(at("coded/staged"), at("file")).finish();

        assertThat(hdfs.getFileStatus(path("staged")).isErasureCoded()).isTrue();
        assertThat(hdfs.getFileStatus(path("coded/staged")).isErasureCoded()).isFalse();
    }

    @Test
    void aSilentJobLosesItsLockAndThenChangesNothing() throws Exception {
        put("file", new byte[1]);
        Storage.Lock stalled = storage.tryLock(at("lock"));
        Storage next = newStorage();
        Cluster.leaseMillis(0);
        try {
            Thread.sleep(5);
            assertThat(next.tryLock(at("lock"))).isNotNull();
            Cluster.leaseMillis(60_000);

            assertThatThrownBy(() -> storage.delete(at("file"))).hasMessageContaining("ran out");
            stalled.close();
            assertThat(names()).containsExactly("file", "lock");
            assertThat(storage.tryLock(at("lock"))).isNull();
        } finally {
            Cluster.leaseMillis(60_000);
            next.close();
        }
    }

    @Test
    void refusesAnotherUsersStagingFolderInASharedOne() throws IOException {
        putRows("in.parquet", 0, 10);
        own("", "root", "staff", "1777");
        hdfs.mkdirs(path(".marquetry-out.staging"));
        own(".marquetry-out.staging", "bob", "staff", "777");

        assertThatThrownBy(() -> read(at("in.parquet")).using(as("ann")).writeTo(at("out")))
                .hasMessageContaining("belongs to another user");
    }
}
