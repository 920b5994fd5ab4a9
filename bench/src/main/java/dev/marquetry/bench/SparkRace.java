package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Measured;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Times {@code marquetry-spark.jar} against Spark's own job, each as a whole {@code spark-submit} to a new cluster. */
@Command(name = "cluster", description = "Time jobs on a local Spark cluster, from $SPARK_HOME, against Spark's own.")
final class SparkRace implements Callable<Integer> {
    private static final String MASTER = "local-cluster[2,1,4096]";
    private static final double TARGET = 3;
    private static final String KEY = "l_shipdate";

    /** Spark 3.5 and 4.1 do not run on the benchmarks' own Java. */
    private static final Path JAVA_HOME =
            Path.of(System.getenv().getOrDefault("MARQUETRY_BENCH_SPARK_JAVA", System.getProperty("java.home")));

    private static final Task SORT = new Task(Rewrite.sort(KEY), "sort('" + KEY + "').write");

    /** Without the repartition, Spark would write a file for each pair of a task and a key. */
    private static final Task PARTITION =
            new Task(Partition.partition(KEY), "repartition('" + KEY + "').write.partitionBy('" + KEY + "')");

    private static final Map<String, Task> TASKS = Map.of("spark", SORT, "spark-partition", PARTITION);
    private static final String SMALL = "-sf1";

    @ParentCommand
    @Nullable
    Bench parent;

    @Parameters(
            paramLabel = "WORKLOAD",
            arity = "1..*",
            description = "spark, spark-partition, spark-sf1 or spark-partition-sf1")
    List<String> names = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Runs of each contender (default: ${DEFAULT-VALUE}).")
    int rounds = 2;

    @Option(names = "--alone", description = "Leave Spark's own job out, and save no result.")
    boolean alone;

    /** A job, and the calls on a data frame that do the same. */
    private record Task(Job job, String calls) {
        /** Spark's job leaves its executors' work to the JVM; Python only builds the query. */
        String script() {
            return """
                    import sys
                    from pyspark.sql import SparkSession
                    spark = SparkSession.builder.getOrCreate()
                    spark.read.parquet(sys.argv[1]).%s.parquet(sys.argv[2], compression="snappy")
                    """.formatted(calls);
        }
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        Bench bench = Objects.requireNonNull(parent);
        String home = System.getenv("SPARK_HOME");
        if (home == null || rounds < 1) {
            throw new BenchFailure("set SPARK_HOME to an installation of Spark, and give at least one round");
        }
        Workspace workspace = bench.workspace();
        System.err.println("Building the jar");
        Processes.run(
                "mvn",
                "-B",
                "-q",
                "-Dquick",
                "-DskipTests",
                "-f",
                workspace.checkout() + "/pom.xml",
                "-pl",
                "marquetry-spark",
                "-am",
                "package");
        String machine = Report.machineWithJava(javaVersion(), "Spark " + version(Path.of(home)), MASTER);
        for (String name : names) {
            Task task = TASKS.get(name.replace(SMALL, ""));
            if (task == null) {
                throw new BenchFailure("there is no workload " + name + " for a cluster");
            }
            Path input = (name.endsWith(SMALL) ? Workloads.SCALE_1 : Workloads.SCALE_10).obtain(workspace);
            Result result = new Turns(name, task, input, Path.of(home), workspace).run(machine);
            if (result != null) {
                System.out.print(Report.summary(List.of(result)));
                if (!name.endsWith(SMALL)) {
                    new Results(bench.results).save(result);
                }
            }
        }
        return 0;
    }

    private static String javaVersion() throws IOException {
        Path file = JAVA_HOME.resolve("release");
        if (!Files.isRegularFile(file)) {
            throw new BenchFailure(
                    "there is no Java in " + JAVA_HOME + "; set MARQUETRY_BENCH_SPARK_JAVA to the home of one");
        }
        Properties release = new Properties();
        release.load(new StringReader(Files.readString(file)));
        return release.getProperty("JAVA_VERSION", "unknown").replace("\"", "");
    }

    private static String version(Path home) throws IOException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(home.resolve("jars"), "spark-core_*.jar")) {
            return jars.iterator().next().getFileName().toString().replaceAll(".*-|\\.jar", "");
        }
    }

    private final class Turns {
        private final String name;
        private final Task task;
        private final Path input;
        private final Path home;
        private final Workspace workspace;
        private final Path output;

        Turns(String name, Task task, Path input, Path home, Workspace workspace) {
            this.name = name;
            this.task = task;
            this.input = input;
            this.home = home;
            this.workspace = workspace;
            this.output = workspace.scratch().resolve("output");
        }

        /** Null without a peer. Each of Marquetry's outputs is checked. */
        @Nullable
        Result run(String machine) throws IOException, SQLException, InterruptedException {
            List<Measured> theirs = new ArrayList<>();
            List<Measured> ours = new ArrayList<>();
            for (int round = 1; round <= rounds; round++) {
                if (!alone) {
                    workspace.clear();
                    Path script = Files.writeString(workspace.scratch().resolve("job.py"), task.script());
                    theirs.add(submit("Spark", round, script, List.of(input.toString(), output.toString())));
                }
                workspace.clear();
                Path jar = workspace.checkout().resolve("marquetry-spark/target/marquetry-spark.jar");
                ours.add(submit("Marquetry", round, jar, task.job.marquetryArguments(input, output)));
                OutputCheck.of(task.job, input, workspace).verify(output);
            }
            if (alone) {
                return null;
            }
            Measured peer = theirs.stream().reduce(Measured::and).orElseThrow();
            Measured best = ours.stream().reduce(Measured::and).orElseThrow();
            if (Standings.isTooLarge(best.outputBytes(), peer.outputBytes())) {
                throw new BenchFailure(
                        "output too large: " + best.outputBytes() + " bytes, against " + peer.outputBytes());
            }
            return new Result(name, TARGET, rounds, "Spark", "Spark", peer, best, machine);
        }

        /** The peak is left out, since it would be that of one of the three processes. */
        private Measured submit(String contender, int round, Path program, List<String> arguments)
                throws IOException, InterruptedException {
            Processes.run("sync");
            FileTrees.readIntoPageCache(input);
            List<String> command = new ArrayList<>(List.of(
                    "env",
                    "JAVA_HOME=" + JAVA_HOME,
                    "SPARK_LOCAL_IP=127.0.0.1",
                    "SPARK_LOCAL_DIRS=" + workspace.scratch(),
                    "SPARK_SCALA_VERSION=" + (version(home).startsWith("3") ? "2.12" : "2.13"),
                    "PYSPARK_PYTHON=" + workspace.python(),
                    home.resolve("bin/spark-submit").toString(),
                    "--master",
                    MASTER));
            for (String setting :
                    List.of("executor.memory=4096m", "executor.cores=1", "ui.enabled=false", "driver.host=127.0.0.1")) {
                command.addAll(List.of("--conf", "spark." + setting));
            }
            command.add(program.toString());
            command.addAll(arguments);
            double seconds = Processes.measure(command, workspace.scratch()).seconds();
            Measured measured = new Measured(
                    seconds,
                    0,
                    FileTrees.parquetBytes(output),
                    FileTrees.parquetFiles(output).size());
            System.err.printf(
                    Locale.ROOT,
                    "%s, round %d, %s: %.1f s, %,d files, %,.1f MB%n",
                    name,
                    round,
                    contender,
                    seconds,
                    measured.files(),
                    measured.outputBytes() / 1e6);
            return measured;
        }
    }
}
