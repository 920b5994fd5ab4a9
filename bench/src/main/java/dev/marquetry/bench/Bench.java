package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line of {@code bench/run}. */
@Command(
        name = "bench/run",
        description = "Times Marquetry against its peers, checks its output and prints a Markdown table.",
        sortOptions = false)
final class Bench implements Callable<Integer> {
    private static final int SAMPLE_ROWS = 10_000;

    private final Path checkout = Path.of(System.getProperty("marquetry.checkout"));
    private final String python = System.getenv().getOrDefault("MARQUETRY_BENCH_PYTHON", "python3");

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = Workloads.class,
            description = "${COMPLETION-CANDIDATES}")
    List<Workload> workloads = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Runs of each contender (default: ${DEFAULT-VALUE}).")
    int rounds = 2;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "CONTENDER",
            description = "Some of duckdb, polars and marquetry (default: all).")
    Set<Contender> only = EnumSet.allOf(Contender.class);

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "Where inputs are kept (default: $MARQUETRY_BENCH_DATA, or bench/target/data).")
    Path data = Path.of(System.getenv().getOrDefault("MARQUETRY_BENCH_DATA", checkout + "/bench/target/data"));

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .registerConverter(Workload.class, new Workloads())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof RuntimeException && !(failure instanceof BenchFailure)) {
                        throw failure;
                    }
                    System.err.println("bench: " + (failure instanceof BenchFailure ? failure.getMessage() : failure));
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (workloads.isEmpty() || rounds < 1) {
            throw new ParameterException(new CommandLine(new Bench()), "Give a workload, and at least one round.");
        }
        Workspace workspace = Workspace.open(checkout, python, data);
        Map<Contender, String> versions = installedVersions(workspace);
        List<Standings> results = new ArrayList<>();
        for (Workload workload : workloads) {
            results.add(new Race(workload, workspace).run(rounds, only, versions.keySet()));
        }
        System.out.println(Report.table(results));
        System.out.println(Report.conditions(rounds, versions));
        return results.stream().anyMatch(standings -> standings.isOut(Contender.MARQUETRY)) ? 1 : 0;
    }

    @Command(description = "Generate the workloads' inputs and print their paths.")
    void generate(@Parameters(paramLabel = "WORKLOAD", arity = "1..*") List<Workload> wanted)
            throws IOException, SQLException, InterruptedException {
        Workspace workspace = Workspace.open(checkout, python, data);
        for (Workload workload : wanted) {
            System.out.println(workload.input().obtain(workspace));
        }
    }

    @Command(description = "Write samples/lineitem.parquet again.")
    void sample() throws IOException, SQLException, InterruptedException {
        Input input = Input.lineitem("lineitem-sample.parquet", 1, SAMPLE_ROWS);
        Path sample = Files.createDirectories(checkout.resolve("samples")).resolve("lineitem.parquet");
        Files.move(input.obtain(Workspace.open(checkout, python, data)), sample, StandardCopyOption.REPLACE_EXISTING);
        System.out.println(sample);
    }

    private Map<Contender, String> installedVersions(Workspace workspace)
            throws IOException, SQLException, InterruptedException {
        Map<Contender, String> versions = new EnumMap<>(Contender.class);
        for (Contender contender : only) {
            try {
                versions.put(contender, contender.version(workspace));
            } catch (BenchFailure missing) {
                if (!contender.isPeer()) {
                    throw missing;
                }
                System.err.println("Skipping " + contender.title() + ": " + missing.getMessage());
            }
        }
        return versions;
    }
}
