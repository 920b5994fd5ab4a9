package dev.marquetry.rewrite;

import static dev.marquetry.oracle.Plain.int32;
import static dev.marquetry.oracle.Plain.int64;
import static dev.marquetry.oracle.Plain.text;
import static dev.marquetry.oracle.RandomTable.oneOf;
import static dev.marquetry.rewrite.Folders.files;
import static dev.marquetry.rewrite.Folders.rowGroupRows;
import static dev.marquetry.rewrite.Folders.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.internal.job.FolderSettings;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.oracle.Entry;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Random files, keys and limits against a naive partitioning. Each case grows from one seed, which replays it. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomPartitionTest {
    private static final List<String> TEXTS = List.of("a", "ab", "a b", "", "b+c", "01");

    /** A key as typed, and its folders' values for the number from which a row's key columns are made. */
    private record Key(String typed, String name, IntFunction<Object> value) {
        String folder(int number) {
            return name + "=" + (number < 0 ? "__HIVE_DEFAULT_PARTITION__" : value.apply(number));
        }
    }

    private static final List<Key> KEYS = List.of(
            new Key("number", "number", number -> number - 5),
            new Key("word", "word", RandomPartitionTest::word),
            new Key("born", "born", RandomPartitionTest::born),
            new Key("month(born)", "born_month", number -> YearMonth.from(born(number))),
            new Key("y=year(born)", "y", number -> born(number).getYear()),
            new Key("truncate(4,number)", "number_trunc", number -> Math.floorDiv(number - 5, 4) * 4),
            new Key(
                    "bucket(3,number)",
                    "number_bucket",
                    number -> (MurmurHash3.hash32x86(int64(number - 5), 0, Long.BYTES, 0) & Integer.MAX_VALUE) % 3));

    private Path folder;
    private Path output;

    @BeforeTry
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("partition");
        output = folder.resolve("output");
    }

    @AfterTry
    void removeFolder() {
        FileUtil.fullyDelete(folder.toFile());
    }

    @Property(tries = 30, seed = "1")
    void smallTablesMatchTheNaivePartitioningAndComeBackAsTheyWere(@ForAll long seed) {
        Random random = new Random(seed);
        int[] numbers = numbers(random, oneOf(random, List.of(1, 70, 1100, 3000)), 12);
        Table table = table(random, numbers);
        List<Path> inputs = inputs(random, table);
        partitionAndCheck(random, table, numbers, inputs, oneOf(random, List.of(2, 8, 64)), random.nextBoolean());

        Path back = folder.resolve("back.parquet");
        Marquetry.read(output).sortBy(SortKey.ascending("id")).writeTo(back);
        ParquetJava.read(back).assertSameRows(table);
        assertThat(ParquetJava.footer(back).schema)
                .hasToString(ParquetJava.footer(inputs.get(0)).schema.toString());
    }

    @Property(tries = 5, seed = "2")
    void largeTablesStreamInWavesAroundARarePartition(@ForAll long seed) {
        Random random = new Random(seed);
        int[] numbers = numbers(random, 70_000, 3);
        for (int row = 0; row < numbers.length; row += 1500) {
            numbers[row] = 40;
        }
        Table table = table(random, numbers);
        RewriteReport report =
                partitionAndCheck(random, table, numbers, inputs(random, table), 1 + random.nextInt(2), false);

        assertThat(report.bytesFlushedAtEnd())
                .isLessThan(
                        report.files().stream().mapToLong(FinishedFile::bytes).sum() * 3 / 4);
    }

    @Property(tries = 2, seed = "3")
    void sortKeysOrderEachPartitionAcrossSpillsAndFiles(@ForAll long seed) {
        Random random = new Random(seed);
        int[] numbers = numbers(random, 50_000, 5);
        Table table = table(random, numbers);

        assertThat(partitionAndCheck(random, table, numbers, inputs(random, table), 1, true)
                        .bytesSpilled())
                .isPositive();
    }

    private RewriteReport partitionAndCheck(
            Random random, Table table, int[] numbers, List<Path> inputs, int megabytes, boolean sorts) {
        List<Key> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, random);
        keys.subList(oneOf(random, List.of(0, 1, 1, 2, 3)), keys.size()).clear();
        List<String> typed = keys.stream().map(Key::typed).toList();
        boolean keep = random.nextInt(4) == 0;
        Table stored = keep ? table : without(table, typed);
        int column = oneOf(random, OrderBy.sortable(stored.schema()));
        List<OrderBy> order =
                sorts ? List.of(new OrderBy(column, random.nextBoolean(), random.nextBoolean())) : List.of();
        long fileRows = random.nextInt(3) == 0 ? 1 + table.rows() / 9 : Long.MAX_VALUE;
        Long fileBytes = random.nextInt(3) == 0 ? Long.valueOf(5000 + table.rows() + 4 * largestRow(table)) : null;
        long groupRows = 1L + table.rows() / oneOf(random, List.of(20, 50));
        RewriteReport report = new Rewrite(inputs, output)
                .folder(new FolderSettings(typed, keep, false, 100, fileRows, fileBytes, 1 + random.nextInt(3), null))
                .sortBy(stored.schema(), order.toArray(OrderBy[]::new))
                .rowGroupRows(groupRows)
                .memory(megabytes * Rewrite.MB)
                .threads(oneOf(random, List.of(1, 2, 5)))
                .run();

        Map<String, List<Integer>> expected = new TreeMap<>();
        for (int row : stored.order(order)) {
            String path =
                    keys.stream().map(key -> key.folder(numbers[row]) + "/").collect(Collectors.joining());
            expected.computeIfAbsent(path, key -> new ArrayList<>()).add(row);
        }
        Map<String, List<String>> found = files(output).stream()
                .collect(Collectors.groupingBy(file -> file.substring(0, file.lastIndexOf('/') + 1)));
        assertThat(found.keySet()).isEqualTo(expected.keySet());
        expected.forEach((path, rows) -> {
            int next = 0;
            for (String name : found.get(path)) {
                Path file = output.resolve(name);
                Table written = MetadataCheck.readChecked(file, order, report.rowGroupsCopied() > 0);
                written.assertSameRows(stored.select(rows.subList(next, next + written.rows())));
                assertThat(file.toFile().length()).isLessThanOrEqualTo(fileBytes == null ? Long.MAX_VALUE : fileBytes);
                assertThat((long) written.rows()).isBetween(1L, fileRows);
                assertThat(rowGroupRows(file)).allMatch(count -> count <= groupRows);
                if (fileBytes == null) {
                    assertThat((long) written.rows()).isEqualTo(Math.min(fileRows, rows.size() - next));
                }
                if (fileBytes == null && report.rowGroupsCopied() == 0) {
                    assertThat(rowGroupRows(file)).hasSize((int)
                            ((written.rows() - 1) / report.limits().get("row_group_rows") + 1));
                }
                next += written.rows();
            }
            assertThat(next).isEqualTo(rows.size());
        });
        return report;
    }

    /** A row's values stand in its pages, its statistics and its index. */
    private static long largestRow(Table table) {
        return table.columns().stream()
                .mapToLong(rows -> rows.stream()
                        .mapToLong(row -> row.stream()
                                .mapToLong(entry -> 8L + (entry.value() == null ? 0 : entry.value().length))
                                .sum())
                        .max()
                        .orElse(0))
                .sum();
    }

    /** Interleaved, or in stretches; -1 stands for null. */
    private static int[] numbers(Random random, int rows, int distinct) {
        int stretch = oneOf(random, List.of(1, 1, 30, 1 + rows / 6));
        int[] numbers = new int[rows];
        for (int row = 0; row < rows; row++) {
            numbers[row] = row == 0 || random.nextInt(stretch) == 0 ? random.nextInt(distinct) - 1 : numbers[row - 1];
        }
        return numbers;
    }

    private static String word(int number) {
        return TEXTS.get(number % TEXTS.size());
    }

    private static LocalDate born(int number) {
        return LocalDate.ofEpochDay(17L * number - 20);
    }

    /** Random fields, with key columns on both sides of them. */
    private static Table table(Random random, int[] numbers) {
        Table keys = Table.flat(
                "optional int32 number = 901; optional binary word (STRING); optional int32 born (DATE); required int32 id;",
                numbers.length,
                row -> numbers[row] < 0 ? null : int32(numbers[row] - 5),
                row -> numbers[row] < 0 ? null : text(word(numbers[row])),
                row -> numbers[row] < 0 ? null : int32((int) born(numbers[row]).toEpochDay()),
                Plain::int32);
        MessageType schema;
        do {
            schema = RandomSchema.of(random, 2);
        } while (schema.getColumns().size() > 3);
        List<Type> fields = new ArrayList<>(keys.schema().getFields());
        List<List<List<Entry>>> columns = new ArrayList<>(keys.columns());
        fields.addAll(1, schema.getFields());
        columns.addAll(1, RandomTable.of(random, schema, numbers.length).columns());
        return new Table(new MessageType("table", fields), columns);
    }

    private static Table without(Table table, List<String> names) {
        List<ColumnDescriptor> leaves = table.schema().getColumns();
        return new Table(
                new MessageType(
                        "table",
                        table.schema().getFields().stream()
                                .filter(field -> !names.contains(field.getName()))
                                .toList()),
                IntStream.range(0, leaves.size())
                        .filter(leaf -> !names.contains(leaves.get(leaf).getPath()[0]))
                        .mapToObj(table.columns()::get)
                        .toList());
    }

    private List<Path> inputs(Random random, Table table) {
        int cut = random.nextInt(table.rows() + 1);
        return List.of(
                write(table.slice(0, cut), Layout.random(random, cut), folder.resolve("first.parquet")),
                write(
                        table.slice(cut, table.rows()),
                        Layout.random(random, table.rows() - cut),
                        folder.resolve("second.parquet")));
    }
}
