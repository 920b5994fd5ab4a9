package dev.marquetry.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.Batch;
import dev.marquetry.BinaryColumn;
import dev.marquetry.Dataset;
import dev.marquetry.Marquetry;
import dev.marquetry.Schema;
import dev.marquetry.Sink;
import dev.marquetry.Size;
import dev.marquetry.Type;
import dev.marquetry.UsageException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.TimeStampNanoVector;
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
    void aBatchThatDidNotFitIsLoadedByTheNextCall() throws Exception {
        Dataset dataset = Marquetry.read(duck.sourceFile(folder)).open();
        try (ArrowReader reader = new DatasetReader(dataset, allocator)) {
            allocator.setLimit(64);
            assertThatThrownBy(reader::loadNextBatch).isInstanceOf(OutOfMemoryException.class);
            allocator.setLimit(Long.MAX_VALUE);
            long rows = 0;
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
            assertThat(rows).isEqualTo(5000);
        }
    }

    @Test
    void dictionariesThatDoNotAllFitAreFreed() throws Exception {
        String query = "SELECT 'a'::ENUM('a') small, 'b'::ENUM('b', '" + "c".repeat(5000) + "') large";
        try (ArrowReader reader = duck.batches(query, allocator)) {
            ArrowSink.writeAll(Marquetry.write(), reader, at("coded.parquet"));
        }
        try (BufferAllocator tight = allocator.newChildAllocator("tight", 0, 1024)) {
            try (ArrowReader reader =
                    new DatasetReader(Marquetry.read(at("coded.parquet")).open(), tight)) {
                assertThatThrownBy(reader::loadNextBatch).isInstanceOf(OutOfMemoryException.class);
            }
            assertThat(tight.getPeakMemoryAllocation()).isPositive();
            assertThat(tight.getAllocatedMemory()).isZero();
        }
    }

    @Test
    void longValuesThatRepeatComeInBatchesThatFitTheJobsMemory() throws Exception {
        duck.execute(
                "COPY (SELECT repeat((i % 3)::TEXT, 10000) body FROM range(20000) t(i)) TO '" + at("a.parquet") + "'");
        Dataset dataset =
                Marquetry.read(at("a.parquet")).memory(Size.megabytes(64)).open();
        allocator.setLimit(64 << 20);
        long rows = 0;
        try (ArrowReader reader = new DatasetReader(dataset, allocator)) {
            while (reader.loadNextBatch()) {
                VectorSchemaRoot root = reader.getVectorSchemaRoot();
                assertThat(root.getVector(0).getObject(0))
                        .hasToString(Long.toString(rows % 3).repeat(10000));
                rows += root.getRowCount();
            }
        }
        assertThat(rows).isEqualTo(20000);
    }

    @Test
    void nullListsOfAFixedSizeComeInSmallBatches() throws Exception {
        try (ArrowReader reader = duck.batches("SELECT NULL::FLOAT[1000] v FROM range(10000)", allocator)) {
            ArrowSink.writeAll(Marquetry.write(), reader, at("a.parquet"));
        }
        long rows = 0;
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, 24 << 20);
                ArrowReader reader =
                        new DatasetReader(Marquetry.read(at("a.parquet")).open(), small)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getVector(0).getNullCount();
            }
        }
        assertThat(rows).isEqualTo(10000);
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
    void keepsInt96AtBothEndsOfNanoseconds() throws Exception {
        long perDay = 86_400_000_000_000L;
        long[] instants = {Long.MIN_VALUE, -1, 0, Long.MAX_VALUE};
        List<byte[]> values = new ArrayList<>();
        for (long nanos : instants) {
            values.add(ByteBuffer.allocate(12)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(Math.floorMod(nanos, perDay))
                    .putInt((int) Math.floorDiv(nanos, perDay) + 2_440_588)
                    .array());
        }
        Schema schema = Schema.builder().required("at", Type.Kind.INT96).build();
        try (Sink sink = Marquetry.write().openSink(schema, at("ends.parquet"))) {
            sink.write(Batch.of(schema, BinaryColumn.ofBytes(values)));
            sink.commit();
        }
        try (ArrowReader reader =
                new DatasetReader(Marquetry.read(at("ends.parquet")).open(), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            TimeStampNanoVector read =
                    (TimeStampNanoVector) reader.getVectorSchemaRoot().getVector(0);
            assertThat(IntStream.range(0, instants.length).mapToLong(read::get).toArray())
                    .containsExactly(instants);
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
