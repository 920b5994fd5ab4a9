package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.text;
import static org.apache.parquet.format.CompressionCodec.SNAPPY;
import static org.apache.parquet.format.CompressionCodec.UNCOMPRESSED;
import static org.apache.parquet.format.Encoding.BIT_PACKED;
import static org.apache.parquet.format.Encoding.DELTA_BYTE_ARRAY;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Entry;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Legal and legacy forms that no public sample shows. */
class QuirkTest {
    private static final String MODERN = "parquet-mr version 1.15.0 (build abc)";

    @TempDir
    Path folder;

    @Test
    void aRowContinuesInTheNextPages() throws IOException {
        HandBuiltFile file = new HandBuiltFile(REPEATED, Type.INT32, UNCOMPRESSED)
                .page(2, RLE, PLAIN, "02000000 0400 02000000 0401 01000000 02000000")
                .page(1, RLE, PLAIN, "02000000 0201 02000000 0201 03000000")
                .page(3, RLE, PLAIN, "02000000 0301 02000000 0305 04000000 05000000")
                .page(1, RLE, PLAIN, "02000000 0201 02000000 0201 06000000")
                .endRowGroup(4);
        List<List<Entry>> rows = List.of(list(1), list(2, 3, 4), List.of(new Entry(0, 0, null)), list(5, 6));
        assertRewrites(file, MODERN, new Table(Table.parse("repeated int32 c;"), List.of(rows)));
    }

    @Test
    void continuedRowsSurviveBlockAndStripeBoundaries() throws IOException {
        HandBuiltFile file = new HandBuiltFile(REPEATED, Type.INT32, UNCOMPRESSED)
                .page(1, RLE, PLAIN, "02000000 0200 02000000 0201" + hex(0));
        int rows = 20_000;
        for (int row = 1; row < rows; row++) {
            file.page(2, RLE, PLAIN, "02000000 0301 02000000 0401" + hex(-row) + hex(row));
        }
        Path input = file.endRowGroup(rows).write(MODERN, input());
        Rewrite rewrite = new Rewrite(input, output()).threads(4).memory(Rewrite.MB);
        assertThat(rewrite.runAndCheck(ParquetJava.read(input)).limits().get("block_rows"))
                .isLessThan(rows / 4);
    }

    @Test
    void bitPackedLevelsStartAtTheHighestBit() throws IOException {
        HandBuiltFile file = new HandBuiltFile(OPTIONAL, Type.INT32, UNCOMPRESSED)
                .page(9, BIT_PACKED, PLAIN, "c080 00000000 01000000 08000000")
                .endRowGroup(9);
        assertRewrites(
                file, MODERN, Table.flat("optional int32 c;", 9, row -> row < 2 || row == 8 ? int32(row) : null));
    }

    /** PARQUET-246: the second page's value takes two bytes of the first page's. */
    @Test
    void oldDeltaPrefixesReachIntoThePreviousPage() throws IOException {
        HandBuiltFile file = new HandBuiltFile(REQUIRED, Type.BYTE_ARRAY, UNCOMPRESSED)
                .page(1, RLE, DELTA_BYTE_ARRAY, "8001040100 8001040106 616263")
                .page(1, RLE, DELTA_BYTE_ARRAY, "8001040104 8001040102 78")
                .endRowGroup(2);
        Table expected = Table.flat("required binary c;", 2, row -> text(row == 0 ? "abc" : "abx"));
        assertRewrites(file, "parquet-mr version 1.7.0 (build abc)", expected);
    }

    @Test
    void aV2PageMayBeStoredUnderACodec() throws IOException {
        HandBuiltFile file = new HandBuiltFile(OPTIONAL, Type.INT32, SNAPPY)
                .page(new DataPageHeaderV2(3, 1, 3, PLAIN, 2, 0).setIs_compressed(false), "0305 00000000 02000000")
                .endRowGroup(3);
        assertRewrites(file, MODERN, Table.flat("optional int32 c;", 3, row -> row == 1 ? null : int32(row)));
    }

    @Test
    void lzoIsRefusedByName() throws IOException {
        Path input = new HandBuiltFile(REQUIRED, Type.INT32, CompressionCodec.LZO)
                .page(1, RLE, PLAIN, hex(1))
                .endRowGroup(1)
                .write(MODERN, input());
        Failure failure = new Rewrite(input, output()).failure();
        assertThat(failure.kind()).isEqualTo(Failure.Kind.UNSUPPORTED);
        assertThat(failure).hasMessageContainingAll("input.parquet", "LZO");
    }

    @Test
    void moreRowGroupsThanAShortCounts() throws IOException, SQLException {
        int rows = 33_000;
        HandBuiltFile file = new HandBuiltFile(REQUIRED, Type.INT32, UNCOMPRESSED);
        for (int row = 0; row < rows; row++) {
            file.page(1, RLE, PLAIN, hex(rows - 1 - row)).endRowGroup(1);
        }
        Rewrite rewrite = new Rewrite(file.write(MODERN, input()), output());
        rewrite.sortBy(Table.parse("required int32 c;"), OrderBy.ascending(0))
                .rowGroupRows(1)
                .run();
        assertThat(rewrite.rowGroups()).hasSize(rows).noneMatch(RowGroup::isSetOrdinal);
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT count_if(c = file_row_number) FROM " + DuckDb.scan(output())))
                    .containsExactly(Integer.toString(rows));
        }
    }

    /** parquet-java agrees with what the bytes were meant to say, and so does the rewrite. */
    private void assertRewrites(HandBuiltFile file, String createdBy, Table expected) throws IOException {
        Path input = file.write(createdBy, input());
        ParquetJava.read(input).assertSameRows(expected);
        new Rewrite(input, output()).runAndCheck(expected);
    }

    private static List<Entry> list(int... values) {
        Entry[] entries = new Entry[values.length];
        for (int i = 0; i < values.length; i++) {
            entries[i] = new Entry(Math.min(i, 1), 1, int32(values[i]));
        }
        return List.of(entries);
    }

    private static String hex(int value) {
        return HexFormat.of().formatHex(int32(value));
    }

    private Path input() {
        return folder.resolve("input.parquet");
    }

    private Path output() {
        return folder.resolve("output.parquet");
    }
}
