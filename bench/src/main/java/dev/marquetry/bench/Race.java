package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import dev.marquetry.bench.Outcome.Skipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Runs one workload. The contenders take turns, so that a slow spell of the machine falls on all of them. */
final class Race {
    private final Workload workload;
    private final Workspace workspace;
    private final Path input;
    private final Path output;
    private double shelvedSeconds = Double.POSITIVE_INFINITY;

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
                } else if (!standings.isOut(contender) && !standings.isOutrun(contender)) {
                    standings.add(contender, turn(contender, round));
                }
            }
        }
        if (standings.outcomes().get(Contender.MARQUETRY) instanceof Measured) {
            check(standings);
        }
        FileTrees.delete(workspace.shelf());
        standings.applyRules();
        return standings;
    }

    private Outcome turn(Contender contender, int round) throws IOException, InterruptedException {
        workspace.settle(input);
        String label = workload.name() + ", round " + round + ", " + contender.title();
        try {
            Measured measured = measure(contender);
            System.err.printf(
                    Locale.ROOT, "%s: %.2f s, %,d MiB%n", label, measured.seconds(), measured.peakBytes() >> 20);
            if (!contender.isPeer() && measured.seconds() < shelvedSeconds) {
                shelve(measured);
            }
            return measured;
        } catch (BenchFailure failure) {
            return failed(label, failure);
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

    /** Keeps the output of Marquetry's fastest round, as that is the time that counts. */
    private void shelve(Measured measured) throws IOException {
        if (Files.notExists(output)) {
            throw new BenchFailure("wrote no output");
        }
        FileTrees.delete(workspace.shelf());
        Files.move(
                output,
                Files.createDirectory(workspace.shelf()).resolve(workload.job().outputName()));
        shelvedSeconds = measured.seconds();
    }

    private void check(Standings standings) throws IOException, SQLException {
        try {
            OutputCheck.of(workload.job(), input, workspace)
                    .verify(workspace.shelf().resolve(workload.job().outputName()));
        } catch (BenchFailure failure) {
            standings.add(Contender.MARQUETRY, failed(workload.name() + ", check", failure));
        }
    }

    private static Failed failed(String label, BenchFailure failure) {
        System.err.println(label + ": " + failure.getMessage());
        return new Failed(String.valueOf(failure.getMessage()));
    }
}
