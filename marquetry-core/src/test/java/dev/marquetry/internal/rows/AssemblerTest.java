package dev.marquetry.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Marquetry;
import dev.marquetry.oracle.DuckDb;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssemblerTest {
    @Test
    void aDecimalKeyKeepsAllOfItsDigits(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("map.parquet");
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (SELECT MAP {0.00000001::DECIMAL(9, 8): 'a'} m) TO '" + file + "'");
        }
        assertThat(Marquetry.read(file).head(1).get(0)).containsEntry("m", Map.of("0.00000001", "a"));
    }
}
