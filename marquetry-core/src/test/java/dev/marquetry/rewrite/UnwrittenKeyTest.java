package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.Cluster;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Sink;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.ParquetJava;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.parquet.format.SortingColumn;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorting by columns that the choice of columns leaves out. */
class UnwrittenKeyTest {
    private static final String KEYS = "k,address.city:desc,n";
    private static final String ORDER = "k, address.city DESC NULLS LAST, n, id";

    private static DuckDb duckDb;
    private static Path input;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeInput(@TempDir Path shared) throws SQLException {
        duckDb = new DuckDb();
        input = shared.resolve("in.parquet");
        duckDb.execute("""
                COPY (SELECT i::INT AS id, (i %% 3)::INT AS k, i * 7919 %% 101 AS n, md5(i::TEXT) AS text,
                    CASE WHEN i %% 11 > 0 THEN {'city': nullif('c' || i %% 13, 'c0'), 'zip': i %% 7} END AS address
                    FROM range(60000) t(i)) TO %s (ROW_GROUP_SIZE 10000)
                """.formatted(DuckDb.literal(input)));
    }

    @AfterAll
    static void closeDuckDb() throws SQLException {
        duckDb.close();
    }

    private static Job narrow(Job job) {
        return job.columns("id", "address.zip", "k", "text")
                .sortBy(SortKey.parse(KEYS))
                .verify(true);
    }

    @Test
    void theFileHasTheOrderButNotTheKeysAndDeclaresWhatItCanShow() throws SQLException {
        Path output = folder.resolve("out.parquet");

        Result result = narrow(Marquetry.read(input)).writeTo(output);

        assertSorted(result);
        assertThat(result.notes())
                .containsExactly("the order from address.city on is not checked, since that column is not written");
        assertThat(ParquetJava.footer(output).row_groups)
                .allSatisfy(
                        group -> assertThat(group.sorting_columns).containsExactly(new SortingColumn(2, false, false)));
    }

    @Test
    void onACluster() throws SQLException {
        UnsteadyCluster cluster = new UnsteadyCluster(folder, 2, 1_000_000);

        assertSorted(narrow(Marquetry.read(input)).on(Cluster.of(cluster)).writeTo(folder.resolve("out")));
        assertThat(cluster.shuffles).isNotEmpty();
    }

    @Test
    void inASink() throws SQLException {
        try (BatchReader reader = Marquetry.read(input).open().reader();
                Sink sink = narrow(Marquetry.write()).openSink(reader.schema(), folder.resolve("out.parquet"))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.write(batch);
            }
            assertSorted(sink.commit());
        }
    }

    @Test
    void aCurveGivesTheOrderThatItGivesWithAllColumns() {
        Job curve = Marquetry.read(input).sortBy(SortKey.parse("hilbert(n,address.zip)"));

        curve.writeTo(folder.resolve("all.parquet"));
        curve.columns("id").verify(true).writeTo(folder.resolve("id.parquet"));

        assertThat(Folders.ids(folder.resolve("id.parquet"))).isEqualTo(Folders.ids(folder.resolve("all.parquet")));
    }

    @Test
    void inPlaceTheKeyCountsAsLost() {
        Job job = Marquetry.read(input).columns("!n").sortBy(SortKey.ascending("n"));

        assertThatThrownBy(() -> job.ifExists(IfExists.REPLACE).writeTo(input)).hasMessageContaining("--allow-loss");
    }

    private static void assertSorted(Result result) throws SQLException {
        List<Path> files =
                result.files().stream().map(file -> Path.of(file.location())).toList();
        String expected =
                "SELECT id, CASE WHEN address IS NOT NULL THEN {'zip': address.zip} END AS address, k, text FROM "
                        + DuckDb.scan(input) + " t ORDER BY " + ORDER.replace("address", "t.address");

        assertThat(duckDb.query("SELECT r::TEXT FROM " + DuckDb.scan(files) + " r"))
                .isEqualTo(duckDb.query("SELECT r::TEXT FROM (" + expected + ") r"));
    }
}
