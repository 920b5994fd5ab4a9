package dev.marquetry.bench;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputCheckTest {
    private static final String ROWS = """
            SELECT id, nullif(id % 7, 3) AS a, 'b' || id % 5 AS b, 0::DOUBLE AS zero, []::INTEGER[] AS tags
            FROM range(1000) AS numbers(id)
            """;

    @TempDir
    static Path folder;

    private static OutputCheck sorted;

    @BeforeAll
    static void readInput() throws SQLException {
        Path input = write("FROM original ORDER BY id", "input.parquet");
        sorted = new OutputCheck(Rewrite.sort("a", "b:desc"), input, folder);
    }

    @Test
    void acceptsAStableSort() throws SQLException {
        Path output = write("FROM original ORDER BY a NULLS LAST, b DESC, id", "output.parquet");

        assertThatCode(() -> sorted.verify(output)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a, b, id                     | order of keys
            a NULLS FIRST, b DESC, id    | order of keys
            id = 501, a, b DESC, id      | order of keys
            a, b DESC, id DESC           | order of ties
            a, b DESC, if(id = 0, 36, id) | order of ties
            """)
    void rejectsAWrongOrder(String order, String fact) throws SQLException {
        Path output = write("FROM original ORDER BY " + order, "output.parquet");

        assertThatThrownBy(() -> sorted.verify(output)).hasMessageStartingWith("wrong hash of the " + fact);
    }

    @Test
    void rejectsALostRow() throws SQLException {
        Path output = write("FROM original WHERE id <> 500 ORDER BY a, b DESC, id", "output.parquet");

        assertThatThrownBy(() -> sorted.verify(output)).hasMessage("wrong row count: expected 1000, found 999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            if(id = 500, 535, id) AS id           | hash of the rows
            if(id = 500, NULL, tags) AS tags      | hash of the rows
            if(id = 500, -zero, zero) AS zero     | hash of the rows
            if(id < 2, 1 - id, id) AS id          | hash of the rows
            a::INTEGER AS a                       | schema
            """)
    void rejectsAChangedValue(String change, String fact) throws SQLException {
        Path output = write("SELECT * REPLACE (" + change + ") FROM original ORDER BY a, b DESC, id", "output.parquet");

        assertThatThrownBy(() -> sorted.verify(output)).hasMessageStartingWith("wrong " + fact);
    }

    @Test
    void rejectsAFileThatIsNotParquet() throws IOException {
        Path output = Files.writeString(folder.resolve("output.parquet"), "PAR1 and nothing more");

        assertThatThrownBy(() -> sorted.verify(output)).hasMessageStartingWith("DuckDB cannot read the output");
    }

    @Test
    void holdsACompactionToTheOrderOfItsFiles() throws IOException, SQLException {
        Path pieces = Files.createDirectory(folder.resolve("pieces"));
        write("FROM original WHERE id >= 400", "pieces/0.parquet");
        write("FROM original WHERE id < 400", "pieces/1.parquet");
        OutputCheck compacted = new OutputCheck(Rewrite.compact(), pieces, folder);
        Path right = write("FROM original ORDER BY id < 400, id", "right.parquet");
        Path wrong = write("FROM original ORDER BY id", "wrong.parquet");

        assertThatCode(() -> compacted.verify(right)).doesNotThrowAnyException();
        assertThatThrownBy(() -> compacted.verify(wrong)).hasMessageContaining("order of ties");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            concat(b, 'x')          | hash of the keys
            if(id = 500, 'b1', b)   | hash of each key
            """)
    void rejectsARowInTheWrongPartition(String key, String fact) throws SQLException {
        OutputCheck partitioned = new OutputCheck(Partition.partition("b"), folder.resolve("input.parquet"), folder);
        String rows = "SELECT * REPLACE (" + key + " AS b) FROM original";
        Path output = write(rows, "misplaced", "PARTITION_BY b", "OVERWRITE");

        assertThatThrownBy(() -> partitioned.verify(output)).hasMessageStartingWith("wrong " + fact);
    }

    @Test
    void requiresOneFileForEachKey() throws SQLException {
        OutputCheck partitioned = new OutputCheck(Partition.partition("b"), folder.resolve("input.parquet"), folder);
        Path whole = write("FROM original", "whole", "PARTITION_BY b");
        write("FROM original WHERE id <> 500", "split", "PARTITION_BY b");
        Path split = write("FROM original WHERE id = 500", "split", "PARTITION_BY b", "APPEND");

        assertThatCode(() -> partitioned.verify(whole)).doesNotThrowAnyException();
        assertThatThrownBy(() -> partitioned.verify(split)).hasMessage("wrong file count: expected 5, found 6");
    }

    @Test
    void requiresTheOrderWithinEachPartition() throws SQLException {
        Job job = Partition.partition("b").sortedBy("a");
        OutputCheck partitioned = new OutputCheck(job, folder.resolve("input.parquet"), folder);
        Path right = write("FROM original", "stable", "PARTITION_BY b", "ORDER_BY (a, id)");
        Path wrong = write("FROM original", "unstable", "PARTITION_BY b", "ORDER_BY (a, id DESC)");

        assertThatCode(() -> partitioned.verify(right)).doesNotThrowAnyException();
        assertThatThrownBy(() -> partitioned.verify(wrong)).hasMessageStartingWith("wrong hash of the order in each");
    }

    @Test
    void comparesAnInspectionWithTheFooters() throws IOException, SQLException {
        OutputCheck inspected = new OutputCheck(new Inspect(), folder.resolve("input.parquet"), folder);
        String report = """
                {"files": 1, "rows": 1000, "row_groups": 1, "columns": 5, "schemas": []}
                """;
        Path right = Files.writeString(folder.resolve("right"), report);
        Path wrong = Files.writeString(folder.resolve("wrong"), report.replace("1000", "999"));

        assertThatCode(() -> inspected.verify(right)).doesNotThrowAnyException();
        assertThatThrownBy(() -> inspected.verify(wrong)).hasMessage("wrong rows: expected 1000, found 999");
    }

    private static Path write(String query, String name, String... options) throws SQLException {
        Path target = folder.resolve(name);
        try (DuckDb database = DuckDb.inMemory(folder)) {
            database.execute(DuckDb.copy("WITH original AS (" + ROWS + ") " + query, target, options));
        }
        return target;
    }
}
