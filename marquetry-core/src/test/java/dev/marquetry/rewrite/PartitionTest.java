package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Folders.contents;
import static dev.marquetry.rewrite.Folders.files;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.keyed;
import static dev.marquetry.rewrite.Folders.rowGroupRows;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.UsageException;
import dev.marquetry.WrittenFile;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Folder names, file names, and the shape of the files: each a fault that was reported against another tool. */
class PartitionTest {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    @TempDir
    Path folder;

    private Path lake;

    @BeforeEach
    void nameOutput() {
        lake = folder.resolve("lake");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NULL       | %4EULL
            null       | %6Eull
            ''         | ''
            AC/DC      | AC%2FDC
            ../../up   | ..%2F..%2Fup
            a+b        | a+b
            a b        | a b
            a%20b      | a%2520b
            a=b?c*\\d: | a%3Db%3Fc%2A%5Cd%3A
            01001      | 01001
            """)
    void textKeepsItsValueApartFromNull(String value, String spelling) throws SQLException {
        byK(keyed(0, value, "2A001", null)).verify(true).writeTo(lake);

        assertThat(idsByPartition(lake))
                .isEqualTo(Map.of("k=" + spelling, List.of(0), "k=2A001", List.of(1), "k=" + NULL, List.of(2)));
        assertThat(duckDb("SELECT k FROM %s ORDER BY id")).containsExactly(value, "2A001", null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -42::BIGINT                       | -42                            | BIGINT
            true                              | true                           | BOOLEAN
            1.0::DOUBLE                       | 1.0                            | DOUBLE
            1e20::DOUBLE                      | 1.0E20                         | DOUBLE
            CAST('nan' AS FLOAT)              | NaN                            | FLOAT
            1.50::DECIMAL(30,2)               | 1.50                           | DECIMAL(30,2)
            DATE '2024-01-02'                 | 2024-01-02                     | DATE
            TIMESTAMP '2024-01-02 03:04:05'   | 2024-01-02 03%3A04%3A05        | TIMESTAMP
            TIMESTAMP '2024-01-02 03:04:05.5' | 2024-01-02 03%3A04%3A05.5      | TIMESTAMP
            TIME '03:04:05'                   | 03%3A04%3A05                   | TIME
            """)
    void typedKeysReadBackInAnyTimeZone(String value, String spelling, String type) throws SQLException {
        Path input = folder.resolve("input.parquet");
        TimeZone zone = TimeZone.getDefault();
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("COPY (FROM (VALUES (0, " + value + "), (1, NULL)) t(id, k)) TO " + DuckDb.literal(input));
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
            Marquetry.read(input).partitionBy("k").verify(true).writeTo(lake);

            assertThat(idsByPartition(lake)).containsOnlyKeys("k=" + spelling, "k=" + NULL);
            assertThat(duckDb.query("SELECT k::TEXT FROM read_parquet(" + DuckDb.literal(lake.resolve("*/*"))
                            + ", hive_types = {k: '" + type + "'}) ORDER BY id"))
                    .isEqualTo(duckDb.query("SELECT k::TEXT FROM " + DuckDb.scan(input)));
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void codesThatLookLikeNumbersComeBackAsText() {
        byK(keyed(0, "01", "1", "2")).writeTo(lake);

        assertThat(Marquetry.read(lake).head(9))
                .extracting(row -> row.get("k"))
                .containsExactlyInAnyOrder("01", "1", "2");
        assertThat(Marquetry.read(lake.resolve("k=2")).head(9)).containsExactly(Map.of("k", "2", "id", 2L));
    }

    @Test
    void valuesThatDifferInCaseAreKeptApartOrRefused() throws IOException {
        Job job = byK(keyed(0, "a", "A"));
        if (Files.exists(folder.resolve("INPUT.parquet"))) {
            assertThatThrownBy(() -> job.writeTo(lake)).isInstanceOf(MarquetryException.class);
        } else {
            job.writeTo(lake);
            assertThat(idsByPartition(lake)).isEqualTo(Map.of("k=a", List.of(0), "k=A", List.of(1)));
        }
    }

    @Test
    void whatCannotNameAFolderIsRefusedAndLeavesNothing() {
        assertRefused(byK(keyed(0, NULL, null)), NULL);
        assertRefused(byK(keyed(0, "a", "x".repeat(254))), "truncate(N,k)");
        assertRefused(byK(keyed(0, "a", "b", "c")).maxPartitions(2), "bucket(");
    }

    @Test
    void emptyTextJoinsNullOnlyOnRequest() {
        Job job = byK(keyed(0, "", null)).verify(true).ifExists(IfExists.REPLACE);
        assertThat(job.writeTo(lake).notes()).anyMatch(note -> note.contains("--empty-as-null"));

        job.emptyAsNull(true).writeTo(lake);
        assertThat(idsByPartition(lake)).isEqualTo(Map.of("k=" + NULL, List.of(0, 1)));
    }

    @Test
    void keysLeaveTheFilesUnlessKeptOrAlone() {
        Job job = byK(keyed(0, "a")).verify(true).ifExists(IfExists.REPLACE);

        assertThat(columnsOf(job.writeTo(lake))).containsExactly("id");
        assertThat(columnsOf(job.keepKeys(true).writeTo(lake))).containsExactly("k", "id");
        assertThat(columnsOf(job.columns("k").writeTo(lake))).containsExactly("k");
        assertThat(columnsOf(job.partitionBy("truncate(1,k)").writeTo(lake))).containsExactly("k", "id");
    }

    @Test
    void interleavedKeysGetOneFileOfFullRowGroupsUnderAFewDescriptors() {
        int keys = 130;
        Table table =
                Table.flat("required int32 k; required int32 id;", keys * 2500, row -> int32(row % keys), Plain::int32);
        Result result = byK(table)
                .maxOpenFiles(3)
                .rowGroupRows(1000)
                .threads(1)
                .memory(Size.megabytes(16))
                .fileName("data.parquet")
                .writeTo(lake);

        assertThat(files(lake))
                .hasSize(keys)
                .allSatisfy(file -> assertThat(rowGroupRows(lake.resolve(file))).containsExactly(1000L, 1000L, 500L));
        assertThat(ids(lake.resolve("k=7/data.parquet")))
                .isSorted()
                .hasSize(2500)
                .allMatch(id -> id % keys == 7);
        assertThat(result.filesOpened()).isEqualTo(keys + result.forcedCloses());
    }

    @Test
    void oneKeyOfWideRowsLargerThanTheBudgetStreamsWithoutSpilling() {
        Table table = Table.flat(
                "required int32 k; required binary v;", 40_000, row -> int32(1), row -> text((row + " ").repeat(170)));
        Result result = byK(table).memory(Size.megabytes(16)).writeTo(lake);

        assertThat(result.files()).singleElement().returns(40_000L, WrittenFile::rows);
        assertThat(result.bytesFlushedAtEnd()).isLessThan(result.bytes() / 2);
    }

    @Test
    void theSizeLimitIsMetAndUsedWithinEachPartition() {
        Random random = new Random(1);
        Table table = Table.flat(
                "required int32 k; required int64 v;", 100_000, row -> int32(row % 2), row -> int64(random.nextLong()));
        Result result = byK(table).maxFileSize(new Size(50_000)).writeTo(lake);

        assertThat(result.files())
                .hasSizeBetween(18, 22)
                .allSatisfy(file -> assertThat(Path.of(file.location()).toFile().length())
                        .isEqualTo(file.bytes())
                        .isLessThanOrEqualTo(50_000));
        assertRefused(byK(table).maxFileSize(new Size(100)).ifExists(IfExists.REPLACE), "--max-file-size");
    }

    @Test
    void wideRowGroupsAreCappedByBytes() {
        String fields = IntStream.range(0, 400)
                .mapToObj(column -> "required int64 c" + column + ";")
                .collect(Collectors.joining());
        Table.Values[] values = new Table.Values[400];
        Arrays.fill(values, (Table.Values) row -> int64(row * 0x9E3779B97F4A7C15L));
        Marquetry.read(write(Table.flat(fields, 1000, values), folder.resolve("input.parquet")))
                .partitionBy("bucket(2,c0)")
                .sortBy(SortKey.ascending("c1"))
                .rowGroupSize(Size.megabytes(1))
                .memory(Size.megabytes(16))
                .verify(true)
                .writeTo(lake);

        assertThat(files(lake))
                .hasSize(2)
                .allSatisfy(file -> assertThat(ParquetJava.footer(lake.resolve(file)).row_groups)
                        .hasSize(2)
                        .allMatch(rowGroup -> rowGroup.total_byte_size <= 1_000_000));
    }

    @Test
    void anInputWithoutRowsMakesNoFile() {
        assertThat(byK(keyed(0)).verify(true).writeTo(lake).files()).isEmpty();
        assertThat(lake).isEmptyDirectory();
    }

    @Test
    void aPatternNamesTheFiles() {
        Result result = byK(keyed(0, "a", "a", null))
                .maxFileRows(1)
                .fileName("{uuid}-{n}.zstd.parquet")
                .writeTo(lake);

        assertThat(files(lake))
                .hasSize(3)
                .allMatch(file -> file.matches("k=\\w+/[-0-9a-f]{36}-0000[01]\\.zstd\\.parquet"));
        assertThat(result.files()).extracting(file -> file.keys().get("k")).containsExactly(null, "a", "a");
    }

    @Test
    void aCallbackNamesTheFiles() {
        byK(keyed(0, "a b", "a b", null))
                .maxFileRows(1)
                .fileName((keys, number) -> keys.get("k") + "-" + number + ".parquet")
                .writeTo(lake);

        assertThat(files(lake))
                .containsExactly("k=" + NULL + "/null-0.parquet", "k=a b/a b-0.parquet", "k=a b/a b-1.parquet");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"../x{n}.parquet", "x/{n}.parquet", ".x{n}.parquet", "_x{n}.parquet", "x{n}.csv", "same.parquet"
            })
    void aNameThatWouldEscapeHideOrOverwriteRowsIsRefused(String name) {
        Job job = byK(keyed(0, "a", "a")).maxFileRows(1);

        assertThatThrownBy(() -> job.fileName(name).writeTo(lake)).isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> job.fileName((keys, number) -> name.replace("{n}", "" + number))
                        .writeTo(lake))
                .isInstanceOf(UsageException.class);
        Leftovers.assertNone(folder, "input.parquet");
    }

    private Job byK(Table table) {
        Path input = folder.resolve("input.parquet");
        var _ = input.toFile().delete();
        return Marquetry.read(write(table, input)).partitionBy("k");
    }

    private void assertRefused(Job job, String message) {
        Map<String, Integer> before = contents(folder);
        assertThatThrownBy(() -> job.writeTo(lake))
                .isInstanceOf(MarquetryException.class)
                .hasMessageContaining(message);
        assertThat(contents(folder)).isEqualTo(before);
    }

    private static List<String> columnsOf(Result result) {
        return ParquetJava.read(Path.of(result.files().get(0).location())).schema().getFields().stream()
                .map(Type::getName)
                .toList();
    }

    private List<String> duckDb(String query) throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            return duckDb.query(query.replace("%s", DuckDb.scan(lake.resolve("*/*.parquet"))));
        }
    }
}
