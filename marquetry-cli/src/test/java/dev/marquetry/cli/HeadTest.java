package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadTest {
    private static final Path CORPUS = Run.CHECKOUT.resolve("../shared/parquet-testing/data");

    /** Files that DuckDB refuses or reads in a way of its own, and those that are damaged or huge by design. */
    private static final String NOT_COMPARED =
            ".*(corrupt|large_string_map|hadoop_lz4|map_no_value|split_extended|int96_from_spark).*";

    @TempDir
    static Path folder;

    @Test
    void aTableAlignsCutsAndEscapes() throws SQLException {
        Path file = write("""
                FROM (VALUES (1.50, 'a' || chr(27) || '[2J' || chr(10), [{x: 1}]), (-20.00, 'NULL', NULL),
                  (NULL, repeat('é', 50), []), (0, '', [NULL])) v(price, "the\tname", list)
                """);
        assertThat(Run.of("head", file).out()).isEqualTo("""
                        #   price  the\\tname                                 list
                        -  ------  ----------------------------------------  ---------
                        0    1.50  a\\u001b[2J\\n                              [{"x":1}]
                        1  -20.00  "NULL"                                    NULL
                        2    NULL  ééééééééééééééééééééééééééééééééééééééé…  []
                        3    0.00  ""                                        [null]
                        """);
    }

    @Test
    void aWideTableGoesOnBelow() {
        List<String> lines = Run.of("head", Run.SAMPLE, "-n", 2).out().lines().toList();
        assertThat(lines).allMatch(line -> line.length() <= 120).anyMatch(line -> line.endsWith("l_comment"));
        assertThat(lines).filteredOn(line -> line.startsWith("#")).hasSizeGreaterThan(1);
    }

    @Test
    void noRowsStillShowTheNames() {
        assertThat(Run.of("head", Run.SAMPLE, "-n", 0, "--columns", "l_tax").out())
                .isEqualTo("#  l_tax\n-  -----\n");
        assertThat(Run.of("head", Run.SAMPLE, "-n", -1).status()).isEqualTo(2);
    }

    @Test
    void rowsRunOnThroughBlocksAndFiles() throws SQLException {
        Run run = Run.of("head", write("FROM range(2500)"), write("FROM range(2500, 9000)"), "-n", 4000, "--json");
        assertThat(run.out().lines().toList())
                .isEqualTo(Stream.iterate(0, i -> i < 4000, i -> i + 1)
                        .map(i -> "{\"range\":" + i + "}")
                        .toList());
    }

    @Test
    void jsonKeepsEveryDigitAndSpellsLogicalTypes() throws SQLException {
        Path file = write("""
                SELECT 18446744073709551615::UBIGINT u, 0.000000010::DECIMAL(30, 9) d, 'nan'::DOUBLE n, 0.1::FLOAT f,
                  TIMESTAMP_NS '2024-01-02 03:04:05.000000006' ts, '\\xFFa'::BLOB b, MAP {[1]: 2} m
                """);
        assertThat(Run.of("head", file, "--json").out()).isEqualTo("""
                        {"u":18446744073709551615,"d":0.000000010,"n":"NaN","f":0.1,\
                        "ts":"2024-01-02 03:04:05.000000006","b":"\\\\xFFa","m":[{"key":[1],"value":2}]}
                        """);
    }

    @Test
    void aVariantIsShownAsWhatItHolds() throws SQLException {
        assertSameAsDuckDb(write("""
                SELECT unnest([{a: 1, b: ['x', NULL]}::VARIANT, {a: 2, b: ['y']}::VARIANT, {a: 'z', c: {d: true}}::VARIANT,
                  1.25::VARIANT, 2.5::DOUBLE::VARIANT, (-70000)::VARIANT, DATE '2024-01-02'::VARIANT,
                  TIMESTAMP '2024-01-02 03:04:05'::VARIANT, repeat('long', 20)::VARIANT, [1, 2]::VARIANT]) v
                """));
    }

    @Test
    void everyTestFileReadsAsInDuckDb() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS));
        try (Stream<Path> files = Files.list(CORPUS)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet"))
                            .filter(file -> !file.getFileName().toString().matches(NOT_COMPARED)))
                    .hasSizeGreaterThan(50)
                    .allSatisfy(HeadTest::assertSameAsDuckDb);
        }
    }

    @Test
    void aTimestampThatOverflowedInSparkIsWhatSparkMeant() {
        assumeTrue(Files.isDirectory(CORPUS));
        assertThat(Run.of("head", CORPUS.resolve("int96_from_spark.parquet")).out())
                .contains("9999-12-31 03:00:00", "+290000-12-30 23:00:00");
    }

    private static void assertSameAsDuckDb(Path file) throws SQLException {
        Run run = Run.of("head", file, "-n", 30, "--json");
        assertThat(run.err()).isEmpty();
        List<String> theirs = DuckDb.run("SELECT to_json(r)::TEXT FROM '" + file + "' r LIMIT 30");
        List<String> ours = run.out().lines().toList();
        assertThat(ours).hasSameSizeAs(theirs);
        for (int row = 0; row < ours.size(); row++) {
            assertSame(JsonParser.parseString(ours.get(row)), JsonParser.parseString(theirs.get(row)));
        }
    }

    private static void assertSame(JsonElement ours, JsonElement theirs) {
        if (ours.isJsonObject()) {
            assertThat(ours.getAsJsonObject().keySet())
                    .isEqualTo(theirs.getAsJsonObject().keySet());
            ours.getAsJsonObject()
                    .asMap()
                    .forEach((name, value) ->
                            assertSame(value, theirs.getAsJsonObject().get(name)));
        } else if (ours.isJsonArray()) {
            assertThat(ours.getAsJsonArray()).hasSameSizeAs(theirs.getAsJsonArray());
            for (int i = 0; i < ours.getAsJsonArray().size(); i++) {
                assertSame(ours.getAsJsonArray().get(i), theirs.getAsJsonArray().get(i));
            }
        } else if (ours.isJsonNull() || theirs.isJsonNull()) {
            assertThat(ours).isEqualTo(theirs);
        } else if (ours.getAsJsonPrimitive().isNumber() && ours.getAsString().contains(".")) {
            // DuckDB writes a float with the digits of a double.
            double expected = theirs.getAsDouble();
            assertThat(ours.getAsDouble()).isCloseTo(expected, within(Math.abs(expected) * 1e-7));
        } else {
            // It also gives instants an offset and long years no sign, and escapes the quotes in bytes.
            assertThat(ours.getAsString().replaceAll("^\\+(?=\\d{5,}-)", ""))
                    .isEqualTo(theirs.getAsString()
                            .replaceAll("\\+00$", "")
                            .replace("\\x27", "'")
                            .replace("\\x22", "\""));
        }
    }

    private static Path write(String query) throws SQLException {
        Path file = folder.resolve(Integer.toHexString(query.hashCode()) + ".parquet");
        DuckDb.run("COPY (" + query + ") TO '" + file + "'");
        return file;
    }
}
