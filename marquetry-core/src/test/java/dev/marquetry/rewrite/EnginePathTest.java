package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Rewrite.KB;
import static dev.marquetry.rewrite.Rewrite.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.storage.FaultyStorage;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs shaped to take one path through the engine, each with a sign that it did. */
class EnginePathTest {
    private static final Layout SMALL_PAGES = Layout.DEFAULT.with(properties -> properties
            .withPageSize(16 << 10)
            .withDictionaryPageSize(16 << 10)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(10));

    private final Random random = new Random(7);
    private final Progress progress = new Progress();
    private final FaultyStorage recorder = FaultyStorage.recording();

    @TempDir
    Path folder;

    @Test
    void everyTypeSortsBothWaysAcrossRuns() {
        Table table = RandomTable.of(random, RandomSchema.everyType(), 2000);
        for (int column : OrderBy.sortable(table.schema())) {
            Table pair = new Table(
                    Table.parse(table.schema().getType(column) + "; required int32 row;"),
                    List.of(
                            table.columns().get(column),
                            Table.flat("required int32 row;", table.rows(), row -> int32(row))
                                    .columns()
                                    .get(0)));
            List<Path> inputs = IntStream.range(0, 4)
                    .mapToObj(part -> ParquetJava.write(
                            pair.slice(500 * part, 500 * (part + 1)), folder.resolve(part + ".parquet")))
                    .toList();
            for (boolean descending : List.of(false, true)) {
                RewriteReport report = new Rewrite(inputs, folder.resolve("output.parquet"))
                        .sortBy(pair.schema(), new OrderBy(0, descending, column % 2 == 0))
                        .memory(512 * KB)
                        .rowGroupRows(300)
                        .runAndCheck(pair);
                assertThat(report.limits().get("block_rows")).isLessThan(table.rows());
            }
        }
    }

    @Test
    void runsSpillAndMergeInSeveralLevels() {
        Table table = numbered(120_000, row -> int64(random.nextInt(5000)));
        RewriteReport report = sort(table, SMALL_PAGES).memory(500 * KB).runAndCheck(table);
        assertThat(report.bytesSpilled()).isPositive();
        assertThat(progress.mergeLevels()).isGreaterThan(1);
        assertThat(progress.everyPhaseEndedAtItsTotal()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void cutsFallExactlyAmongEqualKeys(int distinct) {
        Table table = numbered(300_000, row -> random.nextInt(50) == 0 ? null : int64(random.nextInt(distinct)));
        Rewrite rewrite =
                sort(table, Layout.DEFAULT.rowGroupRows(40_000)).threads(4).rowGroupRows(70_001);
        assertThat(rewrite.runAndCheck(table).limits().get("block_rows")).isLessThan(table.rows() / 2);
        assertThat(rewrite.rowGroups())
                .extracting(RowGroup::getNum_rows)
                .containsExactly(70_001L, 70_001L, 70_001L, 70_001L, 19_996L);
    }

    @Test
    void oneGiantRowGroupIsReadAsSeveralStripes() {
        Table table = RandomTable.of(
                random, Table.parse("required int64 k; optional binary s (STRING); repeated int32 list;"), 150_000);
        sort(table, SMALL_PAGES).threads(4).memory(8 * MB).runAndCheck(table);
        assertThat(Collections.frequency(recorder.calls(), "open"))
                .as("once for the footer, and once for each stripe")
                .isGreaterThan(2);
    }

    @Test
    void aRowGroupThatCannotBeCopiedIsFilteredOnce() {
        Table table = Table.flat(
                "required int64 tested; required int32 kept;",
                400_000,
                row -> int64(random.nextLong()),
                row -> int32(0));
        Layout layout = SMALL_PAGES.codec(CompressionCodecName.UNCOMPRESSED).rowGroupRows(table.rows());
        Rewrite rewrite =
                rewrite(table, layout).where("tested > 0").columns("kept").threads(1);

        rewrite.rowGroupRows(4L * table.rows()).run();
        int withoutAnAttempt = Collections.frequency(recorder.calls(), "read");
        rewrite.rowGroupRows(table.rows()).run();
        int withAnAttempt = Collections.frequency(recorder.calls(), "read") - withoutAnAttempt;

        assertThat(withAnAttempt).isStrictlyBetween(withoutAnAttempt, withoutAnAttempt * 5 / 4);
    }

    /** This budget's dictionaries hold about 140,000 values, so early blocks move as codes and late ones as bytes. */
    @Test
    void dictionariesThatTogetherOverflowMixCodesAndBytes() {
        Table table = Table.flat(
                "optional binary k (STRING); required binary v (STRING);",
                240_000,
                row -> row % 11 == 0 ? null : text(Integer.toString(row / 3 * 7919 % 100_003, 36)),
                row -> text("v" + row / 3));
        Rewrite rewrite =
                sort(table, Layout.DEFAULT.rowGroupRows(30_000)).threads(1).memory(110 * MB);
        assertThat(ParquetJava.footer(folder.resolve("input.parquet")).row_groups)
                .allMatch(rowGroup -> rowGroup.columns.get(1).meta_data.isSetDictionary_page_offset());
        rewrite.rowGroupRows(100_000).runAndCheck(table);
    }

    @Test
    void integersWidenWhenALateValueLeavesTheirRange() {
        Table table = numbered(200_000, row -> int64(random.nextLong() >> (63 - row % 100_000 * 64 / 100_000)));
        sort(table, Layout.DEFAULT.with(properties -> properties.withDictionaryEncoding(false)))
                .runAndCheck(table);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void blocksThatOutgrowTheirEstimateAreReadAgainInSmallerPieces(int threads) {
        Table table = withPayload(60_000, row -> int32(random.nextInt()), row -> noise(row > 59_000 ? 12_000 : 4));
        sort(table, SMALL_PAGES).threads(threads).memory(12 * MB).runAndCheck(table);
        assertThat(progress.stepsBack()).isPositive();
        assertThat(progress.everyPhaseEndedAtItsTotal()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void rowGroupsThatOutgrowTheBudgetAreHalved(int threads) {
        Table table = withPayload(60_000, row -> int32(row % 60), row -> noise(row % 60 == 0 ? 12_000 : 4));
        Rewrite rewrite = sort(table, SMALL_PAGES).threads(threads).memory(12 * MB);
        long planned = rewrite.runAndCheck(table).limits().get("row_group_rows");
        assertThat(rewrite.rowGroups().get(0).num_rows).isLessThanOrEqualTo(planned / 2);
    }

    @Test
    void longKeysThatSortTogetherDoNotStarveTheSearchForCuts() {
        Table table = withPayload(
                60_000, row -> int32(row), row -> row % 150 == 0 ? text("z".repeat(30_000) + row) : noise(6));
        Rewrite rewrite = rewrite(table, SMALL_PAGES).sortBy(table.schema(), OrderBy.ascending(1));
        rewrite.memory(10 * MB).runAndCheck(table);
    }

    @Test
    void longKeysThatMoveAsCodesDoNotStarveTheSearchForCuts() {
        byte[] longKey = text("m".repeat(30_000));
        Table table =
                withPayload(60_000, row -> int32(row), row -> row >= 59_700 ? longKey : text(row < 40_000 ? "a" : "z"));
        Rewrite rewrite = rewrite(table, Layout.DEFAULT).sortBy(table.schema(), OrderBy.ascending(1));
        rewrite.memory(6 * MB).runAndCheck(table);
    }

    @Test
    void rowGroupsThatOutgrowTheSizeLimitAreSplit() {
        Table table = withPayload(20_000, row -> int32(row % 20), row -> noise(row % 20 == 0 ? 2000 : 4));
        Rewrite rewrite = sort(table, SMALL_PAGES).rowGroupBytes(300 * KB);
        long planned = rewrite.runAndCheck(table).limits().get("row_group_rows");
        assertThat(rewrite.rowGroups().get(0).num_rows).isLessThan(planned / 2);
    }

    @Test
    void aRewriteWithoutKeysWritesBeforeItHasReadEverything() {
        Table table = withPayload(100_000, row -> int32(row), row -> noise(100));
        Rewrite rewrite =
                rewrite(table, SMALL_PAGES.rowGroupRows(1700)).memory(8 * MB).rowGroupRows(2000);
        assertThat(rewrite.runAndCheck(table).bytesSpilled()).isZero();
        assertThat(rewrite.rowGroups()).extracting(RowGroup::getNum_rows).containsOnly(2000L);
        List<String> calls = recorder.calls();
        assertThat(calls.subList(calls.indexOf("append"), calls.size())).contains("open");
    }

    @Test
    void aValueTooLargeForTheBudgetSaysHowMuchItNeeds() {
        Table table = withPayload(20, row -> int32(-row), row -> noise(row == 11 ? 9_000_000 : 10));
        Rewrite rewrite = sort(table, SMALL_PAGES);
        Failure failure = rewrite.memory(8 * MB).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.MEMORY);
        assertThat(failure.getMessage()).matches(".*input.parquet.*column payload.*--memory \\d+MB or more");
        long process = 1_000_000 * Long.parseLong(failure.getMessage().replaceAll(".*--memory (\\d+)MB.*", "$1"));
        rewrite.memory((process - 128_000_000) * 3 / 4).runAndCheck(table);
    }

    @Test
    void aWideTableSortsWhenItsReadersAndWritersCouldNotAllFit() {
        Table table = wide(1600, "int64", 600, row -> int64(random.nextLong()));
        Rewrite rewrite = sort(table, Layout.DEFAULT.codec(CompressionCodecName.UNCOMPRESSED));
        assertThat(rewrite.memory(6 * MB)
                        .rowGroupBytes(4 * MB)
                        .runAndCheck(table)
                        .bytesSpilled())
                .isPositive();
    }

    private Table numbered(int rows, Table.Values keys) {
        return Table.flat("optional int64 k; required int32 row;", rows, keys, row -> int32(row));
    }

    /** Text, noise and long values give Snappy copies, literals that span pieces, and values that span windows. */
    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD"})
    void aPageLargerThanTheBudgetIsStreamed(CompressionCodecName codec) {
        Table table = Table.flat(
                "optional int64 k; optional binary payload;",
                300_000,
                row -> row % 7 == 0 ? null : int64(random.nextInt(1000)),
                row -> row % 11 == 0
                        ? null
                        : row % 100_000 == 1
                                ? noise(300_000)
                                : row / 20_000 % 2 == 0 ? noise(60) : text("the same words, ".repeat(row % 7) + row));
        Layout onePage = Layout.DEFAULT.with(properties -> properties
                .withDictionaryEncoding(false)
                .withPageSize(1 << 30)
                .withPageRowCountLimit(Integer.MAX_VALUE));
        sort(table, new Layout(Integer.MAX_VALUE, codec, onePage.properties()))
                .memory(14 * MB)
                .runAndCheck(table);
    }

    @Test
    void aVersion2PageLargerThanTheBudgetIsStreamed() {
        Table table = Table.flat(
                "required int32 k; optional double v;",
                400_000,
                row -> int32(-row),
                row -> row % 11 == 0 ? null : int64(random.nextLong() >>> 2));
        Layout onePage = Layout.DEFAULT
                .codec(CompressionCodecName.ZSTD)
                .with(properties -> properties
                        .withWriterVersion(WriterVersion.PARQUET_2_0)
                        .withDictionaryEncoding(false)
                        .withPageSize(1 << 30)
                        .withPageRowCountLimit(Integer.MAX_VALUE));
        sort(table, onePage).memory(2800 * KB).runAndCheck(table);
    }

    /** Some rows go back to an earlier entry, and later stripes must pass over the large values before their own. */
    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "ZSTD"})
    void aDictionaryLargerThanTheBudgetIsStreamed(CompressionCodecName codec) {
        List<byte[]> images =
                IntStream.range(0, 300).mapToObj(i -> noise(60_000)).toList();
        Table table = Table.flat(
                "required int32 k; optional binary image;",
                600,
                row -> int32(random.nextInt()),
                row -> row % 11 == 0 ? null : images.get(row % 50 == 49 ? row / 7 : row / 2));
        Layout oneDictionary = Layout.DEFAULT
                .codec(codec)
                .with(properties -> properties.withDictionaryPageSize(1 << 30).withPageSize(1 << 30));
        Rewrite rewrite = sort(table, oneDictionary).threads(4).memory(10 * MB);
        ColumnMetaData chunk = ParquetJava.footer(folder.resolve("input.parquet"))
                .row_groups
                .get(0)
                .columns
                .get(1)
                .meta_data;
        assertThat(chunk.data_page_offset - chunk.dictionary_page_offset).isGreaterThan(10 * MB);
        assertThat(chunk.isSetDictionary_page_offset()).isTrue();
        rewrite.runAndCheck(table);
    }

    @Test
    void aLargeDictionaryOfSmallValuesAsksForMemory() {
        List<byte[]> words =
                IntStream.range(0, 30_000).mapToObj(i -> noise(100)).toList();
        Table table = withPayload(60_000, row -> int32(-row), row -> words.get(row / 2));
        Layout oneDictionary = Layout.DEFAULT.with(properties -> properties.withDictionaryPageSize(1 << 30));
        assertThat(sort(table, oneDictionary).memory(4 * MB).failure())
                .hasMessageMatching(".*column payload.*--memory \\d+MB or more");
    }

    @Test
    void theDictionariesOfThousandsOfColumnsStayWithinTheirAllowance() {
        Table table = wide(2000, "binary", 8, row -> text("v" + row % 2));
        sort(table, Layout.DEFAULT.codec(CompressionCodecName.UNCOMPRESSED))
                .memory(6 * MB)
                .runAndCheck(table);
    }

    private static Table wide(int columns, String type, int rows, Table.Values values) {
        return Table.flat(
                IntStream.range(0, columns)
                        .mapToObj(i -> "required " + type + " c" + i + ";")
                        .collect(Collectors.joining()),
                rows,
                Collections.nCopies(columns, values).toArray(Table.Values[]::new));
    }

    private Table withPayload(int rows, Table.Values keys, Table.Values payloads) {
        return Table.flat("required int32 k; required binary payload;", rows, keys, payloads);
    }

    private byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private Rewrite rewrite(Table table, Layout layout) {
        Path input = ParquetJava.write(table, layout, folder.resolve("input.parquet"));
        return new Rewrite(input, folder.resolve("output.parquet"))
                .meter(progress)
                .storage(recorder.storage());
    }

    private Rewrite sort(Table table, Layout layout) {
        return rewrite(table, layout).sortBy(table.schema(), OrderBy.ascending(0));
    }
}
