package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.keyed;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
    @DisabledOnOs(OS.WINDOWS)
    void aFolderOfAnotherSpellingKeepsItsAccessAndItsStrangers() throws IOException {
        Set<PosixFilePermission> closed = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(write(ids(0, 1), lake.resolve("month=01/0.parquet")), closed);
        Path stranger = Files.writeString(lake.resolve("month=01/notes.txt"), "mine");
        Job job = read(Table.flat("required int32 id; required int32 month;", 1, row -> int32(1), row -> int32(1)))
                .partitionBy("month")
                .fileName("new.parquet")
                .ifExists(IfExists.REPLACE_PARTITIONS);
        assertThatThrownBy(() -> job.writeTo(lake)).hasMessageContaining("notes.txt");

        Files.delete(stranger);
        job.writeTo(lake);

        assertThat(Files.getPosixFilePermissions(
                        lake.resolve(Folders.files(lake).get(0))))
                .isEqualTo(closed);
    }

    @Test
    void aFloatIsVerifiedAgainstItsFolderAndReplacesNoNeighbour() {
        Table table = Table.flat(
                "required int32 id; required float x;", 1, row -> int32(0), row -> int32(Float.floatToIntBits(0.1f)));
        write(Table.flat("required int32 id;", 1, row -> int32(0)), lake.resolve("x=0.1/0.parquet"));
        assertThat(read(table).verifyAgainst(lake).passed()).isTrue();

        write(ids(1, 2), lake.resolve("x=0.100000001/0.parquet"));
        read(table).partitionBy("x").ifExists(IfExists.REPLACE_PARTITIONS).writeTo(lake);

        assertThat(idsByPartition(lake)).isEqualTo(Map.of("x=0.1", List.of(0), "x=0.100000001", List.of(1)));
    }

    @Test
    void anotherTransformIsRefusedWhereOnlySomeFilesRecordTheirs() {
        Job job = read(ids(0, 20));
        job.partitionBy("bucket(2,id)").writeTo(lake);
        write(ids(20, 21), lake.resolve("id_bucket=0/foreign.parquet"));

        assertThatThrownBy(() -> job.partitionBy("bucket(4,id)")
                        .ifExists(IfExists.REPLACE_PARTITIONS)
                        .writeTo(lake))
                .hasMessageContaining("Use the same keys");
    }

    @Test
    void guessedKeysKeepTheirOrderAndTheirTypes() throws SQLException {
        write(ids(0, 1), lake.resolve("year=2024/country=FR/0.parquet"));
        Path nulls = write(ids(1, 2), lake.resolve("year=" + NULL + "/country=FR/0.parquet"))
                .getParent();

        sort(nulls).writeTo(nulls);
        sort(lake).writeTo(lake);

        assertThat(query(lake, "(#3 + 1) || #4")).containsExactly("2025FR", null);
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
