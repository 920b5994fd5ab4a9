package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A DuckDB connection with default settings, except that it never fetches or loads an extension. */
final class DuckDb implements AutoCloseable {
    private final DuckDBConnection connection;
    private @Nullable Answers answers;

    private DuckDb(String database, Path scratch) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", scratch.resolve("duckdb-spill").toString());
        connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:" + database, settings);
    }

    /** Opens an empty database that spills into {@code scratch}. */
    static DuckDb inMemory(Path scratch) throws SQLException {
        return new DuckDb("", scratch);
    }

    /** Opens a database whose tables are kept in {@code scratch}, so that they can be larger than memory. */
    static DuckDb onDisk(Path scratch) throws SQLException {
        return new DuckDb(scratch.resolve("tables.duckdb").toString(), scratch);
    }

    static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Returns the statement that writes a query's rows as Parquet. */
    static String copy(String query, Path target, String... options) {
        StringJoiner list = new StringJoiner(", ", "(", ")").add("FORMAT parquet");
        for (String option : options) {
            list.add(option);
        }
        return "COPY (" + query + ") TO " + literal(target) + " " + list;
    }

    /** Returns the query for all rows of a file or folder. */
    static String scan(Path source) {
        return "FROM read_parquet(" + literal(FileTrees.glob(source)) + ", hive_partitioning = false)";
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns each row as its values' text by column name, in the query's order of columns. */
    List<Map<String, String>> rows(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(query)) {
            ResultSetMetaData columns = results.getMetaData();
            List<Map<String, String>> rows = new ArrayList<>();
            while (results.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    row.put(columns.getColumnLabel(column), String.valueOf(results.getString(column)));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** Returns the one row of an aggregate query. */
    Map<String, String> row(String query) throws SQLException {
        if (answers == null) {
            return rows(query).get(0);
        }
        return answers.recall(version() + query, () -> rows(query).get(0));
    }

    /** From now on, {@link #row} runs only the queries that {@code known} has no answer to. */
    void remember(Answers known) {
        answers = known;
    }

    String version() throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion();
    }

    DuckDBAppender appender(String table) throws SQLException {
        return connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
