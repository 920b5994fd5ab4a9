package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.float64;
import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.int96;
import static dev.marquetry.oracle.Plain.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Compression;
import dev.marquetry.Encodings;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.MarquetryException;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What users report other tools to get wrong in order, statistics and fidelity, through the public API. */
class FieldReportTest {
    @TempDir
    Path folder;

    private final List<Path> inputs = new ArrayList<>();

    @Test
    void sortedOutputDeclaresItsKeysByLeafNumber() {
        add(Table.flat(
                "required group s { required int32 a; required int32 b; } required int32 c;",
                5,
                row -> int32(row),
                row -> int32(row % 2),
                row -> int32(-row)));
        read().sortBy(SortKey.descending("s.b").nullsFirst(), SortKey.ascending("c"))
                .writeTo(output());
        assertThat(ParquetJava.footer(output()).row_groups.get(0).sorting_columns)
                .containsExactly(new SortingColumn(1, true, true), new SortingColumn(2, false, false));
    }

    @Test
    void overlappingSortedFilesMergeInOrder() {
        add(Table.flat("required int32 k;", 500, row -> int32(2 * row)));
        add(Table.flat("required int32 k;", 500, row -> int32(2 * row + 1)));
        write(read().sortBy(SortKey.ascending("k")), OrderBy.ascending(0))
                .assertSameRows(Table.flat("required int32 k;", 1000, row -> int32(row)));
    }

    @Test
    void nanIsAboveInfinityAndNullsAreLastInBothDirections() {
        add(doubles(Double.NaN, null, 0.0, Double.POSITIVE_INFINITY, -0.0, -1.0));
        write(read().sortBy(SortKey.ascending("c")), OrderBy.ascending(0))
                .assertSameRows(doubles(-1.0, 0.0, -0.0, Double.POSITIVE_INFINITY, Double.NaN, null));
        write(read().sortBy(SortKey.descending("c")), new OrderBy(0, true, false))
                .assertSameRows(doubles(Double.NaN, Double.POSITIVE_INFINITY, 0.0, -0.0, -1.0, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"c > 5", "c = 'NaN'"})
    void filtersFindTheNanRow(String filter) throws SQLException {
        add(doubles(1.0, 2.0, Double.NaN, 3.0));
        write(read());
        assertThat(chunk(0).statistics.nan_count).isOne();
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT isnan(c) FROM " + DuckDb.scan(output()) + " WHERE " + filter))
                    .containsExactly("true");
        }
    }

    /** DuckDB writes the input, prunes the output by bounds and Bloom filters, and orders the rows for itself. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "hash(i)",
                "(hash(i) >> 32)::UINTEGER",
                "((i - 20) * 123456789012345678901.25)::DECIMAL(30, 2)",
                "(i - 20) / 4 * (1 - i % 2 * 2)",
                "repeat('é', 3000) || chr(1114111 - i::INTEGER)",
                "repeat(chr(1114111), 1500 + i::INTEGER)",
                "md5(i::VARCHAR)::UUID"
            })
    void noStatisticHidesARow(String value) throws SQLException {
        inputs.add(folder.resolve("input.parquet"));
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute(
                    "COPY (SELECT " + value + " AS c, i FROM range(40) t(i)) TO " + DuckDb.literal(inputs.get(0)));
            write(
                    read().sortBy(SortKey.descending("c")).rowGroupRows(7).bloomFilters("c"),
                    new OrderBy(0, true, false));
            String select = "SELECT i FROM " + DuckDb.scan(output());
            assertThat(duckDb.query(select))
                    .isEqualTo(duckDb.query("SELECT i FROM " + DuckDb.scan(inputs) + " ORDER BY c DESC, i"));
            for (int i = 0; i < 40; i++) {
                String constant = value.replaceAll("\\bi\\b", "(" + i + "::BIGINT)");
                assertThat(duckDb.query(select + " WHERE c = " + constant)).contains(Integer.toString(i));
            }
        }
    }

    @Test
    void aColumnOfNullsHasAValidIndexAndOneOfNansHasNone() {
        Table table = Table.flat("optional int32 a; required double b;", 10, row -> null, row -> float64(Double.NaN));
        add(table);
        write(read()).assertSameRows(table);
        assertThat(ParquetJava.footer(output()).row_groups.get(0).columns)
                .extracting(ColumnChunk::isSetColumn_index_offset)
                .containsExactly(true, false);
    }

    @Test
    void encodingStatisticsShowThatAChunkIsAllDictionary() {
        add(Table.flat("required binary c (STRING);", 1000, row -> text("value " + row % 3)));
        write(read());
        assertThat(chunk(0).encoding_stats)
                .containsExactly(
                        new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1),
                        new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, 1));
    }

    @Test
    void fieldIdsStayOnLeavesAndGroups() {
        add(Table.flat(
                "required int32 a = 7; optional group s = 8 { required int32 b = 9; }",
                3,
                row -> int32(row),
                row -> null));
        write(read());
        assertThat(ParquetJava.footer(output()).schema.subList(1, 4))
                .extracting(SchemaElement::getField_id)
                .containsExactly(7, 8, 9);
    }

    @Test
    void timestampsKeepTheirNanosecondsAndTheirPhysicalType() {
        Table table = Table.flat(
                "required int96 a; required int64 b (TIMESTAMP(NANOS,true));",
                3,
                row -> int96(5_373_484 - row, 1 + row),
                row -> int64(1_700_000_000_000_000_001L + row));
        add(table);
        write(read().sortBy(SortKey.ascending("a")), OrderBy.ascending(0))
                .assertSameRows(table.select(List.of(2, 1, 0)));
    }

    @Test
    void footerKeysAreCarried() {
        add(doubles(1.0), withKeys(Map.of("owner", "é", "org.apache.spark.legacyDateTime", "")));
        write(read());
        assertThat(ParquetJava.footer(output()).key_value_metadata)
                .containsExactlyInAnyOrder(
                        new KeyValue("owner").setValue("é"),
                        new KeyValue("org.apache.spark.legacyDateTime").setValue(""));
    }

    @Test
    void filesOfDifferentSparkCalendarsAreNotMerged() {
        Table year1000 = Table.flat("required int32 c (DATE);", 1, row -> int32(-354_285));
        add(year1000, withKeys(Map.of("org.apache.spark.version", "2.4.8")));
        add(year1000, withKeys(Map.of("org.apache.spark.version", "3.5.0")));
        assertThatThrownBy(() -> write(read()))
                .isInstanceOf(MarquetryException.class)
                .hasMessageContaining("calendar");
        assertThat(output()).doesNotExist();
    }

    @Test
    void tinyRowGroupsBecomeOne() {
        Table table = Table.flat("required int32 c;", 1000, row -> int32(row));
        for (int from = 0; from < table.rows(); from += 10) {
            add(table.slice(from, from + 10));
        }
        write(read()).assertSameRows(table);
        assertThat(ParquetJava.footer(output()).row_groups).hasSize(1);
    }

    @Test
    void inputsWithoutRowsGiveAValidFileWithTheirSchema() throws SQLException {
        add(doubles());
        add(doubles());
        write(read().sortBy(SortKey.ascending("c"))).assertSameRows(doubles());
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT count(c) FROM " + DuckDb.scan(output())))
                    .containsExactly("0");
        }
    }

    @ParameterizedTest
    @CsvSource({"none, UNCOMPRESSED", "snappy, SNAPPY", "zstd:7, ZSTD", "gzip, GZIP", "lz4, LZ4_RAW"})
    void theCodecIsTheOneAskedForOrElseTheInputs(String typed, CompressionCodecName codec) {
        add(doubles(1.0, 2.0), Layout.DEFAULT.codec(codec));
        write(read()).assertSameRows(doubles(1.0, 2.0));
        assertThat(chunk(0).codec).isEqualTo(codec.getParquetCompressionCodec());
        inputs.clear();
        add(
                doubles(3.0),
                Layout.DEFAULT.codec(
                        codec == CompressionCodecName.GZIP ? CompressionCodecName.ZSTD : CompressionCodecName.GZIP));
        write(read().compression(Compression.parse(typed)));
        assertThat(chunk(0).codec).isEqualTo(codec.getParquetCompressionCodec());
    }

    @Test
    void deltaEncodingsAppearOnlyOnRequestOrWhereTheInputHadThem() {
        Table table = Table.flat("required int64 c;", 5000, row -> int64(1_000_003L * row));
        add(table);
        write(read());
        assertThat(chunk(0).encodings).contains(Encoding.PLAIN).doesNotContain(Encoding.DELTA_BINARY_PACKED);
        write(read().encodings(Encodings.COMPACT)).assertSameRows(table);
        assertThat(chunk(0).encodings).contains(Encoding.DELTA_BINARY_PACKED);
        inputs.clear();
        add(table, Layout.DEFAULT.with(properties -> properties.withWriterVersion(WriterVersion.PARQUET_2_0)));
        write(read());
        assertThat(chunk(0).encodings).contains(Encoding.DELTA_BINARY_PACKED);
    }

    @Test
    void bloomFiltersStayOnTheColumnsThatHadThemUnlessOthersAreNamed() {
        add(
                Table.flat("required int32 a; required int32 b;", 100, row -> int32(row), row -> int32(row)),
                Layout.DEFAULT.with(properties -> properties.withBloomFilterNDV("b", 100)));
        write(read());
        assertThat(List.of(chunk(0), chunk(1)))
                .extracting(ColumnMetaData::isSetBloom_filter_offset)
                .containsExactly(false, true);
        write(read().bloomFilters("a"));
        assertThat(List.of(chunk(0), chunk(1)))
                .extracting(ColumnMetaData::isSetBloom_filter_offset)
                .containsExactly(true, false);
    }

    private static Table doubles(Double... values) {
        return Table.flat(
                "optional double c;", values.length, row -> values[row] == null ? null : float64(values[row]));
    }

    private static Layout withKeys(Map<String, String> keys) {
        return Layout.DEFAULT.with(properties -> properties.withExtraMetaData(keys));
    }

    private void add(Table table) {
        add(table, Layout.DEFAULT);
    }

    private void add(Table table, Layout layout) {
        inputs.add(ParquetJava.write(table, layout, folder.resolve("input-" + inputs.size() + ".parquet")));
    }

    private Job read() {
        return Marquetry.read(inputs.toArray(Path[]::new));
    }

    private Table write(Job job, OrderBy... order) {
        job.ifExists(IfExists.REPLACE).writeTo(output());
        return MetadataCheck.readChecked(output(), List.of(order));
    }

    private ColumnMetaData chunk(int column) {
        return ParquetJava.footer(output()).row_groups.get(0).columns.get(column).meta_data;
    }

    private Path output() {
        return folder.resolve("output.parquet");
    }
}
