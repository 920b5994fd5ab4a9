package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.batch.BatchAssembler;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.LeafTarget;
import dev.marquetry.internal.batch.Shredder;
import dev.marquetry.internal.batch.Vocabulary;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.oracle.Layout;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.RandomSchema;
import dev.marquetry.oracle.RandomTable;
import dev.marquetry.oracle.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Scans what parquet-java wrote, under random schemas and layouts. */
class RandomScanTest {
    private Path file;

    @BeforeProperty
    void chooseFile() throws IOException {
        file = Files.createTempDirectory("scan").resolve("table.parquet");
    }

    @AfterProperty
    void removeFile() throws IOException {
        Files.deleteIfExists(file);
        Files.delete(file.getParent());
    }

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void batchesHoldWhatWasWritten(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Table table = write(random, RandomSchema.of(random, 5));
        // The least memory makes batches small, so that some end inside a page.
        Job job = Marquetry.read(file).memory(Size.megabytes(16));
        Dataset dataset = job.threads(1 + random.nextInt(3)).open();

        Levels pulled = new Levels(table.schema());
        try (BatchReader reader = dataset.reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                assertThat(batch.columns().stream().<Class<?>>map(Column::getClass))
                        .isEqualTo(batch.schema().fields().stream()
                                .map(field -> field.type().columnClass())
                                .toList());
                pulled.add(batch);
            }
        }
        pulled.table().assertSameRows(table);
        assertThat(dataset.scan(batch -> {})).isEqualTo(table.rows());
    }

    @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
    void shreddingUndoesAssembly(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        // Random values are not all UTF-8, nor within the range of a narrow type, which writing demands.
        String loose = RandomSchema.of(random, 5)
                .toString()
                .replaceAll(
                        " \\((STRING|ENUM|JSON|INTEGER\\(\\d+,\\w+\\)|DECIMAL\\(\\d+,\\d+\\)|TIME\\(\\w+,\\w+\\))\\)",
                        "");
        Table table = write(random, MessageTypeParser.parseMessageType(loose));
        Dataset dataset = Marquetry.read(file).threads(1).open();
        var stored = dataset.schema().stored();

        Levels again = new Levels(table.schema());
        dataset.scan(batch -> {
            try (Arena arena = new Budget(Long.MAX_VALUE).open()) {
                List<Vector> vectors = stored.columns().stream()
                        .map(column -> new Vector(Shape.of(column), 0, arena))
                        .toList();
                int cut = random.nextInt(batch.rows() + 1);
                List<LeafTarget> targets = vectors.stream()
                        .map(vector -> new LeafTarget(
                                vector,
                                vector.shape().binary()
                                        ? new Vocabulary(vector.shape().width())
                                        : null))
                        .toList();
                new Shredder(stored).shred(batch.data(), 0, cut, targets, arena);
                new Shredder(stored).shred(batch.data(), cut, batch.rows(), targets, arena);
                List<ColumnData> fields = IntStream.range(0, batch.columns().size())
                        .mapToObj(field -> new BatchAssembler(stored).assemble(field, vectors, arena))
                        .toList();
                again.add(new Batch(batch.schema(), batch.rows(), fields));
            }
        });
        again.table().assertSameRows(table);
    }

    @Property(tries = 40, seed = "3", shrinking = ShrinkingMode.OFF)
    void aSchemaKeepsItsSpellingUnlessItIsBuiltAnew(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Files.deleteIfExists(file);
        ParquetJava.write(RandomTable.of(random, RandomSchema.of(random, 8), 1), file);
        Schema schema = Marquetry.read(file).open().schema();
        var elements = schema.stored().elements();

        assertThat(schema.toBuilder().build().stored().elements())
                .endsWith(elements.subList(1, elements.size()).toArray(SchemaElement[]::new));
        for (Field field : schema.fields()) {
            Field respelled = field.withId(7);
            assertThat(Schema.of(respelled).fields()).containsExactly(respelled);
        }
    }

    private Table write(Random random, MessageType schema) throws IOException {
        int rows = RandomTable.oneOf(random, List.of(1, 63, 64, 65, 700, 1025, 1025, 2500, 8300));
        Table table = RandomTable.of(random, schema, rows);
        Files.deleteIfExists(file);
        ParquetJava.write(table, Layout.random(random, rows), file);
        return table;
    }
}
