package dev.marquetry.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has DuckDB judge a job's output against its input, which is read once however many outputs there are. */
final class OutputCheck {
    private final Job job;
    private final Path scratch;
    private final Map<String, String> expected;

    OutputCheck(Job job, Path input, Path scratch) throws SQLException {
        this(job, input, scratch, null);
    }

    private OutputCheck(Job job, Path input, Path scratch, @Nullable Answers known) throws SQLException {
        this.job = job;
        this.scratch = scratch;
        try (DuckDb database = DuckDb.inMemory(scratch)) {
            if (known != null) {
                database.remember(known);
            }
            expected = job.expectedFacts(database, input);
        }
    }

    /** Reads the input only if no earlier run in the same data folder has. */
    static OutputCheck of(Job job, Path input, Workspace workspace) throws IOException, SQLException {
        Answers known = new Answers(workspace.data().resolve("facts"), FileTrees.stamp(input));
        return new OutputCheck(job, input, workspace.scratch(), known);
    }

    /** Throws a {@link BenchFailure} that names the first fact that is wrong. */
    void verify(Path output) {
        Map<String, String> actual;
        // A database of its own, so that the check's memory is given back before the next timed run.
        try (DuckDb database = DuckDb.inMemory(scratch)) {
            actual = job.actualFacts(database, output);
        } catch (SQLException e) {
            throw new BenchFailure("DuckDB cannot read the output: " + e.getMessage());
        }
        expected.forEach((fact, value) -> {
            if (!value.equals(actual.get(fact))) {
                throw new BenchFailure("wrong " + fact + ": expected " + value + ", found " + actual.get(fact));
            }
        });
    }
}
