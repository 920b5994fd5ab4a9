package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.float64;
import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.rewrite.Folders.contents;
import static dev.marquetry.rewrite.Folders.files;
import static dev.marquetry.rewrite.Folders.ids;
import static dev.marquetry.rewrite.Folders.idsByPartition;
import static dev.marquetry.rewrite.Folders.rowGroupRows;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Compression;
import dev.marquetry.CorruptDataException;
import dev.marquetry.Encodings;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a compaction copies, rebuilds, merges and leaves alone. */
class CompactionTest {
    private static final int GROUP = 1000;
    private static final Layout GOOD =
            Layout.DEFAULT.rowGroupRows(GROUP).with(properties -> properties.withPageRowCountLimit(300));

    @TempDir
    Path folder;

    private Path lake;
    private Path output;

    @BeforeEach
    void nameOutputs() {
        lake = folder.resolve("lake");
        output = folder.resolve("output.parquet");
    }

    @Test
    void smallFilesBecomeOneInEachPartitionAndASecondRunLeavesIt() {
        for (int file = 0; file < 24; file++) {
            write(ids(10 * file, 10 * file + 10), lake.resolve("k=" + file / 12 + "/" + file + ".parquet"));
        }
        Result result = inPlace().writeTo(lake);
        Map<String, Integer> compacted = contents(lake);

        assertThat(idsByPartition(lake))
                .isEqualTo(Map.of("k=0", Folders.range(0, 120), "k=1", Folders.range(120, 240)));
        assertThat(List.of(result.rowGroups(), result.filesRemoved())).containsExactly(2L, 24L);
        assertThat(inPlace().writeTo(lake).filesLeftAlone()).isEqualTo(2);
        assertThat(contents(lake)).isEqualTo(compacted);
    }

    @Test
    void goodRowGroupsOfEveryTypeAreCopiedByteForByte() {
        Table table = RandomTable.of(new Random(1), RandomSchema.everyType(), GROUP);
        Path ours = folder.resolve("ours.parquet");
        compact(write(table, folder.resolve("input.parquet")))
                .compression(Compression.gzip(1))
                .writeTo(ours);

        assertThat(compact(ours).writeTo(output).rowGroupsCopied()).isOne();
        assertThat(chunks(output)).isEqualTo(chunks(ours));
        MetadataCheck.readChecked(output, List.of()).assertSameRows(table);
    }

    @Test
    void parquetJavasRowGroupsAreCopiedBetweenSmallOnesThatAreRebuilt() {
        int[] ends = {0, 300, 600, 1600, 2600, 2610, 3610, 4610, 4620};
        for (int file = 1; file < ends.length; file++) {
            write(ids(ends[file - 1], ends[file]), GOOD, lake.resolve(file + ".parquet"));
        }
        Result result = compact(lake).writeTo(output);

        MetadataCheck.readChecked(output, List.of(), true).assertSameRows(ids(0, 4620));
        assertThat(rowGroupRows(output)).containsExactly(600L, 1000L, 1000L, 505L, 505L, 1000L, 10L);
        assertThat(result.rowGroupsCopied()).isEqualTo(3);
        assertThat(chunks(output)).containsAll(chunks(lake.resolve("3.parquet")));
    }

    @Test
    void aRowGroupThatGoesWholeToOnePartitionIsCopied() {
        Table table =
                Table.flat("required int32 k; required int32 id;", 120_000, row -> int32(row / 60_000), Plain::int32);
        Result result = compact(write(table, Layout.DEFAULT.rowGroupRows(40_000), folder.resolve("input.parquet")))
                .rowGroupRows(40_000)
                .partitionBy("k")
                .writeTo(lake);

        assertThat(result.rowGroupsCopied()).isEqualTo(2);
        assertThat(idsByPartition(lake))
                .isEqualTo(Map.of("k=0", Folders.range(0, 60_000), "k=1", Folders.range(60_000, 120_000)));
    }

    static List<Layout> layoutsThatWeWouldNotWrite() {
        return List.of(
                GOOD.with(properties -> properties.withPageWriteChecksumEnabled(false)),
                GOOD.with(properties -> properties.withStatisticsEnabled(false)),
                GOOD.with(properties -> properties.withWriterVersion(WriterVersion.PARQUET_2_0)));
    }

    @ParameterizedTest
    @MethodSource("layoutsThatWeWouldNotWrite")
    void otherChunksAreWrittenAgain(Layout layout) {
        assertThat(compact(write(ids(0, GROUP), layout, lake.resolve("0.parquet")))
                        .writeTo(output)
                        .rowGroupsCopied())
                .isZero();
        MetadataCheck.readChecked(output, List.of()).assertSameRows(ids(0, GROUP));
    }

    @Test
    void optionsThatChangeAChunkRuleOutItsCopy() {
        Job job = compact(write(ids(0, GROUP), GOOD, lake.resolve("0.parquet"))).ifExists(IfExists.REPLACE);

        assertThat(job.writeTo(output).rowGroupsCopied()).isOne();
        assertThat(List.of(
                        job.compression(Compression.ZSTD),
                        job.encodings(Encodings.COMPACT),
                        job.bloomFilters("id"),
                        job.where("id <> 7"),
                        job.rowGroupRows(GROUP - 1),
                        job.rowGroupSize(new Size(9000))))
                .allMatch(changed -> changed.writeTo(output).rowGroupsCopied() == 0);
    }

    @Test
    void aDamagedPageIsReportedAndNotCopied() throws IOException {
        Path input = write(ids(0, GROUP), GOOD, lake.resolve("0.parquet"));
        byte[] bytes = Files.readAllBytes(input);
        bytes[500] ^= 1;
        Files.write(input, bytes);

        assertThatThrownBy(() -> compact(input).writeTo(output)).isInstanceOf(CorruptDataException.class);
    }

    @Test
    void inPlaceFilesThatAreRightAreLeftAlone() {
        Path full = write(ids(0, 2 * GROUP), GOOD, lake.resolve("k=a/0.parquet"));
        write(ids(2000, 2010), lake.resolve("k=a/1.parquet"));
        write(ids(2010, 2020), lake.resolve("k=a/2.parquet"));
        Path lone = write(ids(0, 10), lake.resolve("k=b/0.parquet"));
        write(ids(0, 100), GOOD.rowGroupRows(10), lake.resolve("k=c/0.parquet"));
        Job job = inPlace().maxFileRows(2 * GROUP);

        assertThat(job.dryRun(lake).filesLeftAlone()).containsExactly(full.toString(), lone.toString());
        job.writeTo(lake);
        assertThat(files(lake))
                .containsExactly("k=a/0.parquet", "k=a/part-00000.parquet", "k=b/0.parquet", "k=c/part-00000.parquet");
        assertThat(ids(lake.resolve("k=a/part-00000.parquet"))).isEqualTo(Folders.range(2000, 2020));
        assertThat(job.compression(Compression.ZSTD).writeTo(lake).filesLeftAlone())
                .isZero();
    }

    @Test
    void filesThatWereRolledBySizeAreRight() {
        Marquetry.read(write(ids(0, 50_000), folder.resolve("input.parquet")))
                .maxFileSize(new Size(60_000))
                .writeTo(lake);

        assertThat(files(lake)).hasSizeGreaterThan(3);
        assertThat(Marquetry.read(lake)
                        .ifExists(IfExists.REPLACE)
                        .maxFileSize(new Size(60_000))
                        .writeTo(lake)
                        .filesRemoved())
                .isZero();
    }

    @Test
    void filesThatDeclareOneOrderAreMergedInItWithinEachPartition() {
        for (int first = 0; first < 2; first++) {
            int parity = first;
            Table table = Table.flat(
                    "required int32 k; required int32 id;", 20, row -> int32(row / 10), row -> int32(2 * row + parity));
            Marquetry.read(write(table, folder.resolve(first + ".parquet")))
                    .partitionBy("k")
                    .sortBy(SortKey.descending("id"))
                    .ifExists(IfExists.APPEND)
                    .writeTo(lake);
        }
        inPlace().writeTo(lake);

        assertThat(files(lake))
                .hasSize(2)
                .allSatisfy(file -> assertThat(
                                MetadataCheck.readChecked(lake.resolve(file), List.of(new OrderBy(0, true, false)))
                                        .rows())
                        .isEqualTo(20));
    }

    @Test
    void aLoneFileKeepsItsRowOrderAndDeclaresOnlyWhatHoldsThroughout() throws IOException {
        Path sorted = folder.resolve("sorted.parquet");
        Marquetry.read(write(ids(0, 20), lake.resolve("0.parquet")))
                .sortBy(SortKey.ascending("id"))
                .rowGroupRows(10)
                .writeTo(sorted);
        compact(sorted).writeTo(output);
        MetadataCheck.readChecked(output, List.of(OrderBy.ascending(0))).assertSameRows(ids(0, 20));

        compact(reverseRowGroups(sorted)).ifExists(IfExists.REPLACE).writeTo(output);

        MetadataCheck.readChecked(output, List.of());
        assertThat(ids(output)).startsWith(10, 11).endsWith(8, 9);
    }

    @Test
    void aLoneFileKeepsItsRowOrderWhereItsFirstKeyTiesAcrossRowGroups() throws IOException {
        Table table = Table.flat("required int32 day; required int32 id;", 20, row -> int32(1), row -> int32(row));
        Path sorted = folder.resolve("sorted.parquet");
        Marquetry.read(write(table, lake.resolve("0.parquet")))
                .sortBy(SortKey.ascending("day"), SortKey.ascending("id"))
                .rowGroupRows(10)
                .writeTo(sorted);

        compact(reverseRowGroups(sorted)).writeTo(output);

        MetadataCheck.readChecked(output, List.of(OrderBy.ascending(0)));
        assertThat(ids(output)).startsWith(10, 11).endsWith(8, 9);
    }

    private static Path reverseRowGroups(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        FileMetaData footer = ParquetJava.footer(file);
        Collections.reverse(footer.row_groups);
        ByteArrayOutputStream swapped = new ByteArrayOutputStream();
        swapped.write(bytes, 0, ParquetJava.footerStart(bytes));
        Util.writeFileMetaData(footer, swapped);
        swapped.write(int32(swapped.size() - ParquetJava.footerStart(bytes)));
        swapped.write(text("PAR1"));
        return Files.write(file, swapped.toByteArray());
    }

    @Test
    void verificationCoversUnitedSchemasFiltersAddedColumnsAndCurves() {
        write(ids(0, 50), lake.resolve("k=a/0.parquet"));
        write(
                Table.flat("required int64 id; required double x;", 50, row -> int64(50 + row), row -> float64(row)),
                lake.resolve("k=b/0.parquet"));
        Job job = compact(lake).ifExists(IfExists.REPLACE).maxFileRows(30);
        Path copy = folder.resolve("copy");

        assertThat(job.sourceColumn("file").writeTo(copy).rows()).isEqualTo(100);
        assertThat(job.where("id >= 40 AND x IS NULL")
                        .columns("!x")
                        .writeTo(copy)
                        .rows())
                .isEqualTo(10);
        assertThat(job.partitionBy("bucket(12,id)", "k")
                        .sortBy(SortKey.descending("x"))
                        .writeTo(copy)
                        .rows())
                .isEqualTo(100);
        assertThat(job.sortBy(SortKey.hilbert("id", "x")).writeTo(copy).notes())
                .anyMatch(note -> note.contains("hilbert(id,x)"));
    }

    private static Job compact(Path input) {
        return Marquetry.read(input).rowGroupRows(GROUP).verify(true);
    }

    private Job inPlace() {
        return compact(lake).ifExists(IfExists.REPLACE);
    }

    /** A hash of the bytes of each chunk. */
    private static List<Integer> chunks(Path file) {
        byte[] bytes = ParquetJava.bytesOf(file);
        List<Integer> hashes = new ArrayList<>();
        for (RowGroup rowGroup : ParquetJava.footer(file).row_groups) {
            rowGroup.columns.forEach(column -> {
                ColumnMetaData chunk = column.meta_data;
                int start = (int)
                        (chunk.isSetDictionary_page_offset() ? chunk.dictionary_page_offset : chunk.data_page_offset);
                hashes.add(
                        Arrays.hashCode(Arrays.copyOfRange(bytes, start, start + (int) chunk.total_compressed_size)));
            });
        }
        return hashes;
    }
}
