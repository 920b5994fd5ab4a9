package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Reads every footer of a dataset with one flat schema. The peers only count its rows. */
record Inspect() implements Job {
    @Override
    public String outputName() {
        return Processes.STANDARD_OUTPUT;
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        return List.of("inspect", input.toString(), "--json");
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        return "SELECT count(*) " + DuckDb.scan(input);
    }

    @Override
    public String polarsStatement() {
        return "print(pl.scan_parquet(source).select(pl.len()).collect().item())";
    }

    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        int columns = Columns.of(database, DuckDb.scan(input)).all().size();
        return database.row("""
                SELECT count(*) AS files, sum(num_rows) AS rows, sum(num_row_groups) AS row_groups, %s AS "columns"
                FROM parquet_file_metadata(%s)
                """.formatted(columns, DuckDb.literal(FileTrees.glob(input))));
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        return database.row(
                "SELECT files, rows, row_groups, \"columns\" FROM read_json(" + DuckDb.literal(output) + ")");
    }
}
