package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every file of apache/parquet-testing is rewritten without loss, unless its refusal is listed here. */
class CorpusTest {
    private static final Path CORPUS = Path.of("../../shared/parquet-testing");
    private static final String HUGE = "data/large_string_map.brotli.parquet";
    private static final Map<String, String> DAMAGED = Map.of(
            "data/datapage_v1-corrupt-checksum.parquet", "column [ab]",
            "data/rle-dict-uncompressed-corrupt-checksum.parquet", "column (long|binary)_field");

    /** The files that parquet-java cannot read, each with one of the same rows that DuckDB can. */
    private static final Map<String, String> FOR_DUCKDB = Map.of(
            "data/nation.dict-malformed.parquet", "data/nation.dict-malformed.parquet",
            "data/non_hadoop_lz4_compressed.parquet", "data/lz4_raw_compressed.parquet");

    /** The columns that have no order for a reason that parquet-java's types do not show, with that reason. */
    private static final Map<String, String> UNORDERED =
            Map.of("var", "VARIANT", "column with unknown type", "no order");

    @TempDir
    Path folder;

    @BeforeAll
    static void requireCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    static List<String> validFiles() throws IOException {
        return namesEndingIn(".parquet").stream()
                .filter(name -> !name.equals(HUGE) && !DAMAGED.containsKey(name))
                .toList();
    }

    static List<String> encryptedFiles() throws IOException {
        return namesEndingIn(".encrypted");
    }

    static Stream<String> damagedFiles() {
        return DAMAGED.keySet().stream();
    }

    @ParameterizedTest
    @MethodSource("validFiles")
    void rewritesAndSortsByEachColumn(String name) throws SQLException {
        Table table = ParquetJava.read(FOR_DUCKDB.containsKey(name) ? copyJudgedByDuckDb(name) : CORPUS.resolve(name));
        Rewrite rewrite = rewrite(name);
        rewrite.runAndCheck(table);
        assertThat(keysOf(output())).containsExactlyInAnyOrderElementsOf(keysOf(CORPUS.resolve(name)));
        List<Integer> sortable = OrderBy.sortable(table.schema());
        // Two files have dozens of columns of the same few types, and a sample stands for those.
        for (int i = 0; i < sortable.size(); i += 1 + sortable.size() / 20) {
            int column = sortable.get(i);
            OrderBy key = new OrderBy(column, column % 2 == 1, column % 3 == 1);
            rewrite.sortBy(table.schema(), key);
            String field = table.schema().getPaths().get(column)[0];
            if (UNORDERED.containsKey(field)) {
                assertThat(rewrite.failure()).hasMessageContainingAll(field, UNORDERED.get(field));
            } else {
                rewrite.run();
                ParquetJava.read(output()).assertSameRows(table.sorted(List.of(key)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("encryptedFiles")
    void refusesEncryptedFilesByName(String name) {
        Failure failure = rewrite(name).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.UNSUPPORTED);
        assertThat(failure).hasMessageContaining(name + ": the file is encrypted");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @MethodSource("damagedFiles")
    void namesThePageThatFailsItsChecksum(String name) {
        Failure failure = rewrite(name).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.CORRUPT);
        assertThat(failure.getMessage())
                .containsPattern(
                        name + ", row group 0, " + DAMAGED.get(name) + ": the page at byte \\d+ fails its checksum");
        assertThat(folder).isEmptyDirectory();
    }

    /** Run with {@code -Dmarquetry.huge=true -DargLine=-Xmx12g}. */
    @Test
    @EnabledIfSystemProperty(named = "marquetry.huge", matches = "true")
    void rewritesAChunkOfMoreThanTwoGibibytes() throws SQLException {
        rewrite(HUGE).memory(8L << 30).codec(CompressionCodecName.ZSTD).run();
        String select = "SELECT md5(map_keys(arr)[1]) || map_values(arr)::VARCHAR FROM ";
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query(select + DuckDb.scan(output())))
                    .hasSize(2)
                    .isEqualTo(duckDb.query(select + DuckDb.scan(CORPUS.resolve(HUGE))));
        }
    }

    private Path copyJudgedByDuckDb(String name) throws SQLException {
        rewrite(name).run();
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT t::VARCHAR FROM " + DuckDb.scan(output()) + " t"))
                    .isEqualTo(duckDb.query(
                            "SELECT t::VARCHAR FROM " + DuckDb.scan(CORPUS.resolve(FOR_DUCKDB.get(name))) + " t"));
        }
        return output();
    }

    private Rewrite rewrite(String name) {
        return new Rewrite(CORPUS.resolve(name), output());
    }

    private Path output() {
        return folder.resolve("output.parquet");
    }

    private static List<KeyValue> keysOf(Path file) {
        List<KeyValue> keys = ParquetJava.footer(file).key_value_metadata;
        return keys == null ? List.of() : keys;
    }

    private static List<String> namesEndingIn(String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(CORPUS)) {
            return files.map(file -> CORPUS.relativize(file).toString())
                    .filter(name -> name.endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
