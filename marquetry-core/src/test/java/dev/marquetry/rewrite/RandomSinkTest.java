package dev.marquetry.rewrite;

import static dev.marquetry.oracle.RandomTable.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Batch;
import dev.marquetry.BatchReader;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Random tables through a sink, against the job that reads them from a file and against a naive stable sort. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomSinkTest {
    /** Random values break the rules of these types, and a sink refuses that. */
    private static final Pattern CHECKED = Pattern.compile("STRING|JSON|ENUM|DECIMAL|TIME\\(|INTEGER\\((8|16)");

    private Path folder;

    @BeforeTry
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("sink");
    }

    @AfterTry
    void removeFolder() {
        FileUtil.fullyDelete(folder.toFile());
    }

    @Property(tries = 30, seed = "1")
    void smallTablesGiveTheRowsOfTheFileJob(@ForAll long seed) {
        compare(new Random(seed), 6, 1500);
    }

    @Property(tries = 4, seed = "2")
    void tablesOfManyPortionsGiveTheRowsOfTheFileJob(@ForAll long seed) {
        compare(new Random(seed), 4, 50_000);
    }

    private void compare(Random random, int mostFields, int mostRows) {
        MessageType schema;
        do {
            List<Type> fields =
                    new ArrayList<>(RandomSchema.of(random, 2 * mostFields).getFields());
            fields.removeIf(field -> CHECKED.matcher(field.toString()).find());
            schema = new MessageType("schema", fields);
        } while (OrderBy.sortable(schema).isEmpty() || schema.getColumns().size() > 2 * mostFields);
        Table table = RandomTable.of(random, schema, mostRows / 2 + random.nextInt(mostRows / 2));
        Path input = ParquetJava.write(table, Layout.random(random, table.rows()), folder.resolve("input.parquet"));
        List<Integer> sortable = new ArrayList<>(OrderBy.sortable(schema));
        Collections.shuffle(sortable, random);
        List<OrderBy> order = new ArrayList<>();
        List<SortKey> keys = new ArrayList<>();
        for (int column : sortable.subList(0, Math.min(sortable.size(), random.nextInt(3)))) {
            String name = String.join(".", schema.getColumns().get(column).getPath());
            boolean descending = random.nextBoolean();
            order.add(new OrderBy(column, descending, false));
            keys.add(descending ? SortKey.descending(name) : SortKey.ascending(name));
        }
        Job job = Marquetry.write()
                .sortBy(keys)
                .memory(Size.megabytes(oneOf(random, List.of(16, 16, 100))))
                .threads(1 + random.nextInt(4))
                .rowGroupRows(oneOf(random, List.of(mostRows / 20, mostRows / 3, 1 << 20)))
                .verify(random.nextInt(4) == 0);

        Result result;
        try (BatchReader reader = Marquetry.read(input).open().reader();
                Sink sink = job.openSink(reader.schema(), folder.resolve("pushed.parquet"))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.write(batch);
            }
            result = sink.commit();
        }
        Marquetry.read(input).sortBy(keys).writeTo(folder.resolve("read.parquet"));

        Table pushed = MetadataCheck.readChecked(folder.resolve("pushed.parquet"), order);
        Table read = ParquetJava.read(folder.resolve("read.parquet"));
        pushed.assertSameRows(table.sorted(order));
        pushed.assertSameRows(read);
        assertThat(pushed.schema()).isEqualTo(read.schema());
        assertThat(Folders.rowGroupRows(folder.resolve("pushed.parquet"))).hasSize((int) result.rowGroups());
    }
}
