package dev.marquetry.hadoop.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.NoSuchAlgorithmException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One HDFS on the loopback address, started for the first test that needs it and stopped after the last. */
final class Cluster implements BeforeAllCallback {
    static final String KEY = "key";
    private static final AtomicInteger FOLDERS = new AtomicInteger();
    private static MiniDFSCluster running;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        if (running == null) {
            java.nio.file.Path folder = Files.createTempDirectory("hdfs");
            running = start(folder);
            AutoCloseable stop = () -> {
                running.shutdown();
                FileUtil.fullyDelete(folder.toFile());
            };
            context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Cluster.class, stop);
        }
    }

    /** Runs a cluster in a folder, prints its port, and stops when standard input ends. */
    public static void main(String[] arguments) throws Exception {
        try (MiniDFSCluster cluster = start(java.nio.file.Path.of(arguments[0]))) {
            System.out.println(cluster.getNameNodePort());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static MiniDFSCluster start(java.nio.file.Path folder) throws IOException, NoSuchAlgorithmException {
        Configuration configuration = new Configuration();
        configuration.setBoolean("dfs.namenode.acls.enabled", true);
        configuration.set("dfs.blocksize", "1m");
        configuration.set("dfs.datanode.hostname", "127.0.0.1");
        configuration.set("hadoop.security.key.provider.path", "jceks://file" + folder.resolve("keys.jks"));
        configuration.set("hadoop.user.group.static.mapping.overrides", "ann=staff,finance;bob=staff");
        // The client polls for a closed file's last block, by default every 400 ms.
        configuration.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
        configuration.setInt("dfs.client.block.write.locateFollowingBlock.retries", 13);
        // Or a reader would look for the blocks of a deleted file for ten seconds.
        configuration.setInt("dfs.client.retry.window.base", 10);
        MiniDFSCluster cluster =
                new MiniDFSCluster.Builder(configuration, folder.resolve("data").toFile()).build();
        cluster.waitActive();
        KeyProvider keys = cluster.getNamesystem().getProvider();
        keys.createKey(KEY, new KeyProvider.Options(configuration));
        keys.flush();
        return cluster;
    }

    /** A client's configuration, with the cluster as its default file system. */
    static Configuration configuration() {
        return new Configuration(running.getConfiguration(0));
    }

    /** The superuser's view. */
    static DistributedFileSystem hdfs() throws IOException {
        return running.getFileSystem();
    }

    static int port() {
        return running.getNameNodePort();
    }

    static void leaseMillis(long soft) {
        running.setLeasePeriod(soft, 1_200_000);
    }

    static String newFolder() throws IOException {
        Path folder = hdfs().makeQualified(new Path("/test-" + FOLDERS.incrementAndGet()));
        hdfs().mkdirs(folder);
        return folder.toString();
    }
}
