package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes a Hive folder for each value of a column that has no nulls. Marquetry must write one file in each.
 *
 * @param byDay whether the key is the day of the column, a timestamp without a zone, which then stays in the files
 * @param order the order within each folder, if one is asked for
 */
record Partition(String column, boolean byDay, boolean keepKeys, Order order) implements Job {
    static Partition partition(String column) {
        return new Partition(column, false, false, Order.by());
    }

    static Partition partitionByDay(String column) {
        return new Partition(column, true, false, Order.by());
    }

    Partition keepingKeys() {
        return new Partition(column, byDay, true, order);
    }

    Partition sortedBy(String... keys) {
        return new Partition(column, byDay, keepKeys, Order.by(keys));
    }

    @Override
    public String outputName() {
        return "output";
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        String key = byDay ? "day(" + column + ")" : column;
        List<String> arguments =
                new ArrayList<>(List.of("partition", input.toString(), "--by", key, "-o", output.toString()));
        if (keepKeys) {
            arguments.add("--keep-keys");
        }
        if (!order.isEmpty()) {
            arguments.addAll(List.of("--sort-by", order.marquetry()));
        }
        return arguments;
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        String folder = DuckDb.identifier(folderName());
        String computed = byDay ? "SELECT *, " + keySql() + " AS " + folder + " " : "";
        return DuckDb.copy(
                computed + DuckDb.scan(input),
                output,
                "COMPRESSION " + codec,
                "PARTITION_BY (" + folder + ")" + (order.isEmpty() ? "" : ", ORDER_BY (" + order.sql() + ")"),
                "WRITE_PARTITION_COLUMNS " + keepKeys);
    }

    @Override
    public String polarsStatement() {
        String key = byDay ? "{'%s': pl.col('%s').dt.date()}".formatted(folderName(), column) : "'" + column + "'";
        String folders = "pl.PartitionBy(target, key=%s, include_key=%s)".formatted(key, keepKeys ? "True" : "False");
        return "pl.scan_parquet(source)%s.sink_parquet(%s, compression=codec, mkdir=True)"
                .formatted(order.polars(), folders);
    }

    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        String stored = keepKeys || byDay ? "" : "SELECT * EXCLUDE (" + DuckDb.identifier(column) + ") ";
        Columns columns = Columns.of(database, stored + DuckDb.scan(input));
        String place = "row_number() OVER (PARTITION BY %s ORDER BY %s) - 1".formatted(keySql(), order.stableSql());
        return facts(database, input, columns, keySql(), "file::VARCHAR", place);
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        String folder = DuckDb.literal("/" + folderName() + "=([^/]*)/[^/]*$");
        Columns columns = Columns.of(database, DuckDb.scan(output));
        String key = "url_decode(regexp_extract(file, " + folder + ", 1))";
        return facts(database, output, columns, "filename", key, "file_row_number");
    }

    private String folderName() {
        return byDay ? column + "_day" : column;
    }

    private String keySql() {
        return DuckDb.identifier(column) + (byDay ? "::DATE" : "");
    }

    /** Reduces the rows to a summary for each file: those that were written, or those that should be. */
    private Map<String, String> facts(
            DuckDb database, Path source, Columns columns, String file, String key, String place) throws SQLException {
        String rows = "SELECT %s AS file, %s AS row_hash, %s AS place %s"
                .formatted(file, columns.rowHash(), order.isEmpty() ? "0" : place, DuckDb.scan(source));
        String orderHash = order.isEmpty() ? "0" : "sum(hash(hash(place, row_hash)))";
        return database.row("""
                SELECT %s AS "schema",
                    sum(row_count) AS "row count",
                    sum(rows_hash) AS "hash of the rows",
                    sum(DISTINCT hash(key)) AS "hash of the keys",
                    count(*) AS "file count",
                    sum(hash(hash(key, rows_hash))) AS "hash of each key's rows",
                    sum(order_hash) AS "hash of the order in each file"
                FROM (
                    SELECT %s AS key, count(*) AS row_count, sum(row_hash) AS rows_hash, %s AS order_hash
                    FROM (%s) GROUP BY file)
                """.formatted(columns.schema(), key, orderHash, rows));
    }
}
