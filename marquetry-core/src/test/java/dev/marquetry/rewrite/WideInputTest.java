package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Marquetry;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.ParquetJava;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs whose footers outweigh their data, through the public API. */
class WideInputTest {
    @TempDir
    Path folder;

    @Test
    void manyWideFilesAreCompactedInLessMemoryThanTheirFooters() throws IOException, SQLException {
        Path input = Files.createDirectory(folder.resolve("input"));
        Path first = wideRow(input.resolve("0.parquet"), 2000);
        for (int i = 1; i < 260; i++) {
            Files.createLink(input.resolve(i + ".parquet"), first);
        }
        Path output = folder.resolve("output.parquet");
        Marquetry.read(input).memory(Size.megabytes(32)).writeTo(output);
        assertThat(260 * Files.size(first)).isGreaterThan(32_000_000);
        assertThat(Folders.rowGroupRows(output)).containsExactly(260L);
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT c1999 FROM " + DuckDb.scan(output)))
                    .hasSize(260)
                    .containsOnly("1999");
        }
    }

    @Test
    void aFooterMayPassThriftsUsualLimitOf100Megabytes() throws IOException, SQLException {
        Path small = wideRow(folder.resolve("small.parquet"), 100);
        byte[] bytes = Files.readAllBytes(small);
        FileMetaData footer = ParquetJava.footer(small);
        RowGroup rowGroup = footer.row_groups.get(0);
        rowGroup.columns.get(0).meta_data.statistics.setMax(new byte[110_000]);
        footer.setRow_groups(Collections.nCopies(1000, rowGroup)).setNum_rows(1000);
        Path input = folder.resolve("input.parquet");
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(input)))) {
            int start = ParquetJava.footerStart(bytes);
            out.write(bytes, 0, start);
            Util.writeFileMetaData(footer, out);
            out.writeInt(Integer.reverseBytes(out.size() - start));
            out.write("PAR1".getBytes(StandardCharsets.US_ASCII));
        }
        Path output = folder.resolve("output.parquet");
        Marquetry.read(input)
                .columns("c7", "c99")
                .sortBy(SortKey.ascending("c7"))
                .memory(Size.megabytes(256))
                .writeTo(output);
        assertThat(Files.size(input)).isGreaterThan(100 << 20);
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT c99 FROM " + DuckDb.scan(output)))
                    .hasSize(1000)
                    .containsOnly("99");
        }
    }

    private static Path wideRow(Path file, int columns) throws SQLException {
        String values = IntStream.range(0, columns).mapToObj(i -> i + " c" + i).collect(Collectors.joining(","));
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("COPY (SELECT " + values + ") TO " + DuckDb.literal(file));
        }
        return file;
    }
}
