package dev.marquetry.internal.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.oracle.DuckDb;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilterTest {
    @TempDir
    Path folder;

    private static Samples.Contents read(Object input, String where) {
        return Samples.read(new DatasetRequest(List.of(input.toString()), List.of(), where, null));
    }

    private static FilterCost cost(Object input, String where) {
        DatasetRequest request = new DatasetRequest(List.of(input.toString()), List.of(), where, null);
        return Samples.with(
                new LocalStorage(),
                64 << 20,
                2,
                resources -> Dataset.open(request, resources).filterCost());
    }

    /** Four row groups of ten pages. {@code x} rises, and {@code even} and {@code s} are scattered. */
    private Path indexed() {
        Path file = folder.resolve("indexed.parquet");
        List<Map<?, ?>> rows = new ArrayList<>();
        for (int row = 0; row < 40_000; row++) {
            int even = row * 7919 % 40_000 * 2;
            rows.add(Map.of("x", row, "even", even, "s", "v" + even));
        }
        Samples.write(
                file,
                "required int32 x; required int32 even; required binary s (STRING);",
                builder -> builder.withRowGroupRowCountLimit(10_000)
                        .withPageRowCountLimit(1000)
                        .withDictionaryEncoding(false)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(64 << 10),
                rows);
        return file;
    }

    /** Spoils every page of one column but the given one of the first row group, so that decoding it fails. */
    private static void spoilPages(Path file, int column, int sparedPage) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file));
                FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            for (int rowGroup = 0; rowGroup < reader.getRowGroups().size(); rowGroup++) {
                ColumnChunkMetaData chunk =
                        reader.getRowGroups().get(rowGroup).getColumns().get(column);
                var pages = reader.readOffsetIndex(chunk);
                for (int page = 0; page < pages.getPageCount(); page++) {
                    if (rowGroup > 0 || page != sparedPage) {
                        channel.write(
                                ByteBuffer.wrap(new byte[] {-1, -1}),
                                pages.getOffset(page) + pages.getCompressedPageSize(page) - 2);
                    }
                }
            }
        }
    }

    private static void removeNanCount(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = Bytes.getInt(bytes, bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        footer.getRow_groups()
                .get(0)
                .getColumns()
                .get(0)
                .getMeta_data()
                .getStatistics()
                .unsetNan_count();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        Bytes.putInt(bytes, bytes.length - 8, out.size() - start);
        out.write(bytes, bytes.length - 8, 8);
        Files.write(file, out.toByteArray());
    }

    @Test
    void statisticsAndPageIndexesSpareRowGroupsAndPages() throws IOException {
        Path file = indexed();
        FilterCost cost = cost(file, "x BETWEEN 3500 AND 3502 AND even >= 0");
        assertThat(cost.total()).extracting("files", "rowGroups", "rows").containsExactly(1L, 4L, 40_000L);
        assertThat(cost.read()).extracting("files", "rowGroups", "rows").containsExactly(1L, 1L, 1000L);
        assertThat(cost.read().bytes())
                .isBetween(cost.total().bytes() / 5, cost.total().bytes() / 3);
        for (int column = 0; column < 3; column++) {
            spoilPages(file, column, 3);
        }
        assertThat(read(file, "x BETWEEN 3500 AND 3502").column("x")).containsExactly("3500", "3501", "3502");
        assertThatThrownBy(() -> read(file, "x = 4000"))
                .hasMessageContaining("row group 0, column x")
                .hasMessageContaining("checksum");
    }

    @Test
    void bloomFiltersSpareRowGroups() {
        Path file = indexed();
        assertThat(cost(file, "even IN (40001, 40003) OR s = 'v40001'").read().files())
                .isZero();
        assertThat(cost(file, "even = 40000").read().rowGroups()).isOne();
        assertThat(cost(file, "s = 'v40000'").read().rowGroups()).isOne();
        assertThat(cost(file, "even BETWEEN 40001 AND 40003").read().rowGroups())
                .isEqualTo(4);
    }

    @Test
    void pagesWithoutAMatchAreNotDecoded() throws IOException {
        Path file = indexed();
        spoilPages(file, 0, 2);
        assertThat(read(file, "even = " + 2500 * 7919 % 40_000 * 2).column("x")).containsExactly("2500");
    }

    @Test
    void floatBoundsCountOnlyWhereNanIsKnownToBeAbsent() throws SQLException, IOException {
        Path file = folder.resolve("duck.parquet");
        Samples.duckDb("COPY (SELECT range::DOUBLE AS f FROM range(9)) TO " + DuckDb.literal(file));
        assertThat(cost(file, "f > 100").read().rows()).isZero();
        removeNanCount(file);
        assertThat(cost(file, "f > 100").read().rows()).isEqualTo(9);

        String nan = Samples.write(
                folder.resolve("nan.parquet"),
                "required double f;",
                Map.of("f", 1.0),
                Map.of("f", Double.NaN),
                Map.of("f", -0.0));
        assertThat(read(nan, "f > 5").column("f")).containsExactly("NaN");
        assertThat(read(nan, "NaN = f OR f = 0 OR f = -inf").column("f")).containsExactly("NaN", "-0.0");
    }

    @Test
    void foldersRuleFilesOutUnread() throws IOException {
        Samples.number(folder.resolve("zip=10/a.parquet"), 1);
        Path damaged = Files.createDirectories(folder.resolve("zip=01")).resolve("a.parquet");
        Files.writeString(damaged, "not Parquet");
        Samples.Contents contents = read(folder, "zip = '10'");
        assertThat(contents.fields()).contains("zip: optional BYTE_ARRAY Text");
        assertThat(contents.dataset().filteredOut())
                .extracting(FileEntry::location)
                .containsExactly(damaged.toString());
        assertThat(contents.dataset().rows()).isOne();
        assertThat(contents.dataset().dropsRows()).isFalse();
        assertThat(read(folder, "zip = '10' AND x = 1").dataset().dropsRows()).isTrue();
    }

    @Test
    void aFilterMayRuleOutEveryFolder() {
        Samples.number(folder.resolve("k=1/a.parquet"), 1);
        Samples.number(folder.resolve("k=2/a.parquet"), 2);
        assertThat(read(folder, "k > 2").column("x")).isEmpty();
        assertThat(cost(folder, "k > 2").total().rows()).isEqualTo(2);
    }

    @Test
    void aFolderSpeaksForAKeyInTheFileOnlyWhereStatisticsAgree() {
        String honest = Samples.number(folder.resolve("x=1/a.parquet"), 1);
        Samples.number(folder.resolve("x=2/a.parquet"), 2);
        Samples.number(folder.resolve("x=3/a.parquet"), 2);
        Samples.Contents contents = read(folder, "x = 2");
        assertThat(contents.column("x")).containsExactly("2", "2");
        assertThat(contents.dataset().filteredOut())
                .extracting(FileEntry::location)
                .containsExactly(honest);
        assertThat(read(folder, "x = 1").dataset().dropsRows()).isFalse();
        assertThat(read(folder, "x = 3").dataset().dropsRows()).isTrue();
    }

    @Test
    void derivedKeysAndTheSourceColumnCanBeTested() {
        KeyValue record = PartitionRecord.write(
                List.of(new PartitionRecord.Key("d_month", "month(d)", true, 0, Leaves.date("d"))));
        for (int month = 1; month <= 2; month++) {
            Samples.write(
                    folder.resolve("d_month=1970-0" + month + "/a.parquet"),
                    "optional int32 d (DATE);",
                    builder -> builder.withExtraMetaData(
                            Map.of(FooterKeys.PARTITION_KEY, Objects.requireNonNull(record.text()))),
                    List.of(Map.of("d", month * 20)));
        }
        Samples.Contents contents = read(folder, "d_month = '1970-02'");
        assertThat(contents.columns()).isEqualTo(Map.of("d", List.of("1970-02-10")));
        assertThat(contents.dataset().dropsRows()).isFalse();
        String where = "file = '" + folder.resolve("d_month=1970-01/a.parquet") + "'";
        assertThat(Samples.read(new DatasetRequest(List.of(folder.toString()), List.of(), where, "file"))
                        .column("d"))
                .containsExactly("1970-01-21");
    }

    @Test
    void int96AndFixedDecimalsCompareByValue() {
        String file = Samples.write(
                folder.resolve("a.parquet"),
                "required int96 t; required fixed_len_byte_array(2) d (DECIMAL(4,2));",
                builder -> builder.withBloomFilterEnabled(true).withDictionaryEncoding(false),
                List.of(
                        Map.of(
                                "t",
                                new NanoTime(2_440_588, 1).toBinary(),
                                "d",
                                Binary.fromConstantByteArray(new byte[] {1, 0})),
                        Map.of(
                                "t",
                                new NanoTime(2_440_587, 2).toBinary(),
                                "d",
                                Binary.fromConstantByteArray(new byte[] {-1, -2}))));
        assertThat(read(file, "t > DATE '1970-01-01'").column("d")).containsExactly("2.56");
        assertThat(read(file, "t = '1969-12-31 01:00:00.000000002+01'").column("d"))
                .containsExactly("-0.02");
        assertThat(read(file, "d = -0.02").column("d")).containsExactly("-0.02");
        assertThat(read(file, "d = 2.56").column("d")).containsExactly("2.56");
        assertThat(cost(file, "d = 1").read().rows()).isZero();
    }

    @Test
    void jobsWriteOnlyTheMatchingRows() throws SQLException {
        Path file = indexed();
        String where = "x >= 10000 AND (x < 20000 OR even > 40000)";
        Path compacted = folder.resolve("compacted.parquet");
        Path sorted = folder.resolve("sorted.parquet");
        Marquetry.read(file).where(where).writeTo(compacted);
        Marquetry.read(file).where(where).sortBy(SortKey.descending("x")).writeTo(sorted);
        try (DuckDb duck = new DuckDb()) {
            String expected = "SELECT s FROM " + DuckDb.scan(file) + " WHERE " + where + " ORDER BY x";
            assertThat(duck.query("SELECT s FROM " + DuckDb.scan(compacted))).isEqualTo(duck.query(expected));
            assertThat(duck.query("SELECT s FROM " + DuckDb.scan(sorted))).isEqualTo(duck.query(expected + " DESC"));
        }
    }

    @Test
    void aListMayHoldAHundredThousandValues() {
        String list =
                IntStream.range(0, 100_000).mapToObj(i -> "" + (i * 3 + 1)).collect(Collectors.joining(",", "(", ")"));
        assertThat(read(indexed(), "x NOT IN " + list).column("x"))
                .hasSize(26_667)
                .startsWith("0", "2", "3", "5");
    }

    @Test
    void faultsGiveTheirPosition() {
        String file = Samples.write(
                folder.resolve("a.parquet"),
                "required int32 size; optional binary s (STRING); optional int64 ts (TIMESTAMP(MICROS,false)); repeated int32 r;",
                Map.of("size", 1));
        Map.of(
                        "size >",
                        "character 7: expected a value",
                        "size = 1 1",
                        "character 10: expected AND, OR or the end, but found 1",
                        "s = 'open",
                        "character 5: this ' is never closed",
                        "s = \"abc\"",
                        "text goes in single quotes",
                        "size = 1 OR sise = 2",
                        "character 13: there is no column sise; the nearest name is size",
                        "s = 1",
                        "character 5: column s cannot be compared with 1",
                        "size < 10MB",
                        "character 8: 10MB is not a number",
                        "ts > '2024-01-01 00:00:00+02'",
                        "column ts has no time zone",
                        "r = 1",
                        "can be tested only with IS NULL",
                        "(".repeat(100_000),
                        "character 101: the filter is nested more than 100 deep")
                .forEach((where, message) -> assertThatThrownBy(() -> read(file, where))
                        .isInstanceOfSatisfying(
                                Failure.class,
                                failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.USAGE))
                        .hasMessageStartingWith("--where, character")
                        .hasMessageContaining(message));
    }
}
