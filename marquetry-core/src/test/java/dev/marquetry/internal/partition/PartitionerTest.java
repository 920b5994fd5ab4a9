package dev.marquetry.internal.partition;

import static dev.marquetry.internal.partition.Keys.SCHEMA;
import static dev.marquetry.internal.partition.Keys.arena;
import static dev.marquetry.internal.partition.Keys.partitioner;
import static dev.marquetry.internal.partition.Keys.paths;
import static dev.marquetry.internal.partition.Keys.pathsOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionerTest {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k      | NULL                      | k=%4EULL
            k      | null                      | k=%6Eull
            k      | AC/DC                     | k=AC%2FDC
            k      | ../..                     | k=..%2F..
            k      | a+b                       | k=a+b
            k      | a b                       | k=a b
            k      | a%20b                     | k=a%2520b
            k      | 01001                     | k=01001
            k      | é                         | k=é
            int    | -42                       | int=-42
            int    |                           | int=__HIVE_DEFAULT_PARTITION__
            flag   | true                      | flag=true
            double | 1                         | double=1.0
            price  | 1.5                       | price=1.50
            date   | 2024-01-02                | date=2024-01-02
            us     | 2024-01-02T11:04:05+08:00 | us=2024-01-02 03%3A04%3A05
            int96  | 2024-01-02 03:04:05.123   | int96=2024-01-02 03%3A04%3A05.123
            """)
    void spellsFoldersAsSparkDoes(String key, String value, String folder) {
        assertThat(paths(partitioner(key), value)).containsExactly(folder);
    }

    @Test
    void keepsLookalikesApart() {
        Partitioner partitioner = partitioner("k");
        String[] texts = {"a", "A", "01", "1", "", null, "NULL", "a/b", "a%2Fb", "é", "e\u0301"};

        List<String> paths = paths(partitioner, texts);

        assertThat(paths).doesNotHaveDuplicates().contains("k=", "k=" + NULL);
        for (int partition = 0; partition < texts.length; partition++) {
            assertThat(partitioner.values(partition))
                    .isEqualTo(Collections.singletonList(texts[paths.indexOf(partitioner.path(partition))]));
        }
        assertThat(partitioner.notes()).singleElement().asString().contains("k= Spark refuses");
    }

    @Test
    void mergesEmptyTextWithNullWhenAsked() {
        Partitioner partitioner = new Partitioner(Keys.parse("k"), 1, true);

        assertThat(paths(partitioner, "", null)).containsOnly("k=" + NULL);
        assertThat(partitioner.notes()).singleElement().asString().contains("as null");
    }

    @Test
    void keepsZerosApartAndSaysWhenNansAreMerged() {
        Partitioner partitioner = partitioner("double");
        assertThat(paths(partitioner, "0", "-0", "NaN")).containsExactly("double=0.0", "double=-0.0", "double=NaN");
        assertThat(partitioner.notes()).isEmpty();

        assertThat(pathsOf(partitioner, List.of(new Scalar.Word(-1)))).containsExactly("double=NaN");

        assertThat(partitioner.count()).isEqualTo(3);
        assertThat(partitioner.notes()).singleElement().asString().contains("--keep-keys");
    }

    @Test
    void givesOneFolderToADecimalHoweverPadded() {
        Partitioner partitioner = partitioner("loose");

        assertThat(pathsOf(partitioner, List.of(binary(5), binary(0, 5)))).containsOnly("loose=0.05");
        assertThat(partitioner.count()).isEqualTo(1);
    }

    @Test
    void refusesTextThatNoFolderCanHold() {
        assertThatThrownBy(() -> paths(partitioner("k"), NULL)).hasMessageContainingAll("column k", NULL);
        assertThatThrownBy(() -> pathsOf(partitioner("k"), List.of(binary(0xFF))))
                .hasMessageContaining("column k holds text that is not UTF-8");
        assertThat(paths(partitioner("k"), "a".repeat(253))).containsExactly("k=" + "a".repeat(253));
        for (String text : List.of("a".repeat(254), "é".repeat(127), "/".repeat(85), "a".repeat(100_000))) {
            assertThatThrownBy(() -> paths(partitioner("k"), text))
                    .hasMessageContainingAll("column k", "255", "truncate(N,k)");
        }
    }

    @Test
    void stopsAtTheLimit() {
        Partitioner partitioner = new Partitioner(Keys.parse("int"), 2, false);
        assertThat(paths(partitioner, "1", "2", "1")).containsExactly("int=1", "int=2", "int=1");

        assertThatThrownBy(() -> paths(partitioner, "3"))
                .hasMessageContainingAll("more than 2 partitions", "bucket(", "--max-partitions")
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.USAGE));
    }

    @Test
    void neverExpandsRuns() {
        Partitioner partitioner = partitioner("k", "long");
        Arena small = new Budget(1 << 20).open();
        SharedDictionary dictionary = dictionary();
        List<Vector> vectors = vectors(partitioner, small);
        Scalar.appendRows(binary('x'), 600_000_000, vectors.get(0), dictionary, small);
        Scalar.appendRows(null, 400_000_000, vectors.get(0));
        Scalar.appendRows(new Scalar.Word(7), 500_000_000, vectors.get(1));
        Scalar.appendRows(new Scalar.Word(8), 500_000_000, vectors.get(1));

        Vector numbers = partitioner.compute(vectors, 1_000_000_000, small);

        assertThat(IntStream.of(499_999_999, 500_000_000, 599_999_999, 600_000_000)
                        .mapToObj(
                                row -> partitioner.path((int) numbers.integers().get(row))))
                .containsExactly("k=x/long=7", "k=x/long=8", "k=x/long=8", "k=" + NULL + "/long=8");
    }

    /** Each block has its own mix of runs, codes, ranges and nulls, and many are numbered at once. */
    @Test
    void agreesWithRowByRowSpelling() {
        Partitioner partitioner = partitioner("k", "month(ms)", "long", "truncate(1,k)");
        SharedDictionary dictionary = dictionary();
        Set<String> expected = ConcurrentHashMap.newKeySet();

        IntStream.range(0, 60).parallel().forEach(seed -> {
            Random random = new Random(seed);
            int rows = random.nextInt(3_000);
            int longestRun = seed % 3 == 0 ? 400 : 2;
            int nullPercent = new int[] {0, 0, 20, 20, 100}[seed % 5];
            long spacing = random.nextBoolean() ? 1 : 1L << 40;
            SharedDictionary codes = seed % 2 == 0 ? dictionary : null;
            Arena arena = arena();
            List<Vector> vectors = vectors(partitioner, arena);
            List<List<String>> texts = new ArrayList<>();
            for (int key = 0; key < 3; key++) {
                texts.add(new ArrayList<>());
                while (texts.get(key).size() < rows) {
                    int length = Math.min(rows - texts.get(key).size(), 1 + random.nextInt(longestRun));
                    long number = key == 1 ? random.nextLong(-9_000_000_000L, 9_000_000_000L) : random.nextInt(9) - 4;
                    String text = key == 1
                            ? Instant.ofEpochMilli(number).toString().substring(0, 7)
                            : Long.toString(number * spacing);
                    Scalar value = key == 0
                            ? new Scalar.Binary(text.getBytes(UTF_8))
                            : new Scalar.Word(key == 1 ? number : number * spacing);
                    boolean isNull = random.nextInt(100) < nullPercent;
                    Scalar.appendRows(isNull ? null : value, length, vectors.get(key), codes, arena);
                    texts.get(key).addAll(Collections.nCopies(length, isNull ? NULL : text));
                }
            }

            Vector numbers = partitioner.compute(vectors, rows, arena);

            assertThat(numbers.rows()).isEqualTo(rows);
            for (int row = 0; row < rows; row++) {
                String k = texts.get(0).get(row);
                String path = "k=" + k + "/ms_month=" + texts.get(1).get(row) + "/long="
                        + texts.get(2).get(row) + "/k_trunc=" + (k.equals(NULL) ? k : k.substring(0, 1));
                assertThat(partitioner.path((int) numbers.integers().get(row))).isEqualTo(path);
                expected.add(path);
            }
        });

        assertThat(partitioner.count()).isEqualTo(expected.size());
    }

    private static List<Vector> vectors(Partitioner partitioner, Arena arena) {
        return partitioner.inputs().stream()
                .map(column -> new Vector(Shape.of(SCHEMA.column(column)), 0, arena))
                .toList();
    }

    private static SharedDictionary dictionary() {
        return SharedDictionary.ofBytes(0, new AtomicLong(1 << 20), new Budget(1 << 24));
    }

    private static Scalar binary(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return new Scalar.Binary(bytes);
    }
}
