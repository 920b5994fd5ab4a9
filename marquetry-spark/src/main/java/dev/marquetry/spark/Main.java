package dev.marquetry.spark;

import dev.marquetry.Cluster;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The entry point for {@code spark-submit}: the {@code marquetry} command, with its jobs on Spark. */
public final class Main {
    /**
     * As the launcher has for one machine: huge pages, since the first touch of memory is dear; an optimising compiler
     * that keeps to the kernels; and patience with codecs that hold off the collector.
     */
    private static final String EXECUTOR_OPTIONS = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages"
            + " -XX:FreqInlineSize=60 -XX:InlineSmallCode=600 -XX:Tier3BackEdgeThreshold=4000"
            + " -XX:Tier4InvocationThreshold=40000 -XX:Tier4MinInvocationThreshold=40"
            + " -XX:Tier4CompileThreshold=100000 -XX:Tier4BackEdgeThreshold=200000"
            + " -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100";

    private @Nullable JavaSparkContext context;

    private Main() {}

    /** Runs one command, and exits with its status unless that is 0. */
    public static void main(String[] arguments) {
        Main main = new Main();
        dev.marquetry.cli.Main.runOn(main::start, main::stop, arguments);
    }

    private Cluster start() {
        context = new JavaSparkContext(new SparkConf()
                // Spark's account of every task would bury the command's report.
                .setIfMissing("spark.log.level", "WARN")
                .setIfMissing("spark.executor.defaultJavaOptions", EXECUTOR_OPTIONS)
                // Records are few and large. Sorting them is free, and spares the copy of a file for each reduce task.
                .setIfMissing("spark.shuffle.sort.bypassMergeThreshold", "0")
                .setIfMissing("spark.shuffle.file.buffer", "256k")
                .setIfMissing("spark.io.compression.lz4.blockSize", "256k"));
        return Spark.cluster(context);
    }

    private void stop() {
        if (context != null) {
            context.stop();
        }
    }
}
