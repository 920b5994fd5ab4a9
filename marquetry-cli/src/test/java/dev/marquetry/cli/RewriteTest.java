package dev.marquetry.cli;

import static dev.marquetry.cli.Run.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteTest {
    @TempDir
    Path folder;

    private Path output;

    @BeforeEach
    void nameOutput() {
        output = folder.resolve("out.parquet");
    }

    @Test
    void saysThatAnotherEndingMadeAFolder() {
        assertThat(Run.of("compact", SAMPLE, "-o", folder.resolve("out.csv")).err())
                .contains("out.csv (a folder of 1 file, ");
    }

    @Test
    void sortsAndSaysSoInOneLine() throws SQLException {
        Run run = Run.of("sort", SAMPLE, "--by", "l_shipmode:desc,l_shipdate", "-o", output);

        assertThat(run.err())
                .matches("Sorted 10,000 rows from 1 file \\(.* KB\\) into .*out.parquet \\(.* KB\\) in .*s\n");
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isZero();
        assertThat(ask("SELECT list((l_orderkey, l_linenumber) ORDER BY file_row_number) FROM '%s'", output))
                .isEqualTo(ask(
                        "SELECT list((l_orderkey, l_linenumber) ORDER BY l_shipmode DESC, l_shipdate, file_row_number)"
                                + " FROM '%s'",
                        SAMPLE));
    }

    @Test
    void optionsReachTheFile() throws SQLException {
        Run run = Run.of(
                "compact",
                SAMPLE,
                "--output=" + output,
                "--compression=GZIP:1",
                "--encodings=compact",
                "--row-group-rows=2500",
                "--bloom-filter=l_comment",
                "--memory=256m",
                "--threads=1",
                "--quiet");

        assertThat(run).isEqualTo(new Run(0, "", ""));
        assertThat(ask(
                        "SELECT concat_ws(' ', min(compression), max(row_group_num_rows), bool_or(encodings LIKE '%%DELTA%%'),"
                                + " string_agg(DISTINCT path_in_schema) FILTER (bloom_filter_offset IS NOT NULL))"
                                + " FROM parquet_metadata('%s')",
                        output))
                .isEqualTo("GZIP 2500 true l_comment");
    }

    @Test
    void jsonDescribesWhatWasWritten() throws IOException {
        Path awkward = folder.resolve("a \"quoted\" \\ name\n\u007f%s${user.home}.parquet");
        Run run = Run.of("sort", SAMPLE, "--by", "l_shipdate", "-o", awkward, "--json");

        JsonObject result = JsonParser.parseString(run.out()).getAsJsonObject();
        JsonObject file = result.getAsJsonArray("files").get(0).getAsJsonObject();
        assertThat(result.get("rows").getAsLong()).isEqualTo(10_000);
        assertThat(result.get("input_bytes").getAsLong()).isEqualTo(Files.size(SAMPLE));
        assertThat(result.get("bytes").getAsLong()).isEqualTo(Files.size(awkward));
        assertThat(result.getAsJsonObject("phase_seconds").keySet()).containsExactly("open", "read", "write");
        assertThat(Files.isSameFile(Path.of(file.get("path").getAsString()), awkward))
                .isTrue();
        assertThat(run.out()).hasLineCount(1).doesNotContain("\u007f");
        assertThat(run.err()).hasLineCount(1).contains("name\\n\\u007f%s");
    }

    @Test
    void verboseShowsLimitsAndPhases() {
        Run run = Run.of("sort", SAMPLE, "--by", "l_shipdate", "-o", output, "--threads", "1", "--verbose");

        assertThat(run.err()).contains("memory: ", "write_threads: 1\n", "time to read: ", "time to write: ");
    }

    @Test
    void anExistingOutputIsRefusedUntilAskedFor() throws IOException {
        Run.of("compact", SAMPLE, "-o", output);
        byte[] before = Files.readAllBytes(output);

        Run refused = Run.of("sort", SAMPLE, "--by", "l_shipdate", "-o", output);
        assertThat(refused.err()).contains("--if-exists").hasLineCount(1);
        assertThat(refused.status()).isNotZero();
        assertThat(output).hasBinaryContent(before);

        Run replaced = Run.of("sort", output, "--by", "l_shipdate", "-o", output, "--if-exists", "replace");
        assertThat(replaced.status()).isZero();
        assertThat(Files.readAllBytes(output)).isNotEqualTo(before);
    }

    @Test
    void aMisspeltColumnIsWrongUsage() {
        Run run = Run.of("sort", SAMPLE, "--by", "l_shipdat\033", "-o", output);

        assertThat(run.err()).contains("l_shipdat\\u001b", "l_shipdate").hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void damagedInputFailsWithATraceOnlyWhenVerbose() throws IOException {
        Path damaged = Files.writeString(folder.resolve("damaged.parquet"), "PAR1 and then nothing");
        Run run = Run.of("compact", damaged, "-o", output, "--json");

        assertThat(run.err())
                .startsWith("marquetry: ")
                .contains("damaged.parquet")
                .hasLineCount(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(1);
        assertThat(Run.of("compact", damaged, "-o", output, "-v").err()).contains(run.err(), "    at dev.marquetry.");
    }

    @Test
    void unexpectedFailuresSayWhatToDo() {
        assertThat(Invocation.describe(new OutOfMemoryError("Java heap space"))).contains("--memory");
        assertThat(Invocation.describe(new IllegalStateException("odd"))).contains("odd", "--verbose");
    }

    private static String ask(String query, Path file) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", offline);
                Statement statement = duckDb.createStatement();
                ResultSet answer = statement.executeQuery(query.formatted(file))) {
            answer.next();
            return answer.getString(1);
        }
    }
}
