package dev.marquetry.bench;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;

/** The columns of a query, as DuckDB sees them. */
record Columns(List<Column> all) {
    record Column(String name, String type) {
        /** DuckDB's hash equates the two zeros, and an empty list with a null. Their text differs. */
        private String exactValue() {
            boolean floating = type.equals("FLOAT") || type.equals("DOUBLE");
            boolean nested = type.endsWith("]") || type.startsWith("STRUCT") || type.startsWith("MAP");
            return DuckDb.identifier(name) + (floating || nested ? "::VARCHAR" : "");
        }
    }

    static Columns of(DuckDb database, String query) throws SQLException {
        return new Columns(database.rows("DESCRIBE " + query).stream()
                .map(row -> List.copyOf(row.values()))
                .map(description -> new Column(description.get(0), description.get(1)))
                .toList());
    }

    /** An SQL literal of the names and types. */
    String schema() {
        return DuckDb.literal(
                all.stream().map(column -> column.name + " " + column.type).collect(joining(", ")));
    }

    /** An SQL expression for a 64-bit hash of a row. The outer hash mixes the last column into all bits. */
    String rowHash() {
        return all.stream().map(Column::exactValue).collect(joining(", ", "hash(hash(", "))"));
    }
}
