package dev.marquetry.arrow;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;

/** An independent producer and judge of Parquet files and Arrow batches. Its table {@code source} has many types. */
final class DuckDb implements AutoCloseable {
    private final DuckDBConnection connection;

    DuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
        execute("""
                CREATE TABLE source AS SELECT
                  i AS id, 'k' || i % 3 AS part, nullif(i % 3, 2) = 0 AS flag, (i % 256 - 128)::TINYINT AS tiny,
                  (65535 - i)::USMALLINT AS port, 18446744073709551615::UBIGINT - i::UBIGINT AS huge,
                  nullif(i % 7, 0) / 3 AS ratio, (i / 4)::FLOAT AS single, (i - 900.25)::DECIMAL(9, 2) AS price,
                  (-i * 1234567890123456789.5)::DECIMAL(30, 4) AS vast, DATE '1969-12-01' + i::INT AS day,
                  TIME '01:02:03' AS clock, make_timestamp(i * 1000003) AS moment,
                  CASE WHEN i % 5 > 0 THEN repeat('é', i % 20) END AS text, encode('b' || i) AS bytes,
                  CASE WHEN i % 4 > 0 THEN range(i % 5) END AS numbers,
                  CASE WHEN i % 6 > 0 THEN {a: nullif(i % 4, 1), b: [[i::TEXT, NULL], NULL, []]} END AS nested,
                  CASE WHEN i % 9 > 0 THEN MAP {'x': {y: i}, 'z': NULL} END AS pairs
                FROM range(5000) t(i)""");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Writes the table {@code source} to a file in a folder. */
    Path sourceFile(Path folder) throws SQLException {
        Path file = folder.resolve("source.parquet");
        execute("COPY source TO '" + file + "' (ROW_GROUP_SIZE 2048)");
        return file;
    }

    /** Each row as text. */
    List<String> rows(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT t::TEXT FROM (" + query + ") t")) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }

    /** Reads and closes a reader. */
    List<String> rows(ArrowReader reader, BufferAllocator allocator) throws SQLException {
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            Data.exportArrayStream(allocator, reader, stream);
            connection.registerArrowStream("batches", stream);
            return rows("FROM batches");
        }
    }

    ArrowReader batches(String query, BufferAllocator allocator) throws SQLException {
        DuckDBResultSet result = (DuckDBResultSet) connection.createStatement().executeQuery(query);
        return (ArrowReader) result.arrowExportStream(allocator, 777);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
