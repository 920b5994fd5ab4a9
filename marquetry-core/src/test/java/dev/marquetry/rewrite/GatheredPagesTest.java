package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Rewrite.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.oracle.Entry;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Row groups that join two runs, so that the writer gathers their rows a page at a time. */
class GatheredPagesTest {
    private final Random random = new Random(5);

    @TempDir
    Path folder;

    /** The sort brings the long values together, after pages of nulls. They differ only past the longest bound. */
    @ParameterizedTest
    @ValueSource(strings = {"binary v (STRING)", "binary v", "binary v (JSON)"})
    void longValuesThatSortTogetherGetPagesAndBoundsOfTheirOwn(String column) throws IOException {
        Table table = Table.flat(
                "required int32 k; optional " + column + ";",
                6000,
                row -> int32(row % 10 * 1000 + random.nextInt(1000)),
                row -> switch (row % 10) {
                    case 0, 1, 2 -> null;
                    case 9 -> text("é".repeat(2046 + row / 10 % 5) + "z".repeat(2000) + random.nextInt());
                    default -> text("common start " + random.nextInt());
                });

        List<PageHeader> pages = sortAndListPages(table, 64 * MB);

        assertThat(pages).hasSizeGreaterThan(5).allMatch(page -> page.uncompressed_page_size < 1.01 * MB);
    }

    @ParameterizedTest
    @ValueSource(longs = {50, Long.MAX_VALUE})
    void listsKeepTheirLevelsAcrossPages(long bound) throws IOException {
        Table keys = Table.flat("required int32 k;", 45_000, row -> int32(random.nextInt()));
        Table table = new Table(
                Table.parse("required int32 k; optional group g { repeated int64 v; }"),
                List.of(
                        keys.columns().get(0),
                        Stream.generate(() -> list(bound)).limit(keys.rows()).toList()));

        assertThat(sortAndListPages(table, 24 * MB))
                .filteredOn(PageHeader::isSetData_page_header)
                .hasSize(2);
    }

    /** A null, an empty list or a few numbers. */
    private List<Entry> list(long bound) {
        int definition = random.nextInt(4);
        return definition < 2
                ? List.of(new Entry(0, definition, null))
                : IntStream.range(0, 1 + random.nextInt(4))
                        .mapToObj(i -> new Entry(Math.min(i, 1), 2, int64(random.nextLong(bound) << 24)))
                        .toList();
    }

    private List<PageHeader> sortAndListPages(Table table, long memory) throws IOException {
        Path input = ParquetJava.write(table, Layout.DEFAULT.rowGroupRows(1000), folder.resolve("input.parquet"));
        Path output = folder.resolve("output.parquet");
        Rewrite rewrite = new Rewrite(input, output)
                .sortBy(table.schema(), OrderBy.ascending(0))
                .memory(memory);
        assertThat(rewrite.runAndCheck(table).limits().get("block_rows")).isLessThan(table.rows() * 4L / 5);
        assertThat(rewrite.rowGroups()).hasSize(1);

        ColumnMetaData chunk = rewrite.rowGroups().get(0).columns.get(1).meta_data;
        long start = chunk.isSetDictionary_page_offset() ? chunk.dictionary_page_offset : chunk.data_page_offset;
        var in = new ByteArrayInputStream(ParquetJava.bytesOf(output), (int) start, (int) chunk.total_compressed_size);
        List<PageHeader> pages = new ArrayList<>();
        while (in.available() > 0) {
            PageHeader page = Util.readPageHeader(in);
            in.skipNBytes(page.compressed_page_size);
            pages.add(page);
        }
        return pages;
    }
}
