package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long pages of few distinct values, whose indexes are read and written a byte each. */
class SmallDictionaryTest {
    private static final int ROWS = 12_000;

    private final Random random = new Random(11);

    @TempDir
    Path folder;

    /** The oracle also counts each page's NaNs and the chunk's unencoded bytes. */
    @ParameterizedTest
    @ValueSource(ints = {2, 5, 100, 256, 257})
    void valuesAndTheirStatisticsSurvive(int distinct) {
        Table table = Table.flat(
                "required int32 k; optional binary s (STRING); required int64 n; required double d;",
                ROWS,
                row -> int32(random.nextInt()),
                row -> row % 7 == 0 ? null : text("x".repeat(random.nextInt(distinct))),
                row -> int64(-100 + random.nextInt(distinct)),
                row -> {
                    int number = random.nextInt(distinct);
                    return int64(Double.doubleToLongBits(number == 0 ? Double.NaN : number * 0.1));
                });

        Rewrite rewrite = sort(table);

        assertThat(rewrite.rowGroups().get(0).columns.subList(1, 4))
                .allMatch(chunk -> chunk.meta_data.encodings.contains(Encoding.RLE_DICTIONARY));
    }

    @Test
    void runsAfterVariedValuesAreStillWrittenAsRuns() {
        Table table = Table.flat(
                "required int32 k; required int32 n;",
                ROWS,
                row -> int32(row),
                row -> int32(row < 3000 ? random.nextInt(200) : row / 45 % 200));

        assertThat(sort(table).rowGroups().get(0).columns.get(1).meta_data.total_uncompressed_size)
                .isLessThan(ROWS / 2);
    }

    @Test
    void anIndexPastTheDictionaryIsRefusedDeepInAPage() throws IOException {
        byte[] indexes = new byte[1024];
        Arrays.fill(indexes, (byte) 0b01_10_01_00);
        indexes[1000] = 0b11;
        Path input = new HandBuiltFile(FieldRepetitionType.REQUIRED, Type.INT32, CompressionCodec.UNCOMPRESSED)
                .dictionary(3, "07000000 08000000 09000000")
                .page(
                        4096,
                        Encoding.RLE,
                        Encoding.RLE_DICTIONARY,
                        "02 8108" + HexFormat.of().formatHex(indexes))
                .endRowGroup(4096)
                .write("hand", folder.resolve("input.parquet"));

        assertThat(new Rewrite(input, folder.resolve("output.parquet")).failure())
                .hasMessageContainingAll("column c", "entry 3 of a dictionary that has 3");
    }

    private Rewrite sort(Table table) {
        Path input = ParquetJava.write(table, Layout.DEFAULT, folder.resolve("input.parquet"));
        Rewrite rewrite =
                new Rewrite(input, folder.resolve("output.parquet")).sortBy(table.schema(), OrderBy.ascending(0));
        rewrite.runAndCheck(table);
        return rewrite;
    }
}
