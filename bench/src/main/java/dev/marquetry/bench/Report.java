package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Lays results out as Markdown. */
final class Report {
    private static final String HEADER = """
            | Workload | Contender | Time | Speed against the fastest peer | Peak memory | Output | Files |
            |---|---|--:|--:|--:|--:|--:|
            """;

    private static final String SUMMARY_HEADER = """
            | Workload | Peers raced | Rounds | Fastest peer | Its peak | Marquetry | Its peak | Speed | Target | Size against that peer's |
            |---|---|--:|--:|--:|--:|--:|--:|--:|--:|
            """;

    private Report() {}

    /** The table, and under it the reason for each failure. */
    static String table(List<Standings> results) {
        StringBuilder table = new StringBuilder(HEADER);
        StringBuilder notes = new StringBuilder();
        for (Standings standings : results) {
            String workload = standings.workload().name();
            standings.outcomes().forEach((contender, outcome) -> {
                String figures = "skipped | | | |";
                if (outcome instanceof Measured measured) {
                    figures = figures(measured, standings.fastestPeerSeconds());
                } else if (outcome instanceof Failed failed) {
                    figures = "failed | | | |";
                    notes.append("\n%s failed %s: %s\n".formatted(contender.title(), workload, failed.reason()));
                }
                table.append("| %s | %s | %s |\n".formatted(workload, contender.title(), figures));
            });
            if (standings.fastestPeerSeconds().isEmpty()) {
                notes.append("\nNo peer finished %s, so it has no ratio and no check of size.\n".formatted(workload));
            }
        }
        return table.append(notes).toString();
    }

    /** A row for each saved result, with the speeds that meet their target in bold, and under it the machines. */
    static String summary(List<Result> results) {
        String rows = results.stream().map(Report::summaryRow).collect(joining());
        String machines = results.stream()
                .map(result -> "\nOn " + result.machine() + ".\n")
                .distinct()
                .collect(joining());
        return SUMMARY_HEADER + rows + machines;
    }

    /** Rounded down, so that a miss never reads as its target. */
    static String speed(Result result) {
        if (result.ours() == null) {
            return "failed";
        }
        return BigDecimal.valueOf(result.speed()).setScale(result.speed() < 1 ? 2 : 1, RoundingMode.DOWN) + "x";
    }

    static String target(double speed) {
        return BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString() + "x";
    }

    static String seconds(double seconds) {
        return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
    }

    static String mebibytes(long bytes) {
        return bytes == 0 ? "" : String.format(Locale.ROOT, "%,d MiB", bytes >> 20);
    }

    static String row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).collect(joining(" | ", "| ", " |\n"));
    }

    /** The hardware that the figures belong to, followed by the given names and versions of programs. */
    static String machine(String... programs) throws IOException {
        return machineWithJava(System.getProperty("java.version"), programs);
    }

    /** The same, for programs that ran on another Java than this one. */
    static String machineWithJava(String javaVersion, String... programs) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
        return String.format(
                Locale.ROOT,
                "%d cores (%s) with %.1f GiB; %s; Java %s%s",
                system.getAvailableProcessors(),
                processor,
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                javaVersion,
                Stream.of(programs).map(program -> "; " + program).collect(joining()));
    }

    private static String summaryRow(Result result) {
        Measured theirs = result.theirs();
        Measured ours = result.ours();
        return row(
                "`" + result.workload() + "`",
                result.raced(),
                result.rounds(),
                result.peer() + " " + seconds(theirs.seconds()),
                mebibytes(theirs.peakBytes()),
                ours == null ? "" : seconds(ours.seconds()),
                ours == null ? "" : mebibytes(ours.peakBytes()),
                result.meetsTarget() ? "**" + speed(result) + "**" : speed(result),
                target(result.target()),
                ours == null || theirs.outputBytes() == 0
                        ? ""
                        : String.format(Locale.ROOT, "%.2f", ours.outputBytes() / (double) theirs.outputBytes()));
    }

    private static String figures(Measured measured, OptionalDouble peerSeconds) {
        String ratio = peerSeconds.isPresent()
                ? String.format(Locale.ROOT, "%.2fx", peerSeconds.getAsDouble() / measured.seconds())
                : "";
        return String.format(
                Locale.ROOT,
                "%.2f s | %s | %,d MiB | %,.1f MB | %,d",
                measured.seconds(),
                ratio,
                measured.peakBytes() >> 20,
                measured.outputBytes() / 1e6,
                measured.files());
    }
}
