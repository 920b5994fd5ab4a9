package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
