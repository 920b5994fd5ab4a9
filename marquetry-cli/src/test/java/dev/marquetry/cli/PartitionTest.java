package dev.marquetry.cli;

import static dev.marquetry.cli.Run.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionTest {
    @TempDir
    Path folder;

    private Path input;
    private Path lake;

    @BeforeEach
    void writeInput() throws SQLException {
        input = folder.resolve("input.parquet");
        lake = folder.resolve("lake");
        DuckDb.run("COPY (FROM (VALUES ('a\"b', 1), (NULL, 2), ('', 3)) t(k, id)) TO '" + input + "'");
    }

    @Test
    void duckDbFindsEveryRowUnderItsKeysAndInOrder() throws SQLException {
        Run run = Run.of(
                "partition",
                SAMPLE,
                "--by",
                "l_shipmode,y=year(l_shipdate)",
                "--sort-by",
                "l_orderkey:desc",
                "-o",
                lake,
                "--max-open-files=2",
                "--verify");

        assertThat(run.err()).startsWith("Partitioned 10,000 rows from 1 file");
        assertThat(DuckDb.run("SELECT (l_shipmode, y, list(l_orderkey ORDER BY file_row_number))::TEXT FROM '" + lake
                        + "/*/*/*.parquet' GROUP BY l_shipmode, y ORDER BY 1"))
                .isEqualTo(DuckDb.run(
                        "SELECT (l_shipmode, year(l_shipdate), list(l_orderkey ORDER BY l_orderkey DESC))::TEXT FROM '"
                                + SAMPLE + "' GROUP BY l_shipmode, year(l_shipdate) ORDER BY 1"));
    }

    @Test
    void withoutKeysTheInputIsSplit() {
        Run.of("partition", input, "--max-file-rows=2", "--file-name=piece-{n}.parquet", "-o", lake);

        assertThat(lake.toFile().list()).containsExactlyInAnyOrder("piece-00000.parquet", "piece-00001.parquet");
    }

    @Test
    void jsonGivesEachFilesKeysAndEachPartitionsRows() {
        byK();
        JsonObject result = json("--if-exists=replace", "--empty-as-null", "--keep-keys");

        assertThat(result.getAsJsonArray("files"))
                .extracting(file -> file.getAsJsonObject().get("keys").toString())
                .containsExactly("{\"k\":null}", "{\"k\":\"a\\\"b\"}");
        assertThat(result.get("partition_rows")).isEqualTo(JsonParser.parseString("""
                [{"path": "k=", "rows_written": 0, "rows_removed": 1},
                 {"path": "k=__HIVE_DEFAULT_PARTITION__", "rows_written": 2, "rows_removed": 1},
                 {"path": "k=a%22b", "rows_written": 1, "rows_removed": 1}]"""));
        assertThat(List.of(
                        "partitions",
                        "files_removed",
                        "files_left_alone",
                        "files_opened",
                        "forced_closes",
                        "row_groups_copied"))
                .extracting(field -> result.get(field).getAsInt())
                .containsExactly(3, 3, 0, 2, 0, 0);
        assertThat(result.get("bytes_flushed_at_end").getAsLong()).isPositive();
    }

    @Test
    void aDryRunPrintsWhatWouldGoAndWritesNothing() {
        assertThat(byK("--dry-run").out()).contains("Would read 3 rows", "by k", "Would delete nothing");
        assertThat(folder.toFile().list()).containsExactly("input.parquet");

        byK();
        JsonObject plan = json("--dry-run", "--if-exists=replace-partitions", "--where=id = 3");
        Path doomed = lake.resolve("k=/part-00000.parquet");
        assertThat(plan.getAsJsonArray("files_to_delete"))
                .extracting(JsonElement::getAsString)
                .containsExactly(doomed.toString());
        assertThat(doomed).exists();
    }

    @Test
    void wrongKeysAndOutputsAreWrongUsage() {
        assertThat(List.of(
                        byK("--max-partitions=2"),
                        byK("--file-name={k}.parquet"),
                        Run.of("partition", input, "--by=month(k)", "-o", lake),
                        Run.of("partition", input, "--by=k", "-o", folder.resolve("one.parquet"))))
                .allSatisfy(run -> {
                    assertThat(run.status()).isEqualTo(2);
                    assertThat(run.err()).hasLineCount(1);
                });
        assertThat(folder.toFile().list()).containsExactly("input.parquet");
    }

    private Run byK(String... options) {
        List<Object> arguments = new ArrayList<>(List.of("partition", input, "--by=k", "-o", lake));
        arguments.addAll(List.of(options));
        return Run.of(arguments.toArray());
    }

    private JsonObject json(String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        all.add("--json");
        return JsonParser.parseString(byK(all.toArray(String[]::new)).out()).getAsJsonObject();
    }
}
