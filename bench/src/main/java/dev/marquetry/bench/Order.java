package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;

/** Sort keys in the words of each contender. Each is a top-level column, or one with {@code :desc}. Nulls come last. */
record Order(List<String> keys) {
    private static final String DESCENDING = ":desc";

    static Order by(String... keys) {
        return new Order(List.of(keys));
    }

    boolean isEmpty() {
        return keys.isEmpty();
    }

    String marquetry() {
        return String.join(",", keys);
    }

    String sql() {
        return listed(key -> DuckDb.identifier(column(key)) + (key.endsWith(DESCENDING) ? " DESC" : ""));
    }

    /** DuckDB's sort is not stable, so each row's place in the input is its last key. */
    String stableSql() {
        return (isEmpty() ? "" : sql() + ", ") + "file_index, file_row_number";
    }

    /** An SQL expression for a hash of the keys. */
    String hash() {
        return "hash(" + (isEmpty() ? "0" : listed(key -> DuckDb.identifier(column(key)))) + ")";
    }

    /** The call on a Polars frame, if any is needed. */
    String polars() {
        String columns = listed(key -> "'" + column(key) + "'");
        String descending = listed(key -> key.endsWith(DESCENDING) ? "True" : "False");
        return isEmpty() ? "" : ".sort([%s], descending=[%s], nulls_last=True)".formatted(columns, descending);
    }

    private static String column(String key) {
        return key.replace(DESCENDING, "");
    }

    private String listed(UnaryOperator<String> spelling) {
        return keys.stream().map(spelling).collect(joining(","));
    }
}
