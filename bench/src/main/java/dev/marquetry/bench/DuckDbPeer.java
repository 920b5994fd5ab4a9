package dev.marquetry.bench;

import java.nio.file.Path;
import java.sql.SQLException;

/** DuckDB as a process of its own. It prints the seconds that its SQL took, which leaves out starting Java and JDBC. */
final class DuckDbPeer {
    private DuckDbPeer() {}

    /** Takes a folder to spill into, and the SQL. */
    public static void main(String[] arguments) throws SQLException {
        try (DuckDb database = DuckDb.inMemory(Path.of(arguments[0]))) {
            long start = System.nanoTime();
            database.execute(arguments[1]);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
