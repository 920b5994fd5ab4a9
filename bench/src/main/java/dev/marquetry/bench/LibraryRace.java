package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Measured;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Times the library against other libraries, each in a small program of {@code bench/library}. */
final class LibraryRace {
    static final List<String> WORKLOADS = List.of("scan", "scan-nested", "write", "write-nested", "sink-sort");
    static final String HEADER = """
            | Workload | Contender | Time | Times Marquetry's | Peak memory | Output |
            |---|---|--:|--:|--:|--:|
            """;

    private static final String JAVA = System.getProperty("java.home") + "/bin/java";
    private static final String OURS = "Marquetry";
    private static final String HARDWOOD = "Hardwood";
    private static final String PARQUET_JAVA = "parquet-java";
    private static final String POLARS = "Polars";
    private static final String SORT_KEY = "l_shipdate";
    private static final String POLARS_SORT = """
            import sys, time, polars as pl
            table = pl.read_parquet(sys.argv[1])
            start = time.perf_counter()
            table.lazy().sort(sys.argv[3]).sink_parquet(sys.argv[2], compression='snappy')
            print(time.perf_counter() - start)
            """;

    private final Workspace workspace;
    private final Path module;

    /** Builds the programs. */
    LibraryRace(Workspace workspace) throws IOException, InterruptedException {
        this.workspace = workspace;
        this.module = workspace.checkout().resolve("bench/library");
        String pom = workspace.checkout().resolve("pom.xml").toString();
        Processes.run(
                "mvn", "-B", "-q", "-Dquick", "-Dmaven.test.skip", "-f", pom, "-pl", "bench/library", "-am", "package");
    }

    /** Prints a row for each contender, and returns Marquetry's result against the peer that sets the target. */
    Result run(String name, int rounds) throws IOException, SQLException, InterruptedException {
        Workload sort = new Workloads().convert(name.endsWith("-nested") ? "sort-nested" : "sort-sf1");
        Path input = sort.input().obtain(workspace);
        Path output = workspace.scratch().resolve("output.parquet");
        boolean scans = name.startsWith("scan");
        String peer = scans ? HARDWOOD : name.startsWith("write") ? PARQUET_JAVA : POLARS;
        Map<String, List<String>> commands = commands(peer, input, output);
        String expected = checksum(input);
        Map<String, Measured> best = new LinkedHashMap<>();
        for (int round = 1; round <= rounds; round++) {
            for (Map.Entry<String, List<String>> contender : commands.entrySet()) {
                workspace.settle(input);
                Processes.Finished process = Processes.measure(contender.getValue(), workspace.scratch());
                String printed = process.printed().strip();
                if (!expected.equals(scans ? printed : checksum(output))) {
                    throw new BenchFailure(name + ": " + contender.getKey() + " has the wrong checksum");
                }
                if (peer.equals(POLARS) && contender.getKey().equals(OURS) && round == 1) {
                    OutputCheck.of(sort.job(), input, workspace).verify(output);
                }
                Measured measured = scans
                        ? new Measured(process.seconds(), process.peakBytes(), 0, 0)
                        : new Measured(Double.parseDouble(printed), 0, Files.size(output), 1);
                best.merge(contender.getKey(), measured, Measured::and);
            }
        }
        Measured ours = Objects.requireNonNull(best.get(OURS));
        best.forEach((contender, measured) -> System.out.print(Report.row(
                name,
                contender,
                Report.seconds(measured.seconds()),
                String.format(Locale.ROOT, "%.2f", measured.seconds() / ours.seconds()),
                scans ? Report.mebibytes(measured.peakBytes()) : "",
                scans ? "" : Report.mebibytes(measured.outputBytes()))));
        String raced = scans ? HARDWOOD + ", " + PARQUET_JAVA : peer;
        double target = peer.equals(PARQUET_JAVA) ? 3 : 2;
        return new Result(
                name, target, rounds, raced, peer, Objects.requireNonNull(best.get(peer)), ours, Report.machine(raced));
    }

    private Map<String, List<String>> commands(String peer, Path input, Path output) throws IOException {
        Map<String, List<String>> commands = new LinkedHashMap<>();
        switch (peer) {
            case HARDWOOD -> {
                int cores = Runtime.getRuntime().availableProcessors();
                commands.put(OURS, java("MarquetryScan", input, "callback"));
                commands.put(OURS + ", in order", java("MarquetryScan", input, "reader"));
                commands.put(HARDWOOD, java("HardwoodScan", input));
                commands.put(PARQUET_JAVA, java("ParquetJavaScan", input, 1));
                commands.put(PARQUET_JAVA + ", a reader a core", java("ParquetJavaScan", input, cores));
            }
            case PARQUET_JAVA -> {
                commands.put(OURS, java("MarquetryWrite", input, output));
                commands.put(PARQUET_JAVA, java("ParquetJavaWrite", input, output));
            }
            default -> {
                commands.put(OURS, java("MarquetryWrite", input, output, SORT_KEY));
                commands.put(
                        POLARS,
                        List.of(workspace.python(), "-c", POLARS_SORT, input.toString(), output.toString(), SORT_KEY));
            }
        }
        return commands;
    }

    private String checksum(Path file) throws IOException, InterruptedException {
        return Processes.measure(java("HardwoodScan", file), workspace.scratch())
                .printed()
                .strip();
    }

    /** Only parquet-java has its jars and Hadoop's on the class path, which the others would have to search. */
    private List<String> java(String program, Object... arguments) throws IOException {
        String jars = Stream.of(
                        Files.readString(module.resolve("target/classpath")).split(File.pathSeparator))
                .filter(jar -> program.startsWith("ParquetJava") || !jar.matches(".*/org/apache/(hadoop|parquet)/.*"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(JAVA, "--enable-native-access=ALL-UNNAMED"));
        if (program.startsWith(HARDWOOD)) {
            command.add("--add-modules=jdk.incubator.vector");
        }
        if (program.endsWith("Write")) {
            command.addAll(List.of("-Xms6g", "-Xmx6g"));
        }
        command.addAll(List.of("-cp", module.resolve("target/classes") + File.pathSeparator + jars));
        command.add("dev.marquetry.bench.library." + program);
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return command;
    }
}
