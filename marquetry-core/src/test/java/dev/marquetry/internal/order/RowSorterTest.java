package dev.marquetry.internal.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Judges the sorter by the JDK's stable sort of the same keys as objects. */
class RowSorterTest {
    private static final double[] ODD_DOUBLES = {0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1), 1 / 0.0, -1 / 0.0};

    @Property(tries = 500, seed = "1")
    void agreesWithAStableSort(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 6_000) int size,
            @ForAll @IntRange(min = 1, max = 4) int keyCount) {
        Budget budget = new Budget(1 << 26);
        try (Arena arena = budget.open()) {
            Table table = new Table(new Random(seed), size, budget, arena);
            for (int key = 0; key < keyCount; key++) {
                table.addKey();
            }
            int[] expected = IntStream.range(0, size)
                    .boxed()
                    .sorted(table.order)
                    .mapToInt(row -> row)
                    .toArray();

            // The later rounds find the order of a shared dictionary settled.
            for (int round = 0; round < 3; round++) {
                assertThat(Arrays.copyOf(RowSorter.indexes(table.keys, table.vectors, size, arena), size))
                        .isEqualTo(expected);
            }
        }
    }

    private static final class Table {
        final List<Key> keys = new ArrayList<>();
        final List<Vector> vectors = new ArrayList<>();
        Comparator<Integer> order = Comparator.comparingInt(row -> 0);
        private final Random random;
        private final int size;
        private final Budget budget;
        private final Arena arena;

        Table(Random random, int size, Budget budget, Arena arena) {
            this.random = random;
            this.size = size;
            this.budget = budget;
            this.arena = arena;
        }

        void addKey() {
            int shift = random.nextInt(Long.SIZE);
            long centre = random.nextBoolean() ? 0 : random.nextLong();
            Supplier<Long> number = () -> centre + (random.nextLong() >> shift);
            BiConsumer<Vector, Long> word = (vector, value) -> vector.integers().appendRun(value, 1);
            switch (random.nextInt(6)) {
                case 0 -> add(SortOrder.SIGNED, false, number, Long::compare, word);
                case 1 -> add(SortOrder.UNSIGNED, false, number, Long::compareUnsigned, word);
                case 2 ->
                    add(
                            SortOrder.DOUBLE,
                            false,
                            () -> random.nextInt(9) == 0
                                    ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]
                                    : (double) number.get(),
                            Comparator.comparingDouble(value -> value + 0.0),
                            (vector, value) -> word.accept(vector, Double.doubleToRawLongBits(value)));
                case 3 -> {
                    String prefix = "p".repeat(random.nextInt(20));
                    add(
                            SortOrder.BYTES,
                            true,
                            () -> prefix + Long.toString(number.get(), 3).replace('0', '\0'),
                            String::compareTo,
                            (vector, text) -> append(vector, text.getBytes(UTF_8)));
                }
                case 4 -> {
                    int scale = random.nextInt(3) * random.nextInt(40);
                    add(
                            SortOrder.DECIMAL,
                            true,
                            () -> BigInteger.valueOf(number.get()).shiftLeft(scale),
                            BigInteger::compareTo,
                            (vector, value) -> append(vector, signExtended(value, random.nextInt(12))));
                }
                default -> {
                    int days = 1 << random.nextInt(20);
                    add(
                            SortOrder.INT96,
                            true,
                            () -> new Instant96(
                                    2_440_588 + random.nextInt(-days, days),
                                    Math.abs(random.nextLong() >> Math.max(shift, 16))),
                            Comparator.comparingInt(Instant96::day).thenComparingLong(Instant96::nanoseconds),
                            (vector, value) -> append(vector, value.bytes()));
                }
            }
        }

        private <T> void add(
                SortOrder sortOrder,
                boolean binary,
                Supplier<T> values,
                Comparator<T> ascending,
                BiConsumer<Vector, T> append) {
            Key key = new Key(keys.size(), sortOrder, random.nextBoolean(), random.nextBoolean());
            Comparator<T> directed = key.descending() ? ascending.reversed() : ascending;
            Comparator<T> whole = key.nullsFirst() ? Comparator.nullsFirst(directed) : Comparator.nullsLast(directed);
            List<T> pool = Stream.generate(values)
                    .limit(1 + random.nextInt(1 + (size >> random.nextInt(8))))
                    .toList();
            int nullsInTen = random.nextBoolean() ? 0 : random.nextInt(11);
            List<T> column = new ArrayList<>();
            for (int row = 0; row < size; row++) {
                column.add(random.nextInt(10) < nullsInTen ? null : pool.get(random.nextInt(pool.size())));
            }
            arrange(column, whole);

            Vector vector = new Vector(new Shape(binary, binary ? 0 : Long.BYTES, 1, 0), size, arena);
            for (T value : column) {
                vector.definitions().appendRun(value == null ? 0 : 1, 1);
                if (value != null) {
                    append.accept(vector, value);
                }
            }
            vector.addRows(size);
            if (binary && random.nextBoolean()) {
                Recoding.tryCodes(vector, SharedDictionary.ofBytes(0, new AtomicLong(1 << 22), budget), arena);
            }
            keys.add(key);
            vectors.add(vector);
            order = order.thenComparing(column::get, whole);
        }

        /** Leaves a column in no order, reversed, in a few ordered stretches, or ordered but for a few rows. */
        private <T> void arrange(List<T> column, Comparator<T> whole) {
            switch (random.nextInt(5)) {
                case 0 -> column.sort(whole.reversed());
                case 1 -> {
                    for (int from = 0, to; from < size; from = to) {
                        to = random.nextInt(from, size) + 1;
                        column.subList(from, to).sort(whole);
                    }
                }
                case 2 -> {
                    column.sort(whole);
                    for (int late = random.nextInt(9); late > 0; late--) {
                        column.add(random.nextInt(size), column.remove(random.nextInt(size)));
                    }
                }
                default -> {}
            }
        }

        private static void append(Vector vector, byte[] bytes) {
            vector.binaries().append(bytes, 0, bytes.length);
        }

        private static byte[] signExtended(BigInteger value, int extra) {
            byte[] shortest = value.toByteArray();
            byte[] bytes = new byte[extra + shortest.length];
            Arrays.fill(bytes, (byte) (shortest[0] >> 7));
            System.arraycopy(shortest, 0, bytes, extra, shortest.length);
            return bytes;
        }
    }

    private record Instant96(int day, long nanoseconds) {
        byte[] bytes() {
            return ByteBuffer.allocate(12)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(nanoseconds)
                    .putInt(day)
                    .array();
        }
    }
}
