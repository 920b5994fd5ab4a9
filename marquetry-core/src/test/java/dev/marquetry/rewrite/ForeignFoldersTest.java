package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.keyed;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Table;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on datasets whose folders do not say what Marquetry's own files record of them. */
class ForeignFoldersTest {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    @TempDir
    Path folder;

    private Path lake;

    @BeforeEach
    void nameLake() {
        lake = folder.resolve("lake");
    }

    @Test
    void aTypeThatWasGuessedFromOnePartitionDoesNotBindTheOthers() {
        write(ids(0, 1), lake.resolve("zip=01001/0.parquet"));
        write(ids(1, 2), lake.resolve("zip=1001/0.parquet"));

        sort(lake.resolve("zip=1001")).writeTo(lake.resolve("zip=1001"));
        sort(lake).writeTo(lake);

        assertThat(idsByPartition(lake)).isEqualTo(Map.of("zip=01001", List.of(0), "zip=1001", List.of(1)));
    }

    @Test
    void aGuessedTypeReplacesOnlyTheSameSpelling() {
        write(ids(0, 1), lake.resolve("zip=01001/0.parquet"));
        write(ids(1, 2), lake.resolve("zip=1001/0.parquet"));
        Path fresh = write(ids(2, 3), folder.resolve("fresh/zip=1001/0.parquet"));

        Marquetry.read(fresh).ifExists(IfExists.REPLACE_PARTITIONS).writeTo(lake);

        assertThat(idsByPartition(lake)).isEqualTo(Map.of("zip=01001", List.of(0), "zip=1001", List.of(2)));
    }

    @Test
    void theNullsOfAGuessedKeyAreVerifiedOnTheirOwn() {
        write(ids(0, 1), lake.resolve("n=1/0.parquet"));
        write(ids(1, 2), lake.resolve("n=" + NULL + "/0.parquet"));

        assertThat(sort(lake).where("n IS NULL").writeTo(lake).rows()).isEqualTo(1);
    }

    @Test
    void aKeyThatOnlySomeFilesDeriveStaysAColumn() throws SQLException {
        Table dated = Table.flat("required int32 id; required int32 sold (DATE);", 1, row -> int32(1), row -> int32(0));
        write(ids(0, 1), lake.resolve("day=2026-01-01/0.parquet"));
        read(dated).partitionBy("day=day(sold)").ifExists(IfExists.APPEND).writeTo(lake);

        assertThat(query(lake, "id || ' ' || day")).containsExactly("0 2026-01-01", "1 1970-01-01");
        sort(lake).writeTo(lake);
        assertThat(idsByPartition(lake)).isEqualTo(Map.of("day=2026-01-01", List.of(0), "day=1970-01-01", List.of(1)));
    }

    @Test
    void aPartitionIsReplacedHoweverItsValueIsSpelled() {
        write(ids(0, 1), lake.resolve("month=01/0.parquet"));
        write(ids(1, 2), lake.resolve("month=02/0.parquet"));
        write(ids(2, 3), lake.resolve("month=NULL/0.parquet"));
        Table fresh = Table.flat(
                "required int32 id; optional int32 month;",
                2,
                row -> int32(3 + row),
                row -> row == 0 ? int32(1) : null);

        read(fresh).partitionBy("month").ifExists(IfExists.REPLACE_PARTITIONS).writeTo(lake);

        assertThat(idsByPartition(lake))
                .isEqualTo(Map.of("month=1", List.of(3), "month=02", List.of(1), "month=" + NULL, List.of(4)));
    }

    @Test
    void emptyTextOfARequiredKeyReadsBackAsNull() throws SQLException {
        Table table = Table.flat(
                "required int32 id; required binary k (STRING);", 2, row -> int32(row), row -> text("a".repeat(row)));
        read(table).partitionBy("k").emptyAsNull(true).writeTo(lake);

        assertThat(query(lake, "coalesce(k, 'null')")).containsExactly("null", "a");
    }

    @Test
    void aValueMayEndAsAFoldersMarkerDoes() throws SQLException {
        read(keyed(0, "a", "logs_$folder$")).partitionBy("k").writeTo(lake);

        assertThat(query(lake, "k")).containsExactly("a", "logs_$folder$");
    }

    private Job read(Table table) {
        return Marquetry.read(write(table, folder.resolve("input.parquet")));
    }

    private static Job sort(Path input) {
        return Marquetry.read(input)
                .sortBy(SortKey.ascending("id"))
                .ifExists(IfExists.REPLACE)
                .verify(true);
    }

    /** What Marquetry reads from a dataset, by id. */
    private List<String> query(Path input, String expression) throws SQLException {
        Path all = folder.resolve("all.parquet");
        sort(input).writeTo(all);
        try (DuckDb duck = new DuckDb()) {
            return duck.query("select " + expression + " from " + DuckDb.scan(all));
        }
    }
}
