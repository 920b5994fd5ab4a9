package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.int96;
import static dev.marquetry.rewrite.Rewrite.KB;
import static dev.marquetry.rewrite.Rewrite.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.Cluster;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Numbers that travel as codes for a part of the input. Most row groups hold few wide values, which are coded, and
 * some hold all different ones, which are not. The few values drift, so that a small budget's dictionary fills midway, and the
 * last quarter holds decimals and timestamps that do not fit a word.
 */
class CodedNumbersTest {
    private static final int ROWS = 16_000;
    private static final int GROUP_ROWS = 1000;
    private static final Layout LAYOUT =
            Layout.DEFAULT.rowGroupRows(GROUP_ROWS).with(properties -> properties.withStatisticsEnabled(false));

    /** Both zeros, both infinities, and NaNs of either sign, with and without payloads. */
    private static final long[] DOUBLES = {
        0, 1L << 63, 0x7FF0L << 48, 0xFFF0L << 48, 0x7FF8L << 48, 0xFFF8L << 48, 0x7FF8_0000_0000_0123L, -1
    };

    private static final int[] FLOATS = {0, 1 << 31, 0x7F80_0000, 0xFF80_0000, 0x7FC0_0000, 0xFFC0_0000, 0x7FC0_0123, -1
    };

    private static final String FIELDS = """
            optional %s double; optional %s float; optional int64 unsigned (INTEGER(64,false));
            optional fixed_len_byte_array(16) decimal (DECIMAL(38,2)); optional int96 moment; required int32 id;""";

    private final Random random = new Random(3);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void keysAndPayloadSurviveSpillsAndMerges(int key) throws IOException {
        Table table = writeInput();
        Progress progress = new Progress();
        RewriteReport report = new Rewrite(input(), output())
                .sortBy(table.schema(), new OrderBy(key, key % 2 == 0, key < 2), OrderBy.ascending((key + 1) % 5))
                .bloomFilters(List.of("double", "unsigned", "decimal"))
                .memory(500 * KB)
                .rowGroupRows(1500)
                .meter(progress)
                .runAndCheck(table);
        assertThat(report.bytesSpilled()).isPositive();
        assertThat(progress.mergeLevels()).isGreaterThan(1);
    }

    /** Only coded row groups are read, so the codes reach the writer, and equal values must tie by their codes. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void codesAloneSortAndAreWritten(int key) throws IOException {
        Table table = writeInput(2 * GROUP_ROWS);
        new Rewrite(input(), output())
                .sortBy(table.schema(), new OrderBy(key, key % 2 == 1, false))
                .bloomFilters(List.of("float", "decimal"))
                .runAndCheck(table);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 4})
    void aClusterShufflesTheValues(int key) throws IOException {
        Table table = writeInput();
        Path output = folder.resolve("out");
        Result result = Marquetry.read(input())
                .on(Cluster.of(new UnsteadyCluster(folder, 2, 250 * KB)))
                .sortBy(SortKey.ascending(table.schema().getFieldName(key)))
                .writeTo(output);

        Table expected = table.sorted(List.of(OrderBy.ascending(key)));
        int next = 0;
        for (String file : Folders.files(output)) {
            Table written = ParquetJava.read(output.resolve(file));
            written.assertSameRows(expected.slice(next, next + written.rows()));
            next += written.rows();
        }
        assertThat(next).isEqualTo(ROWS);
        assertThat(result.files()).hasSizeGreaterThan(1);
    }

    @Test
    void aFilterPicksCodes() throws IOException {
        Table table = writeInput();
        Marquetry.read(input())
                .where("id >= 700 AND float > 0 AND decimal < 0")
                .sortBy(SortKey.ascending("double"))
                .writeTo(output());

        List<Integer> kept = IntStream.range(700, ROWS)
                .filter(row -> {
                    byte[] single = table.columns().get(1).get(row).get(0).value();
                    byte[] decimal = table.columns().get(3).get(row).get(0).value();
                    // NaN is above every number.
                    return single != null
                            && !(Float.intBitsToFloat((int) Plain.signed(single)) <= 0)
                            && decimal != null
                            && decimal[0] < 0;
                })
                .boxed()
                .toList();
        ParquetJava.read(output()).assertSameRows(table.select(kept).sorted(List.of(OrderBy.ascending(0))));
    }

    @Test
    void narrowerFilesAreWidenedAmongCodes() {
        Table.Values few = row -> int64(row % 7 * 300_000_000L - 900_000_000);
        Table.Values cents = row -> decimal(BigInteger.valueOf(row % 5 - 2), 16);
        String wide = "required int64 n; required fixed_len_byte_array(16) d (DECIMAL(38,2));";
        Table first = Table.flat(wide, 700, few, cents);
        Folders.write(first, folder.resolve("in/0.parquet"));
        Folders.write(
                Table.flat(
                        "required int32 n; required fixed_len_byte_array(9) d (DECIMAL(20,2));",
                        700,
                        row -> Arrays.copyOf(few.apply(row), 4),
                        row -> Arrays.copyOfRange(cents.apply(row), 7, 16)),
                folder.resolve("in/1.parquet"));
        Folders.write(first, folder.resolve("in/2.parquet"));

        Marquetry.read(folder.resolve("in")).sortBy(SortKey.parse("n,d")).writeTo(output());

        ParquetJava.read(output())
                .assertSameRows(
                        Table.flat(wide, 2100, few, cents).sorted(List.of(OrderBy.ascending(0), OrderBy.ascending(1))));
    }

    /** A sink's own codes count up from 0, so they agree with those of the decimals 0, 1, 2 and with no others. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aSinkKeepsFewDecimalsApartFromTheirCodes(int first) {
        Table table = Table.flat(
                "required fixed_len_byte_array(16) d (DECIMAL(38,2)); required int32 id;",
                3000,
                row -> decimal(BigInteger.valueOf(first + row % 9), 16),
                row -> int32(row));
        push(table, Marquetry.write().sortBy(SortKey.descending("d")));
        List<OrderBy> order = List.of(new OrderBy(0, true, false));
        MetadataCheck.readChecked(output(), order).assertSameRows(table.sorted(order));
    }

    @Test
    void aSinkSizesRowGroupsByTheBytesOfItsDecimals() {
        int rows = 40_000;
        Table table = Table.flat(
                "required fixed_len_byte_array(16) d (DECIMAL(38,2));",
                rows,
                row -> decimal(BigInteger.valueOf(random.nextLong()), 16));
        push(table, Marquetry.write().rowGroupSize(new Size(160_000)));
        // A row group aims at 95% of its limit.
        assertThat(Folders.rowGroupRows(output())).containsExactly(9500L, 9500L, 9500L, 9500L, 2000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 10, 11, 12, 13, 14, 15, 16})
    void decimalsOfEveryWideLengthKeepTheirOrderAroundTheEndsOfAWord(int width) {
        int precision = (int) ((8 * width - 1) * Math.log10(2));
        Table table = Table.flat(
                "optional fixed_len_byte_array(%d) d (DECIMAL(%d,0)); required int32 id;".formatted(width, precision),
                4000,
                row -> row % 13 == 0 ? null : decimal(unscaled(random.nextLong() >> row % 64, row > 3900), width),
                row -> int32(row));
        RewriteReport report = new Rewrite(ParquetJava.write(table, LAYOUT, input()), output())
                .sortBy(table.schema(), new OrderBy(0, width % 2 == 0, false))
                .memory(MB / 2)
                .runAndCheck(table);
        assertThat(report.limits().get("block_rows")).isLessThan(2000);
    }

    private void push(Table table, Job job) {
        try (BatchReader reader =
                        Marquetry.read(ParquetJava.write(table, input())).open().reader();
                Sink sink = job.openSink(reader.schema(), output())) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.write(batch);
            }
            assertThat(sink.commit().rows()).isEqualTo(table.rows());
        }
    }

    private Table writeInput() throws IOException {
        return writeInput(ROWS);
    }

    /** Writes the floating-point columns as integers and renames their type, as parquet-java drops a NaN's payload. */
    private Table writeInput(int rows) throws IOException {
        Table bits = Table.flat(
                FIELDS.formatted("int64", "int32"),
                rows,
                nullable(row -> int64(random.nextInt(3) == 0 ? DOUBLES[random.nextInt(8)] : word(row))),
                nullable(row ->
                        int32(random.nextInt(3) == 0 ? FLOATS[random.nextInt(8)] : (int) word(row) & ~(1 << 23))),
                nullable(row -> int64(word(row))),
                nullable(row -> decimal(unscaled(word(row), isLate(row)), 16)),
                nullable(row -> moment(word(row), isLate(row))),
                row -> int32(row));
        byte[] file = ParquetJava.bytesOf(ParquetJava.write(bits, LAYOUT, input()));
        FileMetaData footer = ParquetJava.footer(input());
        List<Type> types = List.of(Type.DOUBLE, Type.FLOAT);
        for (int column = 0; column < types.size(); column++) {
            footer.schema.get(column + 1).setType(types.get(column));
            for (int group = 0; group < footer.row_groups.size(); group++) {
                var chunk = footer.row_groups.get(group).columns.get(column).meta_data;
                chunk.setType(types.get(column));
                assertThat(chunk.isSetDictionary_page_offset() || !isRepetitive(group))
                        .isTrue();
            }
        }
        ByteArrayOutputStream renamed = new ByteArrayOutputStream();
        int start = ParquetJava.footerStart(file);
        renamed.write(file, 0, start);
        Util.writeFileMetaData(footer, renamed);
        renamed.write(int32(renamed.size() - start));
        renamed.write(file, 0, 4);
        Files.write(input(), renamed.toByteArray());
        return new Table(Table.parse(FIELDS.formatted("double", "float")), bits.columns());
    }

    private Table.Values nullable(Table.Values values) {
        return row -> random.nextInt(10) == 0 ? null : values.apply(row);
    }

    private long word(int row) {
        int group = row / GROUP_ROWS;
        return isRepetitive(group) ? (8L * group + random.nextInt(20)) * 0x9E37_79B9_7F4A_7C15L : random.nextLong();
    }

    private static boolean isRepetitive(int group) {
        return group % 7 < 6;
    }

    private boolean isLate(int row) {
        return row > ROWS * 3 / 4 && random.nextInt(500) == 0;
    }

    /** The number, or one on either side of an end of a word. */
    private BigInteger unscaled(long number, boolean extreme) {
        return extreme
                ? BigInteger.valueOf(random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE)
                        .add(BigInteger.valueOf(random.nextInt(3) - 1))
                : BigInteger.valueOf(number);
    }

    /** A time within 270 years of 1970, or one in the year 1 or 9999, or one that is not within its day. */
    private byte[] moment(long word, boolean extreme) {
        long day = 86_400_000_000_000L;
        if (extreme) {
            return List.of(int96(1_721_426, 0), int96(5_373_484, day - 1), int96(2_440_588, day), int96(2_440_588, -1))
                    .get(random.nextInt(4));
        }
        return int96(2_440_588 + (int) (word % 100_000), Math.floorMod(word, day));
    }

    private static byte[] decimal(BigInteger unscaled, int width) {
        byte[] bytes = new byte[width];
        for (int i = 0; i < width; i++) {
            bytes[width - 1 - i] = unscaled.shiftRight(8 * i).byteValue();
        }
        return bytes;
    }

    private Path input() {
        return folder.resolve("input.parquet");
    }

    private Path output() {
        return folder.resolve("output.parquet");
    }
}
