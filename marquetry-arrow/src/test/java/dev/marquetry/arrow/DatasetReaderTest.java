package dev.marquetry.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.Dataset;
import dev.marquetry.Marquetry;
import dev.marquetry.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

class DatasetReaderTest extends ArrowCase {
    private static final Path CORPUS = Path.of("../../shared/parquet-testing/data");

    @Test
    void givesEveryRowInOrder() throws Exception {
        Dataset dataset = Marquetry.read(duck.sourceFile(folder)).threads(3).open();
        assertThat(duck.rows(new DatasetReader(dataset, allocator), allocator)).isEqualTo(duck.rows("FROM source"));
    }

    @Test
    void projectsFiltersAndAddsPartitionColumns() throws Exception {
        duck.execute("COPY source TO '" + at("parts") + "' (FORMAT parquet, PARTITION_BY part)");
        Dataset dataset = Marquetry.read(at("parts"))
                .columns("id", "nested", "part")
                .where("part <> 'k0' AND price > 0")
                .open();
        assertThat(duck.rows(new DatasetReader(dataset, allocator), allocator))
                .isEqualTo(duck.rows(
                        "SELECT id, nested, part FROM source WHERE part <> 'k0' AND price > 0 ORDER BY part, id"));
    }

    @Test
    void mayBeClosedHalfway() throws Exception {
        ArrowReader reader =
                new DatasetReader(Marquetry.read(duck.sourceFile(folder)).open(), allocator);
        assertThat(reader.loadNextBatch()).isTrue();
        assertThat(reader.bytesRead()).isPositive();
        reader.close();
        assertThat(allocator.getAllocatedMemory()).isZero();
        assertThatThrownBy(reader::loadNextBatch).isInstanceOf(UsageException.class);
    }

    @Test
    void readsOldAndOddShapesAsDuckDbDoes() throws Exception {
        assumeTrue(Files.isDirectory(CORPUS));
        String names = "alltypes_plain byte_array_decimal fixed_length_decimal fixed_length_byte_array list_columns"
                + " nested_lists.snappy nested_maps.snappy nonnullable.impala nullable.impala old_list_structure"
                + " repeated_no_annotation repeated_primitive_no_list incorrect_map_schema";
        for (String name : names.split(" ", -1)) {
            Path file = CORPUS.resolve(name + ".parquet");
            List<String> expected = duck.rows("FROM '" + file + "'");
            assertThat(duck.rows(new DatasetReader(Marquetry.read(file).open(), allocator), allocator))
                    .as(name)
                    .isEqualTo(expected);
            Marquetry.read(file).writeTo(at(name + ".arrow"));
            assertThat(duck.rows(arrowFile(folder.resolve(name + ".arrow")), allocator))
                    .as(name)
                    .isEqualTo(expected);
        }
    }

    @Test
    void keepsSparksTimestampsBeyondNanoseconds() throws Exception {
        assumeTrue(Files.isDirectory(CORPUS));
        Dataset dataset =
                Marquetry.read(CORPUS.resolve("int96_from_spark.parquet")).open();
        try (ArrowReader reader = new DatasetReader(dataset, allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            ValueVectorUtility.validateFull(root);
            assertThat(((TimeStampMicroVector) root.getVector(0)).get(2)).isEqualTo(253402225200000000L);
            assertThat(((TimeStampMicroVector) root.getVector(0)).get(5)).isEqualTo(9089380393200000000L);
        }
    }
}
