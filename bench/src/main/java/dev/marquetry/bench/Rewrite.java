package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes rows to one file in the stable order of the keys: a sort or, with no keys, a compaction.
 *
 * @param condition SQL that every contender understands, or empty to keep all rows and columns
 * @param columns those that are kept when there is a condition, in the input's order
 */
record Rewrite(Order order, String condition, List<String> columns) implements Job {
    static Rewrite sort(String... keys) {
        return new Rewrite(Order.by(keys), "", List.of());
    }

    static Rewrite compact() {
        return sort();
    }

    Rewrite keeping(String rowsWhere, String... names) {
        return new Rewrite(order, rowsWhere, List.of(names));
    }

    @Override
    public String outputName() {
        return "output.parquet";
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        List<String> arguments = new ArrayList<>(
                order.isEmpty()
                        ? List.of("compact", input.toString())
                        : List.of("sort", input.toString(), "--by", order.marquetry()));
        if (!condition.isEmpty()) {
            arguments.addAll(List.of("--where", condition, "--columns", String.join(",", columns)));
        }
        arguments.addAll(List.of("-o", output.toString()));
        return arguments;
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        String sort = order.isEmpty() ? "" : " ORDER BY " + order.sql();
        return DuckDb.copy(selectKept() + keptRows(input) + sort, output, "COMPRESSION " + codec);
    }

    @Override
    public String polarsStatement() {
        String kept = condition.isEmpty()
                ? ""
                : ".filter(pl.sql_expr(\"%s\")).select('%s')".formatted(condition, String.join("','", columns));
        return "pl.scan_parquet(source)" + kept + order.polars() + ".sink_parquet(target, compression=codec)";
    }

    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        Columns kept = Columns.of(database, selectKept() + keptRows(input));
        return facts(database, keptRows(input), kept, "row_number() OVER (ORDER BY " + order.stableSql() + ") - 1");
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        String scan = DuckDb.scan(output);
        // A cluster writes a folder, in which each file's rows follow those of the files whose names come before.
        String place = Files.isDirectory(output)
                ? "row_number() OVER (ORDER BY file_index, file_row_number) - 1"
                : "file_row_number";
        return facts(database, scan, Columns.of(database, scan), place);
    }

    private String selectKept() {
        return condition.isEmpty()
                ? ""
                : columns.stream().map(DuckDb::identifier).collect(joining(", ", "SELECT ", " "));
    }

    private String keptRows(Path input) {
        return DuckDb.scan(input) + (condition.isEmpty() ? "" : " WHERE " + condition);
    }

    /** Hashing a value together with its position makes a plain sum depend on the order. */
    private Map<String, String> facts(DuckDb database, String rows, Columns stored, String position)
            throws SQLException {
        return database.row("""
                SELECT %s AS "schema",
                    count(*) AS "row count",
                    sum(row_hash) AS "hash of the rows",
                    sum(hash(hash(place, key_hash))) AS "hash of the order of keys",
                    sum(hash(hash(place, row_hash))) AS "hash of the order of ties"
                FROM (
                    SELECT %s AS place, key_hash, row_hash
                    FROM (SELECT *, file_index, file_row_number, %s AS key_hash, %s AS row_hash %s))
                """.formatted(stored.schema(), position, order.hash(), stored.rowHash(), rows));
    }
}
