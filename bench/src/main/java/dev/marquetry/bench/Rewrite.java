package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes all rows to one file in the stable order of the keys: a sort or, with no keys, a compaction. */
record Rewrite(List<Key> keys) implements Job {
    /** A top-level column. Nulls come last. */
    record Key(String column, boolean descending) {
        static Key ascending(String column) {
            return new Key(column, false);
        }

        static Key descending(String column) {
            return new Key(column, true);
        }

        private String sql() {
            return DuckDb.identifier(column) + (descending ? " DESC" : "");
        }
    }

    static Rewrite sort(Key... keys) {
        return new Rewrite(List.of(keys));
    }

    static Rewrite sort(String column) {
        return sort(Key.ascending(column));
    }

    static Rewrite compact() {
        return new Rewrite(List.of());
    }

    @Override
    public String outputName() {
        return "output.parquet";
    }

    @Override
    public List<String> marquetryArguments(Path input, Path output) {
        if (keys.isEmpty()) {
            return List.of("compact", input.toString(), "-o", output.toString());
        }
        String by = listed(key -> key.column + (key.descending ? ":desc" : ""));
        return List.of("sort", input.toString(), "--by", by, "-o", output.toString());
    }

    @Override
    public String duckDbStatement(Path input, Path output, String codec) {
        String order = keys.isEmpty() ? "" : " ORDER BY " + listed(Key::sql);
        return DuckDb.copy(DuckDb.scan(input) + order, output, "COMPRESSION " + codec);
    }

    @Override
    public String polarsStatement() {
        String sort = ".sort([%s], descending=[%s], nulls_last=True)"
                .formatted(listed(key -> "'" + key.column + "'"), listed(key -> key.descending ? "True" : "False"));
        return "pl.scan_parquet(source)" + (keys.isEmpty() ? "" : sort) + ".sink_parquet(target, compression=codec)";
    }

    /** DuckDB's sort is not stable, so each row's place in the input is its last key. */
    @Override
    public Map<String, String> expectedFacts(DuckDb database, Path input) throws SQLException {
        String order = (keys.isEmpty() ? "" : listed(Key::sql) + ", ") + "file_index, file_row_number";
        return facts(database, input, "row_number() OVER (ORDER BY " + order + ") - 1");
    }

    @Override
    public Map<String, String> actualFacts(DuckDb database, Path output) throws SQLException {
        return facts(database, output, "file_row_number");
    }

    /** Hashing a value together with its position makes a plain sum depend on the order. */
    private Map<String, String> facts(DuckDb database, Path source, String position) throws SQLException {
        String scan = DuckDb.scan(source);
        Columns columns = Columns.of(database, scan);
        String key = keys.isEmpty() ? "0" : listed(each -> DuckDb.identifier(each.column));
        return database.row("""
                SELECT %s AS "schema",
                    count(*) AS "row count",
                    sum(row_hash) AS "hash of the rows",
                    sum(hash(hash(place, key_hash))) AS "hash of the order of keys",
                    sum(hash(hash(place, row_hash))) AS "hash of the order of ties"
                FROM (
                    SELECT %s AS place, key_hash, row_hash
                    FROM (SELECT *, file_index, file_row_number, hash(%s) AS key_hash, %s AS row_hash %s))
                """.formatted(columns.schema(), position, key, columns.rowHash(), scan));
    }

    private String listed(Function<Key, String> spelling) {
        return keys.stream().map(spelling).collect(joining(","));
    }
}
