package dev.marquetry.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A DuckDB in memory that never fetches or loads an extension. */
final class DuckDb {
    private static final String URL = "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false";

    private DuckDb() {}

    /** Runs a statement, and returns the cells of its rows, row by row, if it has any. */
    static List<String> run(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(URL);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        values.add(rows.getString(column));
                    }
                }
            }
        }
        return values;
    }
}
