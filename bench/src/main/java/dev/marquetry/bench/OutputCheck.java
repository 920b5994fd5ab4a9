package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** Has DuckDB judge a job's output against its input, which is read once however many outputs there are. */
final class OutputCheck {
    private final Job job;
    private final Path scratch;
    private final Map<String, String> expected;

    OutputCheck(Job job, Path input, Path scratch) throws SQLException {
        this.job = job;
        this.scratch = scratch;
        try (DuckDb database = DuckDb.inMemory(scratch)) {
            expected = job.expectedFacts(database, input);
        }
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
