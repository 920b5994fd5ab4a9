package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import dev.marquetry.bench.Outcome.Skipped;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one workload. The contenders take turns, so that a slow spell of the machine falls on all of them. */
final class Race {
    private final Workload workload;
    private final Workspace workspace;
    private final Path input;
    private final Path output;
    private @Nullable OutputCheck check;

    Race(Workload workload, Workspace workspace) throws IOException, SQLException, InterruptedException {
        this.workload = workload;
        this.workspace = workspace;
        input = workload.input().obtain(workspace);
        output = workspace.scratch().resolve(workload.job().outputName());
    }

    Standings run(int rounds, Set<Contender> chosen, Set<Contender> installed)
            throws IOException, SQLException, InterruptedException {
        Standings standings = new Standings(workload);
        List<Contender> contenders =
                workload.contenders().stream().filter(chosen::contains).sorted().toList();
        for (int round = 1; round <= rounds; round++) {
            for (Contender contender : contenders) {
                if (!installed.contains(contender)) {
                    standings.add(contender, new Skipped());
                } else if (!standings.isOut(contender)) {
                    standings.add(contender, turn(contender, round));
                }
            }
        }
        standings.applyRules();
        return standings;
    }

    private Outcome turn(Contender contender, int round) throws IOException, SQLException, InterruptedException {
        // Otherwise this turn would pay for writing back the last one's output, or for the input it evicted.
        workspace.clear();
        Processes.run("sync");
        FileTrees.readIntoPageCache(input);

        String label = workload.name() + ", round " + round + ", " + contender.title();
        try {
            Measured measured = measure(contender);
            System.err.printf(
                    Locale.ROOT, "%s: %.2f s, %,d MiB%n", label, measured.seconds(), measured.peakBytes() >> 20);
            if (!contender.isPeer()) {
                check().verify(output);
            }
            return measured;
        } catch (BenchFailure failure) {
            System.err.println(label + ": " + failure.getMessage());
            return new Failed(String.valueOf(failure.getMessage()));
        }
    }

    private Measured measure(Contender contender) throws IOException, InterruptedException {
        Processes.Finished process =
                Processes.measure(contender.command(workload, input, output, workspace), workspace.scratch());
        return new Measured(
                contender.seconds(process),
                process.peakBytes(),
                FileTrees.parquetBytes(output),
                FileTrees.parquetFiles(output).size());
    }

    private OutputCheck check() throws SQLException {
        if (check == null) {
            check = new OutputCheck(workload.job(), input, workspace.scratch());
        }
        return check;
    }
}
