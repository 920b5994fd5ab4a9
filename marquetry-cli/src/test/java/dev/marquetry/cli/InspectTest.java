package dev.marquetry.cli;

import static dev.marquetry.cli.Run.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.marquetry.Marquetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Judges the reports by DuckDB's reading of files that DuckDB wrote. */
@DisabledOnOs(OS.WINDOWS)
class InspectTest {
    /** Row groups of 2,048 rows. Only {@code scattered} is out of order. */
    private static final String EVENTS = """
            SELECT i AS id, i * 7919 % 40960 AS scattered, (i - 20000) / 8 AS level, i // 20480 AS half,
                   (i / 100 - 99)::DECIMAL(30, 2) AS price, 'user-' || (100000 + i) AS name, DATE '2020-01-01' + i::INT AS day,
                   (i + 18446744073709000000)::UBIGINT AS huge, CASE WHEN i % 4 = 0 AND i >= 2048 THEN i END AS sparse,
                   [i, i + 1] AS pair
            FROM range(40960) t(i)""";

    @TempDir
    Path folder;

    private Path data;

    @BeforeEach
    void createData() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
    }

    @Test
    void totalsAreDuckDbs() throws SQLException {
        write(EVENTS, "a.parquet", "ROW_GROUP_SIZE 2048");
        write(EVENTS + " LIMIT 5000", "b.parquet", "COMPRESSION zstd");
        String chunks = " FROM parquet_metadata('" + data + "/*')";

        JsonObject found = inspect(data);

        assertThat(fields(found, "files", "rows", "row_groups", "bytes"))
                .isEqualTo(DuckDb.run("SELECT count(*), sum(num_rows), sum(num_row_groups), sum(file_size_bytes)"
                        + " FROM parquet_file_metadata('" + data + "/*')"));
        assertThat(fields(found, "columns", "uncompressed_bytes"))
                .isEqualTo(DuckDb.run("SELECT count(DISTINCT path_in_schema), sum(total_uncompressed_size)" + chunks));
        assertThat(fields(found.getAsJsonObject("row_group_rows"), "min", "median", "max"))
                .isEqualTo(DuckDb.run("SELECT min(row_group_num_rows), quantile_disc(row_group_num_rows, 0.5),"
                        + " max(row_group_num_rows)" + chunks));
        assertThat(fields(found.getAsJsonObject("codecs"), "SNAPPY", "ZSTD"))
                .isEqualTo(DuckDb.run(
                        "SELECT sum(total_compressed_size)" + chunks + " GROUP BY compression ORDER BY compression"));
        assertThat(each(found, "column_sizes", "bytes"))
                .isEqualTo(DuckDb.run(
                        "SELECT sum(total_compressed_size)" + chunks + " GROUP BY column_id ORDER BY column_id"));
        assertThat(found.getAsJsonObject("writers").keySet())
                .containsExactlyElementsOf(
                        DuckDb.run("SELECT DISTINCT created_by FROM parquet_file_metadata('" + data + "/*')"));
        assertThat(each(found, "schemas", "files")).containsExactly("2");
        assertThat(each(inspect(data, "--columns", "s*"), "column_sizes", "name"))
                .containsExactly("scattered", "sparse");
    }

    @Test
    void boundsAndNullsOfEveryTypeAreDuckDbs() throws SQLException {
        Path file = write(EVENTS, "a.parquet", "ROW_GROUP_SIZE 2048");

        for (String column : List.of("id", "level", "price", "name", "day", "huge", "sparse")) {
            JsonObject ranges = ranges(file, column);

            assertThat(fields(ranges, "min", "max", "nulls"))
                    .isEqualTo(DuckDb.run("SELECT min(x)::VARCHAR, max(x)::VARCHAR, count(*) - count(x) FROM (SELECT "
                            + column + " AS x FROM '" + file + "')"));
            assertThat(ranges.get("lookup_share").getAsDouble()).as(column).isEqualTo(1 / 20.0);
        }
        assertThat(ranges(file, "scattered").get("lookup_share").getAsDouble()).isEqualTo(1);
        assertThat(ranges(file, "half").get("lookup_share").getAsDouble()).isEqualTo(0.5);
        assertThat(Run.of("inspect", file, "--column", "id").out())
                .contains("reads about 5.0% of the row groups (1 of 20)", "  0           ████·····", "·····████\n");
    }

    @Test
    void aFilterReadsTheRowGroupsThatDuckDbsStatisticsAdmit() throws SQLException {
        Path file = write(EVENTS, "a.parquet", "ROW_GROUP_SIZE 2048");
        write(EVENTS + " LIMIT 5000", "b.parquet", "");
        String chunks = "parquet_metadata('" + file + "')";

        JsonObject found = inspect(data, "--where", "id >= 30000");

        assertThat(fields(found.getAsJsonObject("filter"), "files", "row_groups", "bytes"))
                .isEqualTo(DuckDb.run("SELECT 1, count(DISTINCT row_group_id), sum(total_compressed_size) FROM "
                        + chunks + " WHERE row_group_id IN (SELECT row_group_id FROM " + chunks
                        + " WHERE column_id = 0 AND TRY_CAST(stats_max AS INT) >= 30000)"));
        assertThat(fields(found, "files", "rows")).containsExactly("2", "45960");
        assertThat(Run.of("inspect", data, "--where", "id >= 30000").out()).contains("Row groups  6 of 21 (29%)");
    }

    @Test
    void aSampleOfRowGroupsEstimatesTheShareOfAll() throws Exception {
        Path file = folder.resolve("fine.parquet");
        Run.of(
                "compact",
                write("SELECT i FROM range(100) t(i)", "../a.parquet", ""),
                "--row-group-rows=10",
                "-o",
                file);
        for (int copy = 0; copy < 500; copy++) {
            Files.createLink(data.resolve(copy + ".parquet"), file);
        }

        assertThat(Marquetry.read(data).inspect("i").ranges()).singleElement().satisfies(ranges -> {
            assertThat(ranges.ranges()).hasSize(1000);
            assertThat(ranges.lookupShare()).isCloseTo(0.1, within(0.005));
        });
    }

    @Test
    void clashingSchemasAreReported() throws SQLException {
        write("SELECT 1 AS id, 2 AS old, 3 AS x", "a.parquet", "");
        write("SELECT 1 AS id, 2 AS old, 3 AS x", "b.parquet", "");
        write("SELECT 3 AS x, 'one' AS id, 2.5::DOUBLE AS new", "c.parquet", "");

        JsonObject found = inspect(data);

        assertThat(fields(found, "files", "columns")).containsExactly("3", "4");
        assertThat(each(found, "schemas", "files")).containsExactly("2", "1");
        assertThat(Run.of("inspect", data).out())
                .contains("id is text, not int32", "adds new (double)", "lacks old", "in another order")
                .containsPattern("Conflicts.*\n  column id is .*parquet, but .*parquet");
    }

    @Test
    void damagedFilesAreListedAndFailTheStatus() throws IOException {
        byte[] whole = Files.readAllBytes(SAMPLE);
        Files.write(data.resolve("a.parquet"), Arrays.copyOf(whole, 1000));
        Files.write(data.resolve("b.parquet"), whole);
        Files.write(data.resolve("c.parquet"), Arrays.copyOfRange(whole, whole.length / 2, whole.length));

        Run run = Run.of("inspect", data, "--json", "--column", "l_orderkey");
        JsonObject found = JsonParser.parseString(run.out()).getAsJsonObject();

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("a.parquet", "truncated", "1 other damaged file");
        assertThat(fields(found, "files", "rows")).containsExactly("1", "10000");
        assertThat(each(found, "damaged", "path")).containsExactly(data + "/a.parquet", data + "/c.parquet");
        assertThat(Run.of("inspect", data.resolve("a.parquet"), "--html", folder.resolve("page.html"))
                        .out())
                .startsWith("0 files, 0 rows")
                .contains("1 damaged file");
    }

    @Test
    void partitionsAreCountedAndTheReportStaysShort() throws SQLException {
        String columns = "SELECT i % 120 AS k" + ", i".repeat(100) + " FROM range(130) t(i)";
        Path root = write(columns, "wide", "PARTITION_BY k");

        JsonObject found = inspect(root);

        assertThat(each(found, "partitions", "rows"))
                .isEqualTo(DuckDb.run("SELECT count(*) FROM '" + root + "/*/*.parquet' GROUP BY k ORDER BY k"));
        assertThat(each(found, "advice", "kind")).containsExactly("tiny_partitions");
        assertThat(Run.of("inspect", root).out().lines()).hasSizeLessThan(50);
        assertThat(Run.of("inspect", root, "--column", "k").err()).contains("is a key of the folders");
    }

    @Test
    void aGoodLayoutGetsNoAdvice() throws SQLException {
        Path file = write("SELECT i, i // 200000 AS few FROM range(400000) t(i)", "a.parquet", "ROW_GROUP_SIZE 30000");

        assertThat(each(inspect(file, "--column", "i"), "advice", "kind")).isEmpty();
        assertThat(each(inspect(file, "--column", "few"), "advice", "kind")).isEmpty();
    }

    @Test
    void theAdvisedSortDoesNotInheritTinyRowGroups() throws SQLException {
        Path file = write("SELECT i * 7919 % 131072 AS i FROM range(131072) t(i)", "a.parquet", "ROW_GROUP_SIZE 2048");

        assertThat(Run.of("inspect", file).out()).contains("--column NAME");
        assertThat(Run.of("inspect", file, "--column", "i").out())
                .contains("--by i --row-group-rows 8192")
                .doesNotContain("--column NAME");
    }

    @Test
    void adviceRunsInAShellAndMendsWhatItNames() throws Exception {
        Path awkward = Files.createDirectory(data.resolve("it's $HOME\n"));
        Path file = write(
                "SELECT i * 7919 % 4096 AS \"a b's\" FROM range(4096) t(i)", "../a.parquet", "ROW_GROUP_SIZE 2048");
        for (int copy = 0; copy < 8; copy++) {
            Files.copy(file, awkward.resolve(copy + ".parquet"));
        }
        // From inside the input, where the output must not go.
        String[] arguments = {"inspect", awkward.toString(), "--json", "--column", "a b's"};
        JsonObject found = JsonParser.parseString(Run.finish(Run.process((Object[]) arguments)
                                .directory(awkward.toFile())
                                .start())
                        .out())
                .getAsJsonObject();
        List<String> commands = each(found, "advice", "command");

        assertThat(each(found, "advice", "kind"))
                .containsExactly("small_files", "tiny_row_groups", "overlapping_ranges");
        assertThat(commands.get(1)).isEqualTo(commands.get(0));
        runInShell(commands.get(0), awkward);
        runInShell(commands.get(2), awkward);
        assertThat(fields(inspect(data.resolve("compacted")), "files", "rows", "row_groups"))
                .containsExactly("1", "32768", "1");
        assertThat(ranges(data.resolve("sorted"), "a b's").get("lookup_share").getAsDouble())
                .isEqualTo(1 / 16.0);
    }

    @Test
    void namesAndValuesStayText() throws Exception {
        String name = "<script>\033[2J&";
        Path file = write("SELECT '</svg><img src=x>' AS \"" + name + "\"", "<b>.parquet", "");
        Path page = folder.resolve("page.html");

        Run run = Run.of("inspect", file, "--column", name, "--html", page);

        assertThat(run.out()).contains("<script>\\u001b[2J&").doesNotContain("\033");
        assertThat(Files.readString(page))
                .contains("&lt;script&gt;\\u001b[2J&amp;", "&lt;b&gt;.parquet", "&lt;/svg&gt;&lt;img src=x&gt;", "<svg")
                .doesNotContain("<script", "<img", "http:", "https:", "NaN")
                .endsWith("</html>\n");
    }

    @Test
    void thePageNeverReplacesOrJoinsTheInput() throws IOException {
        Path sound = Files.copy(SAMPLE, data.resolve("a.parquet"));
        Path damaged = Files.writeString(data.resolve("b.parquet"), "damaged");
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), damaged);
        Path list = Files.writeString(folder.resolve("list"), data + "\n");

        for (Path page :
                List.of(sound, damaged, link, list, data, data.resolve("page.html"), data.resolve("no/page"))) {
            assertThat(Run.of("inspect", "@" + list, "--html", page).status())
                    .as("%s", page)
                    .isEqualTo(2);
        }

        assertThat(Run.of("inspect", "file://" + data, "--html", data + "/page.html")
                        .err())
                .contains("inside the input");
        assertThat(Run.of("inspect", "@file://" + list, "--html", "file://" + list)
                        .err())
                .contains("is an input");
        assertThat(Run.of("inspect", data, "--html", "s3://bucket/page.html").err())
                .contains("local disk");

        assertThat(sound).hasSameBinaryContentAs(SAMPLE);
        assertThat(damaged).hasContent("damaged");
        assertThat(list).hasContent(data + "\n");
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("a.parquet", "b.parquet");
    }

    private static void runInShell(String command, Path workingFolder) throws Exception {
        List<String> shell = new ArrayList<>(
                List.of("bash", "-c", "java=(\"$@\"); marquetry() { \"${java[@]}\" \"$@\"; }; " + command, "bash"));
        shell.addAll(Run.process().command());
        Run run = Run.finish(
                new ProcessBuilder(shell).directory(workingFolder.toFile()).start());
        assertThat(run.status()).as("%s%n%s", command, run.err()).isZero();
    }

    private static JsonObject inspect(Path input, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("inspect", input, "--json"));
        arguments.addAll(List.of(options));
        Run run = Run.of(arguments.toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return JsonParser.parseString(run.out()).getAsJsonObject();
    }

    private static JsonObject ranges(Path input, String column) {
        return inspect(input, "--column", column)
                .getAsJsonArray("ranges")
                .get(0)
                .getAsJsonObject();
    }

    private static List<String> fields(JsonObject object, String... names) {
        return Stream.of(names).map(name -> object.get(name).getAsString()).toList();
    }

    private static List<String> each(JsonObject object, String list, String name) {
        return object.getAsJsonArray(list).asList().stream()
                .map(item -> item.getAsJsonObject().get(name).getAsString())
                .toList();
    }

    private Path write(String query, String name, String options) throws SQLException {
        Path file = data.resolve(name).normalize();
        DuckDb.run("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + (options.isEmpty() ? "" : ", " + options)
                + ")");
        return file;
    }
}
