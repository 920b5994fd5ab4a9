package dev.marquetry.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.Format;
import dev.marquetry.IfExists;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import dev.marquetry.Size;
import dev.marquetry.SortKey;
import dev.marquetry.UnsupportedDataException;
import dev.marquetry.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowSinkTest extends ArrowCase {
    private static final ArrowType.Int INT = new ArrowType.Int(32, true);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "arrow_large_buffer_size = false",
                "arrow_large_buffer_size = true",
                "produce_arrow_string_view = true",
                "arrow_output_list_view = true"
            })
    void sortsWhatDuckDbSends(String setting) throws Exception {
        duck.execute("SET arrow_output_version = '" + (setting.contains("view") ? "1.4" : "1.0") + "'; SET " + setting);
        String query = "SELECT *, part::ENUM('k2', 'k1', 'k0') AS kind, moment::TIMESTAMP_S AS second FROM source";
        try (ArrowReader reader = duck.batches(query, allocator)) {
            Result result =
                    ArrowSink.writeAll(Marquetry.write().sortBy(SortKey.descending("id")), reader, at("out.parquet"));
            assertThat(result.rows()).isEqualTo(5000);
        }
        assertThat(duck.rows("FROM '" + at("out.parquet") + "'")).isEqualTo(duck.rows(query + " ORDER BY id DESC"));
    }

    @Test
    void theSchemaComesBackWhole() throws Exception {
        Field zoned = new Field(
                "at",
                new FieldType(
                        true,
                        new ArrowType.Timestamp(TimeUnit.SECOND, "Asia/Tokyo"),
                        null,
                        Map.of("PARQUET:field_id", "7")),
                null);
        Field array = new Field(
                "spans",
                FieldType.nullable(new ArrowType.FixedSizeList(2)),
                List.of(Field.nullable("item", new ArrowType.Duration(TimeUnit.MICROSECOND))));
        Schema schema = new Schema(List.of(zoned, array, Field.notNullable("n", INT)), Map.of("origin", "here"));
        try (ArrowSink sink = ArrowSink.open(Marquetry.write(), schema, at("out.parquet"))) {
            sink.commit();
        }
        try (ArrowReader reader =
                new DatasetReader(Marquetry.read(at("out.parquet")).open(), allocator)) {
            assertThat(reader.getVectorSchemaRoot().getSchema()).isEqualTo(schema);
        }
        assertThat(duck.rows("SELECT field_id FROM parquet_schema('" + at("out.parquet") + "') WHERE name = 'at'"))
                .containsExactly("{'field_id': 7}");
    }

    @Test
    void dictionariesMayChangeBetweenBatches() throws Exception {
        writeCoded(false, List.of("a", "b"), List.of("c"));
        assertThat(duck.rows("SELECT string_agg(word) w FROM '" + at("out.parquet") + "'"))
                .containsExactly("{'w': 'b,c'}");
    }

    @Test
    void anOrderedDictionaryKeepsItsUnusedCategories() throws Exception {
        writeCoded(true, List.of("unused", "low", "high"), List.of("low"));
        try (ArrowReader reader =
                new DatasetReader(Marquetry.read(at("out.parquet")).open(), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            assertThat(root.getVector(0).getField().getDictionary().isOrdered()).isTrue();
            assertThat(root.getVector(0)).hasToString("[2, 1]");
            assertThat(reader.lookup(0).getVector()).hasToString("[unused, low, high]");
        }
    }

    @Test
    void anOrderedDictionaryMayNotGrow() throws Exception {
        assertThatThrownBy(() -> writeCoded(true, List.of("a"), List.of("a", "b")))
                .isInstanceOf(UnsupportedDataException.class)
                .hasMessageContaining("column word");
        assertThat(contents(folder)).isEmpty();
    }

    @Test
    void leavesNothingWithoutACommitOrAfterAnotherSchema() throws Exception {
        try (IntVector numbers = new IntVector("n", allocator);
                VarCharVector texts = new VarCharVector("n", allocator)) {
            numbers.setSafe(0, 1);
            numbers.setValueCount(1);
            VectorSchemaRoot root = VectorSchemaRoot.of(numbers);
            try (ArrowSink sink = ArrowSink.open(Marquetry.write(), root.getSchema(), at("out"))) {
                sink.write(root);
            }
            try (ArrowSink sink = ArrowSink.open(Marquetry.write(), root.getSchema(), at("out"))) {
                sink.write(root);
                assertThatThrownBy(() -> sink.write(VectorSchemaRoot.of(texts))).isInstanceOf(UsageException.class);
                assertThatThrownBy(sink::commit).hasMessageContaining("closed");
            }
        }
        assertThat(contents(folder)).isEmpty();
    }

    @Test
    void refusesABatchWhoseRowCountIsStale() throws Exception {
        try (IntVector numbers = new IntVector("n", allocator)) {
            VectorSchemaRoot root = VectorSchemaRoot.of(numbers);
            numbers.setSafe(0, 1);
            numbers.setValueCount(1);
            try (ArrowSink sink = ArrowSink.open(Marquetry.write(), root.getSchema(), at("out"))) {
                assertThatThrownBy(() -> sink.write(root))
                        .isInstanceOf(UsageException.class)
                        .hasMessageContainingAll("column n has 1 values", "0 rows", "setRowCount");
            }
            ByteArrayOutputStream stream = new ByteArrayOutputStream();
            try (ArrowStreamWriter writer = new ArrowStreamWriter(root, null, stream)) {
                writer.writeBatch();
            }
            assertThatThrownBy(() -> Marquetry.write()
                            .writeArrowStream(new ByteArrayInputStream(stream.toByteArray()), at("out")))
                    .hasMessageContainingAll("column n", "1 values, but its batch has 0 rows");
        }
        assertThat(contents(folder)).isEmpty();
    }

    @Test
    void ignoresWhatLiesUnderANull() throws Exception {
        Field day = Field.notNullable("day", new ArrowType.Date(DateUnit.MILLISECOND));
        Schema schema = new Schema(List.of(
                new Field("s", FieldType.nullable(new ArrowType.Struct()), List.of(day)),
                new Field("l", FieldType.nullable(new ArrowType.FixedSizeList(1)), List.of(day))));
        try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
                ArrowSink sink = ArrowSink.open(Marquetry.write(), schema, at("out.parquet"))) {
            root.allocateNew();
            for (FieldVector parent : root.getFieldVectors()) {
                DateMilliVector days =
                        (DateMilliVector) parent.getChildrenFromFields().get(0);
                days.setSafe(0, 123);
                days.setSafe(1, 86_400_000);
                BitVectorHelper.setBit(parent.getValidityBuffer(), 1);
            }
            root.setRowCount(2);
            sink.write(root);
            sink.commit();
        }
        assertThat(duck.rows("SELECT s.day a, l[1] b, s IS NULL AND l IS NULL c FROM '" + at("out.parquet") + "'"))
                .containsExactly("{'a': NULL, 'b': NULL, 'c': true}", "{'a': 1970-01-02, 'b': 1970-01-02, 'c': false}");
    }

    @Test
    void takesHundredsOfColumnsOfViewsInLittleMemory() throws Exception {
        duck.execute("SET arrow_output_version = '1.4'; SET produce_arrow_string_view = true");
        String query = IntStream.range(0, 300)
                .mapToObj(i -> "'longer than a view " + i + "' c" + i)
                .collect(Collectors.joining(", ", "SELECT ", ""));
        try (ArrowReader reader = duck.batches(query, allocator)) {
            ArrowSink.writeAll(Marquetry.write().memory(Size.megabytes(64)), reader, at("out.parquet"));
        }
        assertThat(duck.rows("FROM '" + at("out.parquet") + "'")).isEqualTo(duck.rows(query));
    }

    @Test
    void anOrderedDictionaryMayRepeatAValueButNotReorder() throws Exception {
        assertThatThrownBy(() -> writeCoded(true, List.of("a", "b"), List.of("b", "a")))
                .hasMessageContaining("reorders");
        writeCoded(true, List.of("a", "b", "a"), List.of("a", "b", "a"));
        assertThat(duck.rows("SELECT string_agg(word) w FROM '" + at("out.parquet") + "'"))
                .containsExactly("{'w': 'a,a'}");
    }

    @Test
    void anArrowFileWithoutRowsKeepsItsCategoriesAndTheirOrderBindsAnAppend() throws Exception {
        try (VarCharVector words = new VarCharVector("words", allocator)) {
            words.setSafe(0, "low".getBytes(UTF_8));
            words.setValueCount(1);
            DictionaryEncoding encoding = new DictionaryEncoding(5, true, INT);
            Schema schema = new Schema(List.of(new Field("word", new FieldType(false, INT, encoding), null)));
            MapDictionaryProvider provider = new MapDictionaryProvider(new Dictionary(words, encoding));
            try (ArrowSink sink = ArrowSink.open(Marquetry.write(), schema, provider, at("out/a.arrow"))) {
                sink.commit();
            }
        }
        try (ArrowReader reader = arrowFile(folder.resolve("out/a.arrow"))) {
            assertThat(reader.getVectorSchemaRoot()
                            .getVector(0)
                            .getField()
                            .getDictionary()
                            .isOrdered())
                    .isTrue();
        }
        // Arrow Java loads no dictionary of a file without batches.
        assertThat(folder.resolve("out/a.arrow")).content(ISO_8859_1).contains("low");
        writeCoded(false, List.of("low"), List.of("low"));
        Job append = Marquetry.read(at("out.parquet")).format(Format.ARROW).ifExists(IfExists.APPEND);
        assertThatThrownBy(() -> append.writeTo(at("out"))).hasMessageContaining("columns differ");
    }

    @Test
    void secondsAreNotPromisedForFilesWithoutTheKey() throws Exception {
        try (ArrowReader reader = duck.batches("SELECT TIMESTAMP_S '2020-01-01' t", allocator)) {
            ArrowSink.writeAll(Marquetry.write(), reader, at("in/a.parquet"));
        }
        duck.execute("COPY (SELECT TIMESTAMP_MS '2020-01-01 00:00:00.5' t) TO '" + at("in/b.parquet") + "'");
        assertThat(duck.rows(new DatasetReader(Marquetry.read(at("in")).open(), allocator), allocator))
                .containsExactly("2020-01-01 00:00:00", "2020-01-01 00:00:00.5");
    }

    @Test
    void namesTheColumnThatCannotBeStored() {
        Field interval = Field.nullable("wait", new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO));
        Schema schema =
                new Schema(List.of(new Field("job", FieldType.nullable(new ArrowType.Struct()), List.of(interval))));
        assertThatThrownBy(() -> ArrowSink.open(Marquetry.write(), schema, at("out")))
                .isInstanceOf(UnsupportedDataException.class)
                .hasMessageContaining("column job.wait is of Arrow's type Interval");
    }

    /** Writes a batch for each dictionary, of one row that has its last value. */
    private void writeCoded(boolean ordered, List<String> first, List<String> second) {
        DictionaryEncoding encoding = new DictionaryEncoding(5, ordered, INT);
        Schema schema = new Schema(List.of(new Field("word", new FieldType(true, INT, encoding), null)));
        try (VarCharVector words = new VarCharVector("words", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
                ArrowSink sink = ArrowSink.open(
                        Marquetry.write(),
                        schema,
                        new MapDictionaryProvider(new Dictionary(words, encoding)),
                        at("out.parquet"))) {
            for (List<String> values : List.of(first, second)) {
                words.reset();
                for (int i = 0; i < values.size(); i++) {
                    words.setSafe(i, values.get(i).getBytes(UTF_8));
                }
                words.setValueCount(values.size());
                ((IntVector) root.getVector(0)).setSafe(0, values.size() - 1);
                root.setRowCount(1);
                sink.write(root);
            }
            sink.commit();
        }
    }
}
