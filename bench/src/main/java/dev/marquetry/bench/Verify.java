package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Finds whether the input's folder {@code after} has the rows of its folder {@code before}, with each file in the order
 * of a column that has no nulls. DuckDB does less than Marquetry: its hash has 64 bits, and it takes the statistics on
 * trust.
 */
record Verify(String sortedBy) implements Job {
    @Override
    public String outputName() {
        return Processes.STANDARD_OUTPUT;
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        return List.of("verify", input + "/before", input + "/after", "--sorted-by", sortedBy, "--json");
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        return verdict(input);
    }

    @Override
    public String polarsStatement() {
        throw new BenchFailure("only DuckDB is a peer for verify");
    }

    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        return database.row(verdict(input));
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        return database.row("SELECT rows_before, rows_after, passed FROM read_json(" + DuckDb.literal(output) + ")");
    }

    /** A window without an order streams on one thread, so it has a scan of the key alone and the hashes stay parallel. */
    private String verdict(Path input) {
        return """
                SELECT rows_before, rows_after, hash_before = hash_after AND rows_before = rows_after AND sorted AS passed
                FROM (SELECT count(*) AS rows_before, sum(hash(*COLUMNS(*))) AS hash_before %1$s),
                    (SELECT count(*) AS rows_after, sum(hash(*COLUMNS(*))) AS hash_after %2$s),
                    (SELECT bool_and(in_order) AS sorted
                        FROM (SELECT file_row_number = 0 OR lag(%3$s) OVER () <= %3$s AS in_order %2$s))
                """.formatted(
                DuckDb.scan(input.resolve("before")), DuckDb.scan(input.resolve("after")), DuckDb.identifier(sortedBy));
    }
}
