package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs Marquetry alone, once for each trial, and prints how its time and memory follow the job and the threads. */
final class Growth {
    private static final Input THREE_TIMES = Workloads.SCALE_1.repeated(3);
    private static final Job SORT = Rewrite.sort("l_shipdate");

    private static final Trial LARGE_SORT = new Trial(Workloads.SCALE_10, SORT);
    private static final Trial CROWDED =
            new Trial(THREE_TIMES, SORT).within(512).on(32);

    private static final List<Step> STEPS = List.of(
            new Step("Rows: sort 6 million, then 60 million", new Trial(Workloads.SCALE_1, SORT), LARGE_SORT),
            new Step(
                    "Files: compact 3,000, then 30,000",
                    new Trial(Workloads.PIECES, Rewrite.compact()),
                    new Trial(Workloads.PIECES.repeated(10), Rewrite.compact())),
            new Step("Columns: sort 50, then 500", features("user,feature_0_*"), features("*")),
            new Step("Partitions: 6 million rows into 1,000, then 10,000", buckets(1_000), buckets(10_000)),
            new Step("Memory: sort 60 million rows in 5GB, then 500MB", LARGE_SORT, LARGE_SORT.within(500)));

    private static final List<Step> SECOND_THREAD = List.of(
            secondThread("Sort 60 million rows", LARGE_SORT),
            secondThread("Partition 18 million rows", new Trial(THREE_TIMES, Partition.partition("l_shipmode"))));

    private record Trial(Input input, Job job, List<String> options, int threads, int megabytes) {
        Trial(Input input, Job job, String... options) {
            this(input, job, List.of(options), 2, 5_000);
        }

        Trial on(int count) {
            return new Trial(input, job, options, count, megabytes);
        }

        Trial within(int limit) {
            return new Trial(input, job, options, threads, limit);
        }
    }

    private record Step(String title, Trial base, Trial changed) {}

    /** {@code phases} has the seconds of each, in the order in which they ran. */
    private record Figures(double seconds, long peakBytes, long spilledBytes, Map<String, Double> phases) {}

    private final Workspace workspace;

    private final Map<Trial, Figures> measured = new HashMap<>();

    Growth(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Generates all that {@link #run} needs, and returns the check of the one output that has one. */
    OutputCheck prepare() throws IOException, SQLException, InterruptedException {
        for (Step step : Stream.concat(STEPS.stream(), SECOND_THREAD.stream()).toList()) {
            step.base.input.obtain(workspace);
            step.changed.input.obtain(workspace);
        }
        return OutputCheck.of(CROWDED.job, CROWDED.input.obtain(workspace), workspace);
    }

    void run() throws IOException, SQLException, InterruptedException {
        OutputCheck crowdedCheck = prepare();
        String version = Contender.MARQUETRY.version(workspace);
        printGrowth(STEPS);
        printThreads();
        printCrowded(crowdedCheck);
        printMachine(version);
    }

    /** Each workload's job on its input, and on that input ten times over. */
    void runTenfold(List<Workload> workloads) throws IOException, SQLException, InterruptedException {
        String version = Contender.MARQUETRY.version(workspace);
        printGrowth(workloads.stream()
                .map(workload -> new Step(
                        "`" + workload.name() + "`",
                        new Trial(workload.input(), workload.job()),
                        new Trial(workload.input().repeated(10), workload.job())))
                .toList());
        printMachine(version);
    }

    private static void printMachine(String version) throws IOException {
        System.out.println("\nSingle runs on " + Report.machine("Marquetry " + version) + ".");
    }

    private static Trial features(String columns) {
        return new Trial(Workloads.FEATURES, Rewrite.sort("user"), "--columns", columns);
    }

    private static Trial buckets(int count) {
        return new Trial(Workloads.SCALE_1, Partition.partition("bucket(" + count + ",l_orderkey)"));
    }

    private static Step secondThread(String title, Trial trial) {
        return new Step(title, trial.on(1), trial.on(2));
    }

    private void printGrowth(List<Step> steps) throws IOException, SQLException, InterruptedException {
        System.out.println("| Changed tenfold | Time | Then | Factor | Peak | Then | Factor |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|");
        for (Step step : steps) {
            Figures base = figures(step.base);
            Figures changed = figures(step.changed);
            System.out.print(Report.row(
                    step.title,
                    Report.seconds(base.seconds),
                    Report.seconds(changed.seconds),
                    factor(changed.seconds, base.seconds),
                    Report.mebibytes(base.peakBytes),
                    Report.mebibytes(changed.peakBytes),
                    factor((double) changed.peakBytes, (double) base.peakBytes)));
        }
    }

    private void printThreads() throws IOException, SQLException, InterruptedException {
        System.out.println("\n| Job | Phase | 1 thread | 2 threads | Gain | Serial share |");
        System.out.println("|---|---|--:|--:|--:|--:|");
        for (Step step : SECOND_THREAD) {
            Figures one = figures(step.base);
            Figures two = figures(step.changed);
            printGain(step.title, "whole process", one.seconds, two.seconds);
            one.phases.forEach((phase, seconds) -> {
                Double shared = two.phases.get(phase);
                if (shared != null) {
                    printGain("", "`" + phase + "`", seconds, shared);
                }
            });
        }
    }

    /** By Amdahl's law, two threads take {@code serial + (1 - serial) / 2} of the time of one. */
    private static void printGain(String job, String phase, double one, double two) {
        long percent = Math.round(100 * Math.max(0, Math.min(1, 2 * two / one - 1)));
        System.out.print(
                Report.row(job, phase, Report.seconds(one), Report.seconds(two), factor(one, two), percent + "%"));
    }

    private void printCrowded(OutputCheck crowdedCheck) throws IOException, SQLException, InterruptedException {
        Figures figures = figures(CROWDED);
        crowdedCheck.verify(output(CROWDED));
        System.out.println("\n| Job | Threads | `--memory` | Time | Peak | Spilled | Rows, order and ties |");
        System.out.println("|---|--:|--:|--:|--:|--:|---|");
        System.out.print(Report.row(
                "Sort 18 million rows",
                CROWDED.threads,
                CROWDED.megabytes + "MB",
                Report.seconds(figures.seconds),
                Report.mebibytes(figures.peakBytes),
                figures.spilledBytes == 0 ? "nothing" : Report.mebibytes(figures.spilledBytes),
                "as DuckDB has them"));
    }

    private static String factor(double dividend, double divisor) {
        return String.format(Locale.ROOT, "%.2fx", dividend / divisor);
    }

    private Figures figures(Trial trial) throws IOException, SQLException, InterruptedException {
        Figures figures = measured.get(trial);
        if (figures == null) {
            figures = measure(trial);
            measured.put(trial, figures);
        }
        return figures;
    }

    private Path output(Trial trial) {
        return workspace.scratch().resolve(trial.job.outputName());
    }

    private Figures measure(Trial trial) throws IOException, SQLException, InterruptedException {
        Path input = trial.input.obtain(workspace);
        List<String> command = new ArrayList<>(List.of(workspace.launcher()));
        command.addAll(trial.job.marquetryArguments(input, output(trial)));
        command.addAll(trial.options);
        command.addAll(
                List.of("--threads", Integer.toString(trial.threads), "--memory", trial.megabytes + "MB", "--json"));

        workspace.settle(input);
        Processes.Finished process = Processes.measure(command, workspace.scratch());
        if (process.peakBytes() > trial.megabytes * 1_000_000L) {
            throw new BenchFailure("a peak of " + process.peakBytes() + " bytes for " + String.join(" ", command));
        }
        try (DuckDb database = DuckDb.inMemory(workspace.scratch())) {
            String result =
                    " FROM read_json(" + DuckDb.literal(workspace.scratch().resolve(Processes.STANDARD_OUTPUT)) + ")";
            Map<String, Double> phases = new LinkedHashMap<>();
            database.row("SELECT phase_seconds.*" + result)
                    .forEach((phase, seconds) -> phases.put(phase, Double.valueOf(seconds)));
            long spilled = Long.parseLong(database.row("SELECT bytes_spilled" + result)
                    .values()
                    .iterator()
                    .next());
            return new Figures(process.seconds(), process.peakBytes(), spilled, phases);
        }
    }
}
