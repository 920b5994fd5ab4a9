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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
        subcommands = SparkRace.class,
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

    @Option(names = "--all", description = "Run every workload of that list.")
    boolean all;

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

    @Option(
            names = "--results",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The CSV file that keeps each workload's latest result (default: " + Results.FILE + ").")
    Path results = checkout.resolve(Results.FILE);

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
        List<Workload> chosen = all ? Workloads.ALL : workloads;
        if (chosen.isEmpty() || rounds < 1) {
            throw new ParameterException(new CommandLine(new Bench()), "Give a workload, and at least one round.");
        }
        Workspace workspace = workspace();
        Map<Contender, String> versions = installedVersions(workspace);
        String machine = Report.machine(versions.entrySet().stream()
                .map(entry -> entry.getKey().title() + " " + entry.getValue())
                .toArray(String[]::new));
        List<Standings> finished = new ArrayList<>();
        for (Workload workload : chosen) {
            Standings standings = new Race(workload, workspace).run(rounds, only, versions.keySet());
            finished.add(standings);
            Optional<Result> result = standings.result(rounds, machine);
            if (result.isPresent()) {
                new Results(results).save(result.get());
            }
        }
        System.out.println(Report.table(finished));
        System.out.println("Best of " + rounds + " on " + machine + ".");
        return finished.stream().anyMatch(standings -> standings.isOut(Contender.MARQUETRY)) ? 1 : 0;
    }

    @Command(description = "Print the saved results as a table, and draw them in docs/performance.svg.")
    void report() throws IOException {
        List<Result> saved = new Results(results).load();
        if (saved.isEmpty()) {
            throw new BenchFailure(results + " holds no results; run a workload first");
        }
        Files.writeString(checkout.resolve("docs/performance.svg"), Chart.draw(saved));
        System.out.print(Report.summary(saved));
    }

    @Command(description = "Measure how Marquetry's time and memory grow with the job and the threads.")
    void growth(@Option(names = "--prepare", description = "Only generate what it needs.") boolean prepare)
            throws IOException, SQLException, InterruptedException {
        Growth growth = new Growth(workspace());
        if (prepare) {
            growth.prepare();
        } else {
            growth.run();
        }
    }

    @Command(description = "Measure Marquetry's time and memory on ten times the input of these workloads.")
    void tenfold(@Parameters(paramLabel = "WORKLOAD", arity = "1..*") List<Workload> wanted)
            throws IOException, SQLException, InterruptedException {
        new Growth(workspace()).runTenfold(wanted);
    }

    @Command(description = "Generate the inputs of these workloads, or of all, and the facts that their checks need.")
    void generate(@Parameters(paramLabel = "WORKLOAD", arity = "0..*") @Nullable List<Workload> wanted)
            throws IOException, SQLException, InterruptedException {
        Workspace workspace = workspace();
        for (Workload workload : wanted == null ? Workloads.ALL : wanted) {
            Path input = workload.input().obtain(workspace);
            OutputCheck.of(workload.job(), input, workspace);
            System.out.println(input);
        }
    }

    @Command(description = "Time the library's scans and writes against Hardwood, parquet-java and Polars.")
    void library(
            @Parameters(paramLabel = "WORKLOAD", arity = "0..*") @Nullable List<String> wanted,
            @Option(names = "--rounds", paramLabel = "N", defaultValue = "3") int turns)
            throws IOException, SQLException, InterruptedException {
        List<String> chosen = wanted == null ? LibraryRace.WORKLOADS : wanted;
        if (!LibraryRace.WORKLOADS.containsAll(chosen) || turns < 1) {
            throw new BenchFailure("give some of " + LibraryRace.WORKLOADS + ", and at least one round");
        }
        LibraryRace race = new LibraryRace(Workspace.open(checkout, python, data));
        System.out.print(LibraryRace.HEADER);
        for (String workload : chosen) {
            new Results(results).save(race.run(workload, turns));
        }
    }

    @Command(description = "Write samples/lineitem.parquet again.")
    void sample() throws IOException, SQLException, InterruptedException {
        Input input = Input.lineitem("lineitem-sample.parquet", 1, SAMPLE_ROWS);
        Path sample = Files.createDirectories(checkout.resolve("samples")).resolve("lineitem.parquet");
        Files.move(input.obtain(workspace()), sample, StandardCopyOption.REPLACE_EXISTING);
        System.out.println(sample);
    }

    Workspace workspace() throws IOException {
        return Workspace.open(checkout, python, data);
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
