package dev.marquetry.internal.verify;

import static dev.marquetry.Finding.Kind.NOTE;
import static dev.marquetry.Finding.Kind.ORDER;
import static dev.marquetry.Finding.Kind.REPRESENTATION;
import static dev.marquetry.Finding.Kind.ROWS;
import static dev.marquetry.Finding.Kind.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.Finding;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.Verdict;
import dev.marquetry.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rewrites by DuckDB, right and wrong. */
class VerificationTest {
    private static final Path CORPUS = Path.of("../../shared/parquet-testing/data");
    private static final String TABLE = """
            SELECT i::INT id, i % 7 small, 'k' || i % 5 code, md5(i::TEXT) txt,
              CASE WHEN i % 3 > 0 THEN repeat('x', i % 2) END maybe, (i / 8)::FLOAT f, (i - 500)::DECIMAL(9, 2) price,
              TIMESTAMP '1969-12-31' + INTERVAL (i) MINUTE ts, DATE '2024-01-01' + (i % 3)::INT d, i % 2 = 0 flag,
              CASE i % 4 WHEN 0 THEN NULL WHEN 1 THEN [] WHEN 2 THEN [[i], [NULL, 2]] ELSE [[1, 2], [3]] END lists,
              CASE i % 3 WHEN 0 THEN NULL WHEN 1 THEN {a: NULL} ELSE {a: i} END s, MAP {'k': i} m
            FROM range(10000) t(i)
            """;

    @TempDir
    static Path folder;

    private static DuckDb duck;
    private static Path original;
    private static int outputs;

    @BeforeAll
    static void writeOriginal() throws SQLException {
        duck = new DuckDb();
        duck.execute("CREATE TABLE t AS " + TABLE);
        original = write("FROM t");
    }

    @AfterAll
    static void close() throws SQLException {
        duck.close();
    }

    @Test
    void rowsInAnotherOrderAreTheSame() throws SQLException {
        Verdict verdict = verify("FROM t ORDER BY txt");
        assertThat(verdict.findings()).isEmpty();
        assertThat(verdict.rowsAfter()).isEqualTo(10_000);
        assertThat(verdict.columns()).isEqualTo(14);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id::BIGINT AS id",
                "id::UBIGINT AS id",
                "small::UTINYINT AS small",
                "small::DECIMAL(30, 20) AS small",
                "price::DECIMAL(18, 4) AS price",
                "price::DECIMAL(38, 2) AS price",
                "f::DOUBLE AS f",
                "ts::TIMESTAMP_NS AS ts",
                "ts::TIMESTAMP_MS AS ts",
                "txt::BLOB AS txt"
            })
    void anotherRepresentationPassesAndIsReported(String cast) throws SQLException {
        Verdict verdict = verify("SELECT * REPLACE (" + cast + ") FROM t ORDER BY txt");
        assertThat(verdict.findings()).extracting(Finding::kind).containsExactly(REPRESENTATION);
        assertThat(verdict.passed()).isTrue();
    }

    @Test
    void numbersThatPassAWordAreComparedByValue() throws SQLException {
        Path unsigned = write("SELECT 18446744073709551615::UBIGINT - i::UBIGINT n FROM range(3) t(i)");
        String wide = "SELECT (n::HUGEINT - %d)::DECIMAL(38, 3) n FROM '" + unsigned + "'";
        assertThat(verify(unsigned, write(wide.replace("%d", "0"))).passed()).isTrue();
        assertThat(verify(unsigned, write(wide.replace("%d", "1"))).passed()).isFalse();
        assertThat(verify(unsigned, write("SELECT -1 - i n FROM range(3) t(i)")).passed())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            small | 1 | 2 | small
            code | 1 | 'k2' | code
            txt | 9999 | txt.concat(' ') | txt
            maybe | 2 | NULL | maybe
            maybe | 3 | '' | maybe
            f | 0 | '-0.0'::FLOAT * 1e-30::FLOAT - 1e-30::FLOAT | f
            price | 7 | price + 0.01 | price
            ts | 7 | ts::TIMESTAMP_NS + INTERVAL 1 MICROSECOND | ts
            flag | 7 | true | flag
            lists | 0 | [] | lists.list.element.list.element
            lists | 1 | [NULL] | lists.list.element.list.element
            lists | 1 | [[]] | lists.list.element.list.element
            lists | 3 | [[1], [2, 3]] | lists.list.element.list.element
            lists | 3 | [[2, 1], [3]] | lists.list.element.list.element
            s | 0 | {a: NULL} | s.a
            m | 5 | MAP {'j': 5} | m.key_value.key
            """)
    void oneChangedValueNamesItsColumn(String column, int id, String value, String leaf) throws SQLException {
        Verdict verdict = verify(
                "SELECT * REPLACE (if(id = " + id + ", " + value + ", " + column + ") AS " + column + ") FROM t");
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.findings(ROWS)).extracting(Finding::column).containsExactly(Optional.of(leaf));
    }

    @Test
    void anElementThatMovesToTheNextRowShows() throws SQLException {
        Path before = write("FROM (VALUES ([1, 2]), ([3]))");
        assertThat(verify(before, write("FROM (VALUES ([1]), ([2, 3]))")).findings(ROWS))
                .hasSize(1);
    }

    @Test
    void valuesSwappedBetweenRowsShow() throws SQLException {
        Verdict verdict = verify("SELECT * REPLACE (CASE id WHEN 1 THEN 2 WHEN 2 THEN 1 ELSE id END AS id) FROM t");
        assertThat(verdict.findings()).singleElement().asString().contains("ROWS", "combined into other rows");
    }

    @Test
    void valuesSwappedBetweenColumnsShow() throws SQLException {
        Path before = write("FROM (VALUES (1, 2), (2, 3), (3, 1)) v(a, b)");
        assertThat(verify(before, write("SELECT b AS a, a AS b FROM '" + before + "'"))
                        .findings(ROWS))
                .hasSize(1);
    }

    @Test
    void lostAndRepeatedRowsShow() throws SQLException {
        assertThat(verify("FROM t WHERE id > 0").findings())
                .singleElement()
                .hasToString("ROWS: there are 10000 rows before and 9999 after");
        assertThat(verify(write("FROM (VALUES (1), (1), (3))"), write("FROM (VALUES (2), (2), (3))"))
                        .findings(ROWS))
                .hasSize(1);
    }

    @Test
    void schemaDifferencesStandApartFromRows() throws SQLException {
        Verdict verdict =
                verify("SELECT * EXCLUDE (small) REPLACE (d::TEXT AS d, ts::TIMESTAMPTZ AS ts), 1 AS extra FROM t");
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.findings(SCHEMA))
                .extracting(finding -> finding.column().orElseThrow())
                .containsExactly("small", "ts", "d", "extra");
        assertThat(verdict.columns()).isEqualTo(12);
    }

    @Test
    void projectionAppliesToTheOriginal() throws SQLException {
        Verdict verdict = Marquetry.read(original).columns("id,s").verifyAgainst(write("SELECT s, id FROM t"));
        assertThat(verdict.findings()).singleElement().hasToString("REPRESENTATION: the columns are in another order");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "txt < '04'",
                "txt > '1'",
                "small = 3 AND maybe = 'x'",
                "code = 'k1' OR price > 9000",
                "id IN (5, 4000, 6143, 6144, 9999)"
            })
    void aFilterPicksTheRowsThatDuckDbDoes(String condition) throws SQLException {
        assertThat(Marquetry.read(original)
                        .where(condition)
                        .verifyAgainst(write("FROM t WHERE " + condition))
                        .passed())
                .isTrue();
    }

    @Test
    void aKeyOfAWideTableIsCheckedWhereverItLiesAndIfItIsNotCompared() throws SQLException {
        StringBuilder select = new StringBuilder("SELECT ");
        for (int i = 0; i < 40; i++) {
            select.append("small c").append(i).append(", ");
        }
        Path file = write(select + "id % 7000 AS z FROM t");
        Job job = Marquetry.read(file).sortBy(SortKey.ascending("z"));
        for (Job some : List.of(job, job.columns("c0"))) {
            assertThat(some.verifyAgainst(file).findings())
                    .anyMatch(finding -> finding.toString().endsWith("row 7000: column z is out of order"));
        }
    }

    @Test
    void aWideTableIsHashedInGroupsOfColumns() throws SQLException {
        StringBuilder select = new StringBuilder("SELECT ");
        for (int i = 0; i < 70; i++) {
            select.append("id + ").append(i).append(" c").append(i).append(", ");
        }
        Path before = write(select + "id AS z FROM t");
        assertThat(verify(before, write(select + "id AS z FROM t ORDER BY txt")).findings())
                .isEmpty();
        assertThat(verify(before, write(select + "9999 - id AS z FROM t")).findings())
                .singleElement()
                .asString()
                .contains("combined into other rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            small, txt DESC | small,txt:desc |
            maybe DESC NULLS FIRST, f DESC | maybe:desc:nulls-first,f:desc |
            s.a, id | s.a,id |
            small, txt DESC | small,txt | row 1: column txt
            maybe NULLS FIRST | maybe | row 3334: column maybe
            if(id = 4095, 4096.5, id) | id | row 4096: column id
            """)
    void orderIsCheckedIfAsked(String sql, String keys, @Nullable String fault) throws SQLException {
        Verdict verdict =
                Marquetry.read(original).sortBy(SortKey.parse(keys)).verifyAgainst(write("FROM t ORDER BY " + sql));
        assertThat(verdict.findings()).extracting(Finding::kind).isEqualTo(fault == null ? List.of() : List.of(ORDER));
        assertThat(verdict.toString()).contains(fault == null ? "passed=true" : fault + " is out of order");
    }

    @Test
    void orderRunsAcrossFilesAndStripes() throws SQLException, IOException {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.move(write("FROM range(1000000, 2100000)"), parts.resolve("part-1.parquet"));
        Files.move(write("FROM range(1000000)"), parts.resolve("part-2.parquet"));
        Verdict verdict = Marquetry.read(write("FROM range(2100000)"))
                .sortBy(SortKey.ascending("range"))
                .memory(Size.megabytes(16))
                .verifyAgainst(parts);
        assertThat(verdict.findings()).singleElement().asString().contains("part-2.parquet, row 0: column range");
    }

    @ParameterizedTest
    @ValueSource(strings = {"code", "d, flag", "small, maybe"})
    void partitionsAreOrderedEachOnItsOwnAndTheirKeysAreValues(String keys) throws SQLException {
        Path parts = folder.resolve("hive" + outputs++);
        duck.execute("COPY t TO '" + parts + "' (FORMAT parquet, PARTITION_BY (" + keys + "))");
        Verdict verdict =
                Marquetry.read(original).sortBy(SortKey.ascending("id")).verifyAgainst(parts);
        // DuckDB keeps the order within a partition for some keys only.
        List<String> disorder =
                duck.query("SELECT 'ORDER' FROM read_parquet('" + parts + "/**/*.parquet', filename = true)"
                        + " QUALIFY id < lag(id) OVER (PARTITION BY filename ORDER BY file_row_number) LIMIT 1");
        assertThat(verdict.findings())
                .filteredOn(Finding::fails)
                .extracting(finding -> finding.kind().name())
                .isEqualTo(disorder);
        assertThat(verdict.columns()).isEqualTo(14);
        assertThat(verify(parts, original).findings()).noneMatch(Finding::fails);
    }

    @Test
    void orderStartsAnewInEachPartition() throws SQLException, IOException {
        Path parts = folder.resolve("anew");
        for (String key : List.of("k=1", "k=2")) {
            Files.move(
                    write("FROM range(5)"),
                    Files.createDirectories(parts.resolve(key)).resolve("a.parquet"));
        }
        Job job = Marquetry.read(parts).sortBy(SortKey.ascending("range"));
        assertThat(job.verifyAgainst(parts).findings()).isEmpty();
        Files.move(write("FROM range(3, 5)"), parts.resolve("k=2/b.parquet"));
        assertThat(job.verifyAgainst(parts).findings())
                .singleElement()
                .asString()
                .contains("b.parquet, row 0");
    }

    @Test
    void aFileInTheWrongPartitionShows() throws SQLException, IOException {
        Path parts = folder.resolve("moved");
        duck.execute("COPY t TO '" + parts + "' (FORMAT parquet, PARTITION_BY (flag))");
        Files.move(parts.resolve("flag=true/data_0.parquet"), parts.resolve("flag=false/data_1.parquet"));
        assertThat(verify(original, parts).findings(ROWS))
                .extracting(Finding::column)
                .containsExactly(Optional.of("flag"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"md5(small::TEXT)::UUID", "('\\xFF' || code)::BLOB"})
    void aFolderNameMaySpellBytes(String key) throws SQLException {
        String query = "SELECT id, " + key + " k FROM t";
        Path parts = folder.resolve("spelled" + outputs++);
        duck.execute("COPY (" + query + ") TO '" + parts + "' (FORMAT parquet, PARTITION_BY (k))");
        assertThat(verify(write(query), parts).findings()).noneMatch(Finding::fails);
        assertThat(verify(parts, write(query)).findings()).noneMatch(Finding::fails);
        assertThat(verify(write("SELECT 9999 - id id, k FROM (" + query + ")"), parts)
                        .findings(ROWS))
                .hasSize(1);
    }

    @Test
    void textIsInOrderOnlyInItsOwnDirection() throws SQLException {
        Path falling = write("FROM t ORDER BY txt DESC");
        assertThat(Marquetry.read(original)
                        .sortBy(SortKey.descending("txt"))
                        .verifyAgainst(falling)
                        .findings())
                .isEmpty();
        assertThat(Marquetry.read(original)
                        .sortBy(SortKey.ascending("txt"))
                        .verifyAgainst(falling)
                        .findings(ORDER))
                .singleElement()
                .asString()
                .contains("row 1: column txt");
    }

    @Test
    void aHilbertKeyIsSaidNotToBeChecked() {
        Verdict verdict =
                Marquetry.read(original).sortBy(SortKey.hilbert("id", "f")).verifyAgainst(original);
        assertThat(verdict.findings()).extracting(Finding::kind).containsExactly(NOTE);
    }

    /** These have INT96, required fields, decimals in bytes, lists of two levels, and repeated fields with no list. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "alltypes_tiny_pages",
                "byte_array_decimal",
                "fixed_length_decimal_legacy",
                "float16_nonzeros_and_nans",
                "nested_lists.snappy",
                "nested_maps.snappy",
                "nonnullable.impala",
                "nullable.impala",
                "old_list_structure",
                "repeated_primitive_no_list"
            })
    void legacyShapesEqualTheirModernRewrite(String name) throws SQLException {
        assumeTrue(Files.isDirectory(CORPUS));
        Path file = CORPUS.resolve(name + ".parquet");
        Verdict verdict = verify(file, write("FROM '" + file + "'"));
        assertThat(verdict.findings()).isNotEmpty().noneMatch(Finding::fails);
    }

    private static Verdict verify(String query) throws SQLException {
        return verify(original, write(query));
    }

    private static Verdict verify(Path before, Path after) {
        return Marquetry.read(before).verifyAgainst(after);
    }

    private static Path write(String query) throws SQLException {
        Path file = folder.resolve(outputs++ + ".parquet");
        duck.execute("COPY (" + query + ") TO '" + file + "' (ROW_GROUP_SIZE 6144)");
        return file;
    }
}
