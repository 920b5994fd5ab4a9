package dev.marquetry.internal.hilbert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.order.Recoding;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.partition.Keys;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class HilbertKeyTest {
    private static final int ROWS = 20_000;
    private static final int[] X = new Random(1).ints(100_000, 0, 1_000_000).toArray();
    private static final int[] Y = new Random(2).ints(100_000, 0, 1_000_000).toArray();
    private static final Data PLAIN_X = new Data("long", row -> new Scalar.Word(X[row]));
    private static final Data PLAIN_Y = new Data("int", row -> new Scalar.Word(Y[row]));

    @Test
    void dependsOnRanksAlone() {
        long[] plain = positions(ROWS, PLAIN_X, PLAIN_Y);
        Clock int96 = new Clock(1, true, true);

        for (Data same : List.of(
                new Data("long", row -> new Scalar.Word((long) Math.pow(X[row] - 1_000, 3))),
                new Data("ulong", row -> new Scalar.Word((long) X[row] << 44)),
                new Data("double", row -> new Scalar.Word(Double.doubleToLongBits(-Math.exp(X[row] / -2e3)))),
                new Data(
                        "loose",
                        row -> new Scalar.Binary(
                                BigInteger.valueOf(X[row] - 9_999).pow(5).toByteArray())),
                new Data("int96", row -> int96.at(0, X[row] * 1_000_000_007L)),
                new Data("k", row -> text("https://example.org/".repeat(3) + (1_000_000 + X[row]))),
                new Data("k", row -> text(X[row] / 400_000 + "/shared/by/many/" + (1_000_000 + X[row]))))) {
            assertThat(positions(ROWS, same, PLAIN_Y)).as(same.name).isEqualTo(plain);
        }
    }

    @Test
    void ranksNullsLastAndCodesAsTheirValues() {
        long[] numbers = positions(ROWS, new Data("long", row -> new Scalar.Word(X[row] % 9)), PLAIN_Y);

        long[] coded = positions(ROWS, new Data("k", row -> X[row] % 9 == 8 ? null : text("v" + X[row] % 9)), PLAIN_Y);

        assertThat(coded).isEqualTo(numbers);
    }

    @Test
    void letsFiltersOnEitherColumnSkip() {
        long[] positions = positions(X.length, PLAIN_X, PLAIN_Y);

        // Squares would give an eighth; sorting by the other column gives all.
        assertThat(shareRead(positions, X, 1_000_000)).isLessThan(0.2);
        assertThat(shareRead(positions, Y, 1_000_000)).isLessThan(0.2);
    }

    @Test
    void spreadsFewValuesOverTheAxis() {
        int[] flags = IntStream.of(X).map(x -> x < 900_000 ? 0 : 1).toArray();

        long[] positions = positions(X.length, new Data("flag", row -> new Scalar.Word(flags[row])), PLAIN_Y);

        assertThat(shareRead(positions, flags, 1)).as("groups with both flags").isLessThan(0.05);
        assertThat(shareRead(positions, Y, 1_000_000)).isLessThan(0.1);
    }

    @Test
    void samplesTheSameWhateverTheThreadsStripesAndMemory() {
        // Long enough that the sample is thinned, and that the small budget cannot hold a full read.
        String prefix = "p".repeat(1_000);
        List<Data> data = List.of(new Data("k", row -> text(prefix + (1_000_000 + X[row]))), PLAIN_Y);

        long[] positions = positions(key(new Rows(data, 70_000, 70_000), 1, 1 << 28), data, ROWS);

        assertThat(positions(key(new Rows(data, 70_000, 9_001), 3, 6 << 20), data, ROWS))
                .isEqualTo(positions);
        assertThat(shareRead(positions, X, 1_000_000)).isLessThan(0.2);
    }

    @Test
    void takesColumnsWithoutValues() {
        List<Data> data = List.of(new Data("k", row -> null), new Data("long", row -> null), PLAIN_Y);

        assertThat(shareRead(positions(ROWS, data.toArray(Data[]::new)), Y, 1_000_000))
                .isLessThan(0.05);
        assertThat(positions(key(new Rows(data, 0, 1), 1, 1 << 24), data, 3)).containsOnly(0);
    }

    @Test
    void refusesTooFewOrRepeatedColumns() {
        assertThatThrownBy(() -> positions(1, PLAIN_X)).hasMessageContaining("from 2 to 16 columns, not 1");
        assertThatThrownBy(() -> positions(1, PLAIN_X, PLAIN_X)).hasMessageContaining("names long twice");
    }

    /** The share of 64 row groups whose bounds hold a random point. */
    private static double shareRead(long[] positions, int[] values, int range) {
        int[] ordered = IntStream.range(0, positions.length)
                .boxed()
                .sorted(Comparator.comparingLong(row -> positions[row]))
                .mapToInt(row -> values[row])
                .toArray();
        return IntStream.range(0, 64)
                .mapToObj(group -> IntStream.range(group * ordered.length / 64, (group + 1) * ordered.length / 64)
                        .map(i -> ordered[i])
                        .summaryStatistics())
                .mapToDouble(bounds -> (bounds.getMax() - bounds.getMin()) / 64.0 / range)
                .sum();
    }

    private static long[] positions(int rows, Data... data) {
        return positions(key(new Rows(List.of(data), rows, 7_000), 2, 1 << 26), List.of(data), rows);
    }

    private static long[] positions(HilbertKey key, List<Data> data, int rows) {
        Arena arena = Keys.arena();
        List<Vector> vectors = new ArrayList<>();
        for (Data column : data) {
            Vector vector = new Vector(Shape.of(column.column()), rows, arena);
            column.append(0, rows, vector);
            Recoding.tryCodes(vector, SharedDictionary.ofBytes(0, new AtomicLong(1 << 10), new Budget(1 << 24)), arena);
            vectors.add(vector);
        }
        long[] positions = new long[rows];
        key.compute(vectors, rows, arena).integers().read(0, rows, positions);
        return positions;
    }

    private static HilbertKey key(Rows source, int threads, long memory) {
        List<Column> columns = source.data.stream().map(Data::column).toList();
        return Workers.run(threads, workers -> {
            try (Codecs codecs = new Codecs()) {
                Resources resources =
                        new Resources(new LocalStorage(), new Budget(memory), workers, codecs, Meter.SILENT);
                return HilbertKey.of(columns, source, resources);
            }
        });
    }

    private static Scalar text(String text) {
        return new Scalar.Binary(text.getBytes(UTF_8));
    }

    private record Data(String name, IntFunction<@Nullable Scalar> values) {
        Column column() {
            return ColumnLookup.column(Keys.SCHEMA, name);
        }

        void append(int from, int count, Vector target) {
            for (int row = from; row < from + count; row++) {
                Scalar.appendRows(values.apply(row), 1, target);
            }
        }
    }

    private record Rows(List<Data> data, long rows, int stripeRows) implements Source {
        @Override
        public Schema schema() {
            return Keys.SCHEMA;
        }

        @Override
        public ColumnWeight weight(int column) {
            return new ColumnWeight(rows, 0, 0, 0);
        }

        @Override
        public List<Stripe> stripes(int wanted, int threads) {
            return IntStream.iterate(0, first -> first < rows, first -> first + stripeRows)
                    .<Stripe>mapToObj(first -> new Part(data, first, Math.min(stripeRows, rows - first)))
                    .toList();
        }
    }

    private record Part(List<Data> data, int first, long rows) implements Stripe, StripeReader {
        @Override
        public StripeReader open(Arena arena) {
            return this;
        }

        @Override
        public ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena) {
            Data chosen = data.stream()
                    .filter(each -> each.column().index() == column)
                    .findFirst()
                    .orElseThrow();
            return new ColumnReader() {
                private int next = first;

                @Override
                public void read(int count, Vector target) {
                    chosen.append(next, count, target);
                    next += count;
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public void close() {}
    }
}
