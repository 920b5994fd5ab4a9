package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a Hive folder for each value of a column that has no nulls. Marquetry must write one file in each. */
record Partition(String column, boolean keepKeys) implements Job {
    static Partition partition(String column) {
        return new Partition(column, false);
    }

    Partition keepingKeys() {
        return new Partition(column, true);
    }

    @Override
    public String outputName() {
        return "output";
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        List<String> arguments =
                new ArrayList<>(List.of("partition", input.toString(), "--by", column, "-o", output.toString()));
        if (keepKeys) {
            arguments.add("--keep-keys");
        }
        return arguments;
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        return DuckDb.copy(
                DuckDb.scan(input),
                output,
                "COMPRESSION " + codec,
                "PARTITION_BY (" + DuckDb.identifier(column) + ")",
                "WRITE_PARTITION_COLUMNS " + keepKeys);
    }

    @Override
    public String polarsStatement() {
        String folders =
                "pl.PartitionBy(target, key='%s', include_key=%s)".formatted(column, keepKeys ? "True" : "False");
        return "pl.scan_parquet(source).sink_parquet(" + folders + ", compression=codec, mkdir=True)";
    }

    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        String key = DuckDb.identifier(column);
        String stored = keepKeys ? "" : "SELECT * EXCLUDE (" + key + ") ";
        Columns columns = Columns.of(database, stored + DuckDb.scan(input));
        return facts(database, input, columns, key, key + "::VARCHAR");
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        String folder = DuckDb.literal("/" + column + "=([^/]*)/[^/]*$");
        Columns columns = Columns.of(database, DuckDb.scan(output));
        return facts(database, output, columns, "filename", "url_decode(regexp_extract(filename, " + folder + ", 1))");
    }

    /** Reduces the rows to a summary for each file: those that were written, or those that should be. */
    private static Map<String, String> facts(DuckDb database, Path source, Columns columns, String file, String key)
            throws SQLException {
        return database.row("""
                SELECT %s AS "schema",
                    sum(row_count) AS "row count",
                    sum(rows_hash) AS "hash of the rows",
                    sum(DISTINCT hash(key)) AS "hash of the keys",
                    count(*) AS "file count",
                    sum(hash(hash(key, rows_hash))) AS "hash of each key's rows"
                FROM (SELECT %s AS key, count(*) AS row_count, sum(%s) AS rows_hash %s GROUP BY %s)
                """.formatted(columns.schema(), key, columns.rowHash(), DuckDb.scan(source), file));
    }
}
