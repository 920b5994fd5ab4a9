package dev.marquetry.spark;

import dev.marquetry.Cluster;
import dev.marquetry.Job;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Runs jobs on Spark.
 *
 * <pre>{@code
 * Result result = Marquetry.read("hdfs:///raw/events")
 *         .on(Spark.cluster(session))
 *         .sortBy(SortKey.ascending("user_id"), SortKey.ascending("ts"))
 *         .writeTo("hdfs:///lake/events");
 * }</pre>
 */
public final class Spark {
    private Spark() {}

    /** The cluster of a session, for {@link Job#on}. Storage is reached through its context's Hadoop configuration. */
    public static Cluster cluster(SparkSession session) {
        return cluster(JavaSparkContext.fromSparkContext(session.sparkContext()));
    }

    /** The same as {@link #cluster(SparkSession)}, for a program that has only a context. */
    public static Cluster cluster(JavaSparkContext context) {
        return Cluster.of(new SparkScheduler(context));
    }
}
