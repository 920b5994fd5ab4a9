package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.util.Set;

/** The Hadoop on the class path, with the configuration files there. Loads without Hadoop, to say that it is missing. */
public final class InstalledHadoop implements StorageProvider {
    /** S3 has a module of its own, and Hadoop's HTTP file systems know no file's length. */
    private static final Set<String> NOT_SERVED = Set.of("s3", "http", "https");

    @Override
    public boolean serves(String scheme) {
        return !NOT_SERVED.contains(scheme);
    }

    @Override
    public Storage open() {
        if (InstalledHadoop.class.getResource("/org/apache/hadoop/fs/FileSystem.class") == null) {
            throw Failure.usage("hdfs:// and Hadoop's other schemes need an installed Hadoop, and none was found."
                    + " Put its hadoop command on PATH or set HADOOP_HOME; in a program, add hadoop-client to the"
                    + " class path. For S3, write s3://");
        }
        return ConfiguredHadoop.fromClassPath().open();
    }
}
