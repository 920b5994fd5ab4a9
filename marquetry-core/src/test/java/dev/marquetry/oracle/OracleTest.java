package dev.marquetry.oracle;

import static dev.marquetry.oracle.Plain.int32;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The judges can be trusted. */
class OracleTest {
    @Test
    void parquetJavaKeepsEveryBit(@TempDir Path folder) {
        Random random = new Random(1);
        for (int round = 0; round < 12; round++) {
            Table table =
                    RandomTable.of(random, round < 6 ? RandomSchema.everyType() : RandomSchema.of(random, 12), 200);
            Path file = ParquetJava.write(table, Layout.random(random, 200), folder.resolve("table.parquet"));
            ParquetJava.read(file).assertSameRows(table);
        }
    }

    @Test
    void rowsInAnotherOrderAreNotTheSame() {
        Table table = Table.flat("required int32 c;", 3, row -> int32(row));
        assertThatThrownBy(() -> table.select(List.of(0, 2, 1)).assertSameRows(table))
                .hasMessageContaining("row 1");
    }
}
