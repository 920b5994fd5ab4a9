package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.failure.Reasons;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** The file systems of one configuration, used as the Hadoop user who made this, whatever thread a job runs on. */
public final class ConfiguredHadoop implements StorageProvider {
    private final Configuration configuration;
    private final UserGroupInformation user;

    public ConfiguredHadoop(Configuration configuration) {
        try {
            this.configuration = new Configuration(configuration);
            // Hadoop's shutdown hook would close the file systems under a job that is clearing up after Ctrl-C.
            this.configuration.setBoolean("fs.automatic.close", false);
            this.user = UserGroupInformation.getCurrentUser();
        } catch (IOException e) {
            throw Failure.storage("cannot log in to Hadoop: " + Reasons.of(e) + ". Check its configuration", e);
        } catch (UnsupportedOperationException e) {
            throw Failure.storage(
                    "this Hadoop does not run on this Java. Use Hadoop 3.4.3 or later, or point JAVA_HOME at Java 17 or 21",
                    e);
        } catch (RuntimeException e) {
            throw Failure.storage(
                    "Hadoop's configuration cannot be used: " + Reasons.of(e) + ". Check its XML files", e);
        }
    }

    static ConfiguredHadoop fromClassPath() {
        return new ConfiguredHadoop(new Configuration());
    }

    /** The location of a path as Hadoop's programs take it: one without a scheme is on the default file system. */
    public String qualify(String path) {
        Volumes.refusePassword(path);
        return Faults.as(user, "find", path, () -> {
            Path given = new Path(path);
            try (FileSystem system = FileSystem.newInstance(given.toUri(), configuration)) {
                return Volumes.spell(system.makeQualified(given));
            }
        });
    }

    /** Local files are left to the core, which has real locks and writes no {@code .crc} files. */
    @Override
    public boolean serves(String scheme) {
        try {
            return !scheme.equals("file") && FileSystem.getFileSystemClass(scheme, configuration) != null;
        } catch (IOException | RuntimeException unknownOrNotInstalled) {
            return false;
        }
    }

    @Override
    public Storage open() {
        return new HadoopStorage(new Volumes(configuration, user), user);
    }
}
