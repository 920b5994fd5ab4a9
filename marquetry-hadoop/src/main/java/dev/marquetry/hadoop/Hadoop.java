package dev.marquetry.hadoop;

import dev.marquetry.Connector;
import dev.marquetry.hadoop.internal.ConfiguredHadoop;
import org.apache.hadoop.conf.Configuration;

/**
 * Lets a job use a Hadoop configuration of your own. Without one, {@code hdfs://} locations use the configuration files
 * on the class path.
 *
 * <pre>{@code
 * Marquetry.read("hdfs:///events").using(Hadoop.connector(configuration)).sortBy("ts").writeTo("hdfs:///sorted");
 * }</pre>
 */
public final class Hadoop {
    private Hadoop() {}

    /**
     * Serves every scheme that a configuration has a file system for, as the Hadoop user who makes this call. Later
     * changes to the configuration have no effect. Each job opens and closes file systems of its own, and leaves those
     * in Hadoop's cache alone.
     */
    public static Connector connector(Configuration configuration) {
        return Connector.of(new ConfiguredHadoop(configuration));
    }
}
