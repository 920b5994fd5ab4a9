package dev.marquetry.internal.metadata;

import static dev.marquetry.internal.metadata.KeyFixtures.ARROW;
import static dev.marquetry.internal.metadata.KeyFixtures.arrow;
import static dev.marquetry.internal.metadata.KeyFixtures.column;
import static dev.marquetry.internal.metadata.KeyFixtures.copy;
import static dev.marquetry.internal.metadata.KeyFixtures.file;
import static dev.marquetry.internal.metadata.KeyFixtures.json;
import static dev.marquetry.internal.metadata.KeyFixtures.pandas;
import static dev.marquetry.internal.metadata.KeyFixtures.range;
import static dev.marquetry.internal.metadata.KeyFixtures.schema;
import static dev.marquetry.internal.metadata.KeyFixtures.sort;
import static dev.marquetry.internal.metadata.KeyFixtures.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

class FooterKeysTest {
    private static final Schema ONE = schema("optional int64 a;");

    @Test
    void carriesUnknownKeysByteForByteInOrder() {
        List<KeyValue> keys = List.of(
                KeyValue.of("z", "1"),
                new KeyValue(new byte[] {-1, ':', 0}, new byte[] {-2, 0}),
                KeyValue.of("pandas", pandas(range(0, 5))),
                new KeyValue(new byte[] {'m'}, null),
                KeyValue.of("empty", ""),
                KeyValue.of("z", "2"));
        FooterKeys both = FooterKeys.of(keys, ONE, "a", 5).merge(FooterKeys.of(keys, ONE, "b", 5));

        assertThat(both.carry(sort(ONE))).isEqualTo(new CarriedKeys(keys, List.of()));
    }

    @Test
    void dropsKeysThatDifferOrThatOnlySomeFilesHave() {
        FooterKeys first = file("a", ONE, "same", "1", "job", "1", "rare", "1", "m", "");
        FooterKeys second = FooterKeys.of(
                List.of(KeyValue.of("job", "2"), KeyValue.of("same", "1"), new KeyValue(new byte[] {'m'}, null)),
                ONE,
                "b",
                1);

        CarriedKeys carried = first.merge(second).carry(copy(ONE));

        assertThat(carried.keys()).containsExactly(KeyValue.of("same", "1"));
        assertThat(carried.notes()).singleElement().asString().endsWith("disagree: job, m, rare");
    }

    @Test
    void neverCarriesThePartitionKey() {
        String arrow = arrow(Map.of(FooterKeys.PARTITION_KEY, "old", "k", "v"), List.of());

        CarriedKeys carried =
                file("a", ONE, FooterKeys.PARTITION_KEY, "old", ARROW, arrow).carry(copy(ONE));

        assertThat(texts(carried)).containsOnlyKeys(ARROW);
        assertThat(arrow(carried).getCustomMetadata()).isEqualTo(Map.of("k", "v"));
    }

    @Test
    void copiesAnUnreadableKeyUntilItNeedsMending() {
        FooterKeys keys = file("a.parquet", ONE, ARROW, "AAAA", "geo", "{\"columns\": [");

        assertThat(texts(keys.carry(sort(ONE)))).isEqualTo(Map.of(ARROW, "AAAA", "geo", "{\"columns\": ["));
        CarriedKeys changed = keys.carry(copy(schema("optional int64 b;")));
        assertThat(changed.keys()).isEmpty();
        assertThat(changed.notes()).singleElement().asString().endsWith("read in a.parquet: ARROW:schema, geo");
    }

    @Test
    void givesOneResultForAnyOrderAndGrouping() {
        List<FooterKeys> files = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            files.add(individual(i));
        }
        CarriedKeys expected =
                files.stream().reduce(FooterKeys::merge).orElseThrow().carry(sort(ONE));
        assertThat(texts(expected)).containsOnlyKeys("shared", "pandas", "geo", ARROW, "org.apache.spark.version");

        Random random = new Random(1);
        for (int trial = 0; trial < 30; trial++) {
            List<FooterKeys> parts = new ArrayList<>(files);
            while (parts.size() > 1) {
                FooterKeys one = parts.remove(random.nextInt(parts.size()));
                parts.add(one.merge(parts.remove(random.nextInt(parts.size()))));
            }
            assertThat(parts.get(0).carry(sort(ONE))).isEqualTo(expected);
        }
    }

    @Test
    void staysSmallWhenEveryFileHasItsOwnValuesAndSurvivesSerialisation() throws Exception {
        FooterKeys all = individual(0);
        for (int i = 1; i < 3000; i++) {
            all = all.merge(individual(i));
        }

        byte[] bytes = serialise(all);

        assertThat(bytes.length).isLessThan(20_000);
        FooterKeys back = (FooterKeys) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
        assertThat(back.carry(sort(ONE))).isEqualTo(all.carry(sort(ONE)));
    }

    @Test
    void holdsOneCopyOfEqualValues() throws IOException {
        String large = "x".repeat(100_000);
        FooterKeys all = file("0", ONE, ARROW, large, "custom", large);
        for (int i = 1; i < 50; i++) {
            all = file(String.valueOf(i), ONE, ARROW, large, "custom", large).merge(all);
        }

        assertThat(serialise(all).length).isBetween(200_000, 205_000);
    }

    private static FooterKeys individual(int i) {
        String pandas = pandas(range(0, i), column("a", "int64", i % 2 == 0 ? "Int64" : "int64"));
        Field field =
                new Field("a", new FieldType(true, new ArrowType.Int(64, true), null, Map.of("part" + i, "")), null);
        return file(
                "file" + i,
                ONE,
                i % 2 == 0 ? "shared" : "key" + i,
                i % 2 == 0 ? "v" : "",
                i % 2 == 0 ? "key" + i : "shared",
                i % 2 == 0 ? "" : "v",
                "job",
                "job" + i,
                "org.apache.spark.version",
                "3.5." + i,
                "pandas",
                pandas,
                "geo",
                json("{'primary_column': 'a', 'columns': {'a': {'bbox': [0, 0, 1, " + i + "]}}}"),
                ARROW,
                arrow(Map.of("pandas", pandas), List.of(field)));
    }

    private static byte[] serialise(FooterKeys keys) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(keys);
        }
        return bytes.toByteArray();
    }
}
