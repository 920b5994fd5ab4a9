package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.ParquetJava;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.parquet.format.SortingColumn;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Hilbert key through the public API, on a skewed number and on text with a shared prefix, judged by DuckDB. */
class ClusteringTest {
    private static final int ROW_GROUPS = 100;
    private static final int ROW_GROUP_ROWS = 2000;
    private static final SortKey CURVE = SortKey.hilbert("x", "y");

    @TempDir
    static Path folder;

    private static DuckDb duckDb;
    private static Path input;
    private static Path clustered;

    @BeforeAll
    static void cluster() throws SQLException {
        duckDb = new DuckDb();
        input = folder.resolve("input.parquet");
        duckDb.execute("""
                COPY (SELECT i id, i % 2 side,
                             CASE WHEN i % 101 > 0 THEN pow(hash(i) % 100000, 4) END x,
                             'https://example.com/item/' || hash('y' || i) % 100000 y,
                             repeat(md5(i::VARCHAR), 3) padding
                      FROM range(ROWS) t(i)) TO FILE (ROW_GROUP_SIZE 30000)
                """.replace("ROWS", Integer.toString(ROW_GROUPS * ROW_GROUP_ROWS))
                .replace("FILE", DuckDb.literal(input)));
        clustered = folder.resolve("clustered.parquet");
        sortedBy(CURVE).threads(1).memory(Size.megabytes(256)).writeTo(clustered);
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    @Test
    void theRowsAreTheSame() throws SQLException {
        String digest = "SELECT count(*) || ' ' || sum(hash(t)) FROM %s t";
        assertThat(duckDb.query(digest.formatted(DuckDb.scan(clustered))))
                .isEqualTo(duckDb.query(digest.formatted(DuckDb.scan(input))));
    }

    @Test
    void onlyTheKeysBeforeTheCurveAreDeclared() {
        assertThat(ParquetJava.footer(clustered).row_groups)
                .hasSize(ROW_GROUPS)
                .allMatch(rowGroup -> !rowGroup.isSetSorting_columns());
        Path output = folder.resolve("sides.parquet");
        sortedBy(SortKey.ascending("side"), CURVE, SortKey.ascending("id")).writeTo(output);
        assertThat(ParquetJava.footer(output).row_groups.get(0).sorting_columns)
                .containsExactly(new SortingColumn(1, false, false));
    }

    @Test
    void threadsAndMemoryDoNotChangeTheOrder() throws SQLException {
        Path output = folder.resolve("spilled.parquet");
        Result result = sortedBy(CURVE).threads(4).memory(Size.megabytes(16)).writeTo(output);
        assertThat(result.bytesSpilled()).isPositive();
        String order = "SELECT md5(string_agg(id, ',')) FROM ";
        assertThat(duckDb.query(order + DuckDb.scan(output))).isEqualTo(duckDb.query(order + DuckDb.scan(clustered)));
    }

    /** Square tiles would give a tenth. */
    @Test
    void aLookupOnEitherColumnSkipsMostRowGroups() throws SQLException {
        assertThat(shareRead(clustered, "x", "DOUBLE")).isBetween(0.05, 0.2);
        assertThat(shareRead(clustered, "y", "VARCHAR")).isBetween(0.05, 0.2);
        assertThat(shareRead(input, "y", "VARCHAR")).isGreaterThan(0.9);
    }

    private static Job sortedBy(SortKey... keys) {
        return Marquetry.read(input).sortBy(keys).rowGroupRows(ROW_GROUP_ROWS);
    }

    /** The share of row groups whose bounds admit a value, on average over some of the values. */
    private static double shareRead(Path file, String column, String type) throws SQLException {
        String query = """
                SELECT avg((%2$s BETWEEN stats_min_value::%3$s AND stats_max_value::%3$s)::INT)
                FROM parquet_metadata(%1$s), (SELECT %2$s FROM %1$s WHERE id < 500) WHERE path_in_schema = '%2$s'
                """.formatted(DuckDb.literal(file), column, type);
        return Double.parseDouble(duckDb.query(query).get(0));
    }
}
