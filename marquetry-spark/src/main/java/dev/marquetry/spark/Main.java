package dev.marquetry.spark;

import dev.marquetry.Cluster;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The entry point for {@code spark-submit}: the {@code marquetry} command, with its jobs on Spark. */
public final class Main {
    /**
     * Defaults for the executors, as the launcher has for one machine: huge pages, since the first touch of memory is
     * dear; less inlining around kernels that are hot at once; and patience with codecs that hold off the collector.
     */
    private static final String EXECUTOR_OPTIONS = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages"
            + " -XX:FreqInlineSize=60 -XX:InlineSmallCode=600"
            + " -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100";

    private @Nullable JavaSparkContext context;

    private Main() {}

    /** Runs one command, and exits with its status unless that is 0. */
    public static void main(String[] arguments) {
        Main main = new Main();
        dev.marquetry.cli.Main.runOn(main::start, main::stop, arguments);
    }

    private Cluster start() {
        // Spark would log each failed attempt with its stack trace, where the command has one line for the user.
        context = new JavaSparkContext(new SparkConf().setIfMissing("spark.log.level", "ERROR").setIfMissing("spark.executor.defaultJavaOptions", EXECUTOR_OPTIONS));
        return Spark.cluster(context);
    }

    private void stop() {
        if (context != null) {
            context.stop();
        }
    }
}
