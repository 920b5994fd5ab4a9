package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Lays results out as Markdown. */
final class Report {
    private static final String HEADER = """
            | Workload | Contender | Time | Speed against the fastest peer | Peak memory | Output | Files |
            |---|---|--:|--:|--:|--:|--:|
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

    /** The hardware and the versions that the figures belong to. */
    static String conditions(int rounds, Map<Contender, String> versions) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(system.getArch());
        return String.format(
                Locale.ROOT,
                "Best of %d on %d cores (%s) with %.1f GiB; %s %s, Java %s%s.",
                rounds,
                system.getAvailableProcessors(),
                processor,
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                system.getVersion(),
                System.getProperty("java.version"),
                versions.entrySet().stream()
                        .map(entry -> ", " + entry.getKey().title() + " " + entry.getValue())
                        .collect(joining()));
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
