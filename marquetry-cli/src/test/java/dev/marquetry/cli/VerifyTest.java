package dev.marquetry.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
    @TempDir
    Path folder;

    @Test
    void aTrueRewritePasses() {
        Path sorted = folder.resolve("sorted.parquet");
        Run.of("sort", Run.SAMPLE, "--by", "l_shipdate:desc", "-o", sorted);
        Run run = Run.of("verify", Run.SAMPLE, sorted, "--sorted-by", "l_shipdate:desc", "--strict");
        assertThat(run.status()).isZero();
        assertThat(run.out()).matches("Passed: the same [0-9,]+ rows in 16 columns, in order, .*\n");
        assertThat(Run.of("verify", Run.SAMPLE, sorted, "--quiet").out()).isEmpty();
    }

    @Test
    void theOrderIsClaimedOnlyIfAllOfItWasChecked() throws SQLException, IOException {
        Path file = folder.resolve("nan.parquet");
        DuckDb.run("COPY (SELECT x, (x + 0.1)::DOUBLE AS y FROM range(3) t(x)) TO '" + file
                + "' (COMPRESSION uncompressed, WRITE_BLOOM_FILTER false)");
        // DuckDB writes no bounds around a NaN, so one is put in. Its count is the last field of y's statistics.
        String bytes = Files.readString(file, ISO_8859_1)
                .replace(plain(1.1), plain(Double.NaN))
                .replace("\u0011\u0016\0\0", "\u0011\u0016\2\0");
        Files.writeString(file, bytes, ISO_8859_1);
        assertThat(Run.of("verify", file, file, "--sorted-by", "x").out())
                .contains("note: ", "has a NaN under bounds", ", in order, ");
        assertThat(Run.of("verify", file, file, "--sorted-by", "hilbert(x,y)").out())
                .contains("is not checked", "Passed: ")
                .doesNotContain("in order");
    }

    private static String plain(double value) {
        return new String(
                ByteBuffer.allocate(Double.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putDouble(value)
                        .array(),
                ISO_8859_1);
    }

    @Test
    void aDifferenceFailsAndIsListed() {
        Run run = Run.of("verify", Run.SAMPLE, Run.SAMPLE, "--columns", "!l_tax", "--json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .startsWith("{\"passed\":false,\"rows_before\":")
                .endsWith("\"columns\":15,\"findings\":[{\"kind\":\"schema\",\"column\":\"l_tax\","
                        + "\"message\":\"column l_tax is new after\"}]}\n");
        assertThat(Run.of("verify", Run.SAMPLE, Run.SAMPLE, "--columns", "l_tax")
                        .out())
                .contains("schema: and 10 more, which --json lists\nFailed");
    }

    @Test
    void anotherRepresentationFailsOnlyIfStrict() throws SQLException {
        Path wider = folder.resolve("wider.parquet");
        DuckDb.run("COPY (SELECT * REPLACE (l_tax::DECIMAL(30, 4) AS l_tax) FROM '" + Run.SAMPLE + "') TO '" + wider
                + "'");
        assertThat(Run.of("verify", Run.SAMPLE, wider).status()).isZero();
        assertThat(Run.of("verify", Run.SAMPLE, wider, "--strict").status()).isEqualTo(1);
    }

    @Test
    void anUnknownKeyIsWrongUsage() {
        assertThat(Run.of("verify", Run.SAMPLE, Run.SAMPLE, "--sorted-by", "nothing")
                        .status())
                .isEqualTo(2);
    }
}
