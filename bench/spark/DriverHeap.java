import dev.marquetry.Cluster;
import dev.marquetry.Marquetry;
import dev.marquetry.spark.Spark;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints the heap that a driver retains while it holds the plan of each input. docs/spark.md has the command. */
public final class DriverHeap {
    public static void main(String[] inputs) {
        SparkConf settings = new SparkConf()
                .setMaster("local-cluster[2,1,1024]")
                .setAppName("driver heap")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "ERROR")
                .setJars(JavaSparkContext.jarOfClass(Spark.class));
        try (JavaSparkContext context = new JavaSparkContext(settings)) {
            Cluster cluster = Spark.cluster(context);
            for (String input : inputs) {
                // One column, so that what is read for the row weighs nothing; all are planned.
                Marquetry.read(input)
                        .on(cluster)
                        .sourceColumn("file")
                        .columns("file")
                        .head(1, row -> {
                            System.gc();
                            long used = Runtime.getRuntime().totalMemory()
                                    - Runtime.getRuntime().freeMemory();
                            System.out.printf("%s: %.1f MB%n", input, used / 1e6);
                            return false;
                        });
            }
        }
    }
}
