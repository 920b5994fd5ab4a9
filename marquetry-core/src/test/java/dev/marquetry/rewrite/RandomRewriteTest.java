package dev.marquetry.rewrite;

import static dev.marquetry.oracle.RandomTable.oneOf;
import static dev.marquetry.rewrite.Rewrite.KB;
import static dev.marquetry.rewrite.Rewrite.MB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.oracle.DuckDb;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import net.jqwik.api.statistics.Statistics;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** Random files and options against a naive stable sort. Each case grows from one seed, which replays it. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomRewriteTest {
    private Path folder;
    private Path output;

    @BeforeTry
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("rewrite");
        output = folder.resolve("output.parquet");
    }

    @AfterTry
    void removeFolder() {
        FileUtil.fullyDelete(folder.toFile());
    }

    @Property(tries = 80, seed = "1")
    void smallTablesMatchTheNaiveSort(@ForAll long seed) {
        Random random = new Random(seed);
        Table table = table(random, 8, oneOf(random, List.of(3, 70, 1100, 1100, 5000)));
        Rewrite rewrite = options(random, table, write(random, table)).sortBy(table.schema(), keys(random, table));
        rewrite.runAndCheck(table);
    }

    @Property(tries = 16, seed = "2")
    void largeTablesMatchTheNaiveSortUnderTinyBudgets(@ForAll long seed) {
        Random random = new Random(seed);
        Table table = table(random, 4, oneOf(random, List.of(30_000, 30_000, 70_000, 200_000)));
        Progress progress = new Progress();
        RewriteReport report = options(random, table, write(random, table))
                .sortBy(table.schema(), keys(random, table))
                .memory(oneOf(random, List.of(800 * KB, MB, 2 * MB, 6 * MB)))
                .meter(progress)
                .runAndCheck(table);
        assertThat(progress.everyPhaseEndedAtItsTotal()).isTrue();
        expectSometimes("spilled", report.bytesSpilled() > 0);
        expectSometimes("merged in several levels", progress.mergeLevels() > 1);
    }

    @Property(tries = 10, seed = "3")
    void rewritesWithoutKeysKeepTheOrder(@ForAll long seed) {
        Random random = new Random(seed);
        Table table = table(random, 5, 40_000);
        options(random, table, write(random, table)).runAndCheck(table);
    }

    @Property(tries = 6, seed = "4")
    void threadsAndMemoryDoNotChangeTheRows(@ForAll long seed) {
        Random random = new Random(seed);
        Table table = table(random, 4, 20_000);
        Rewrite rewrite = new Rewrite(write(random, table), output).sortBy(table.schema(), keys(random, table));
        rewrite.threads(1).memory(256 * MB).run();
        Table roomy = ParquetJava.read(output);
        for (int threads : List.of(2, 7)) {
            rewrite.threads(threads).memory(2 * MB * threads).run();
            ParquetJava.read(output).assertSameRows(roomy);
        }
    }

    /** Averages say nothing of such sizes, so the engine must find its way by running short and trying again. */
    @Property(tries = 5, seed = "6")
    void skewedSizesSortWhenEachValueIsSmallBesideTheBudget(@ForAll long seed) {
        Random random = new Random(seed);
        int rows = oneOf(random, List.of(2000, 30_000));
        Table table = Table.flat(
                "required int32 k; optional binary a; optional binary b (STRING);",
                rows,
                row -> Plain.int32(row % 50),
                skewed(random, rows),
                skewed(random, rows));
        // A page is decoded whole, and shared prefixes hide how large it is from the writer's limit.
        Layout layout = Layout.random(random, rows).with(properties -> properties.withPageRowCountLimit(30));
        options(random, table, List.of(ParquetJava.write(table, layout, folder.resolve("input.parquet"))))
                .sortBy(table.schema(), keys(random, table))
                .codec(CompressionCodecName.SNAPPY)
                .rowGroupBytes(128 * MB)
                .memory(8 * MB)
                .runAndCheck(table);
    }

    /** DuckDB refuses some of what parquet-java writes, so it judges those fields that it can read in the input. */
    @Property(tries = 25, seed = "5")
    void duckDbReadsTheSameRows(@ForAll long seed) throws SQLException {
        Random random = new Random(seed);
        Table table = table(random, 6, 3000);
        List<Path> inputs = write(random, table);
        OrderBy[] keys = keys(random, table);
        options(random, table, inputs).sortBy(table.schema(), keys).run();
        List<Integer> order = table.order(List.of(keys));
        try (DuckDb duckDb = new DuckDb()) {
            for (Type field : table.schema().getFields()) {
                String select = "SELECT hash(" + field.getName() + ") FROM ";
                List<String> before = queryIfReadable(duckDb, select + DuckDb.scan(inputs));
                expectSometimes("judged", before != null);
                if (before != null) {
                    assertThat(duckDb.query(select + DuckDb.scan(output)))
                            .as("%s", field)
                            .isEqualTo(order.stream().map(before::get).toList());
                }
            }
        }
    }

    private static List<String> queryIfReadable(DuckDb duckDb, String sql) {
        try {
            return duckDb.query(sql);
        } catch (SQLException refused) {
            return null;
        }
    }

    private static void expectSometimes(String path, boolean taken) {
        Statistics.label(path)
                .collect(taken)
                .coverage(cases -> cases.check(true).percentage(share -> share >= 15));
    }

    private static Table table(Random random, int mostFields, int mostRows) {
        MessageType schema;
        do {
            schema = RandomSchema.of(random, mostFields);
        } while (OrderBy.sortable(schema).isEmpty() || schema.getColumns().size() > 2 * mostFields);
        return RandomTable.of(random, schema, mostRows / 2 + random.nextInt(mostRows / 2 + 1));
    }

    /** Short values, and a few hundred long ones that are spread out or together, and all different or not. */
    private static Table.Values skewed(Random random, int rows) {
        String padding = "x".repeat(oneOf(random, List.of(3000, 25_000)));
        int step = random.nextBoolean() ? 1 : rows / 300;
        int first = random.nextInt(rows - 299 * step);
        int distinct = oneOf(random, List.of(3, 40, 1_000_000));
        return row -> {
            boolean isLong = row >= first && row < first + 300 * step && row % step == 0;
            return Plain.text((isLong ? padding : "") + random.nextInt(distinct));
        };
    }

    /** One or several files, each laid out in its own way. */
    private List<Path> write(Random random, Table table) {
        List<Path> files = new ArrayList<>();
        int count = oneOf(random, List.of(1, 1, 2, 4));
        for (int from = 0, to; files.size() < count; from = to) {
            to = files.size() == count - 1 ? table.rows() : from + random.nextInt(table.rows() - from + 1);
            Path file = folder.resolve("input-" + files.size() + ".parquet");
            files.add(ParquetJava.write(table.slice(from, to), Layout.random(random, to - from), file));
        }
        return files;
    }

    private static OrderBy[] keys(Random random, Table table) {
        List<Integer> columns = new ArrayList<>(OrderBy.sortable(table.schema()));
        Collections.shuffle(columns, random);
        return columns.stream()
                .limit(1 + random.nextInt(3))
                .map(column -> new OrderBy(column, random.nextBoolean(), random.nextBoolean()))
                .toArray(OrderBy[]::new);
    }

    private Rewrite options(Random random, Table table, List<Path> inputs) {
        MessageType schema = table.schema();
        boolean filters = random.nextInt(3) == 0;
        return new Rewrite(inputs, output)
                .threads(oneOf(random, List.of(1, 2, 3, 8)))
                .memory(oneOf(random, List.of(2 * MB, 2 * MB, 3 * MB, 8 * MB, 24 * MB, 256 * MB)))
                .codec(oneOf(random, Layout.CODECS))
                .compact(random.nextBoolean())
                .rowGroupRows(1 + table.rows() / oneOf(random, List.of(1, 1, 3, 30)))
                .rowGroupBytes(oneOf(random, List.of(KB + 2L * table.rows(), 128 * MB, 128 * MB)))
                .bloomFilters(IntStream.range(0, schema.getColumns().size())
                        .filter(column -> filters && typeOf(schema, column) != PrimitiveTypeName.BOOLEAN)
                        .mapToObj(column -> Rewrite.nameOf(schema, column))
                        .toList());
    }

    private static PrimitiveTypeName typeOf(MessageType schema, int column) {
        return schema.getColumns().get(column).getPrimitiveType().getPrimitiveTypeName();
    }
}
