package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads the keys of one portion for a {@link Census}. */
final class KeyScan {
    private static final int STRIPE_ROWS = 1 << 20;
    private static final int BLOCK_ROWS = 64 * 1024;

    /** The dictionaries of the keys may take this part of the budget. */
    private static final int DICTIONARY_PART = 10;

    private final Source source;
    private final Plan plan;
    private final int portion;
    private final long stride;
    private final int longestKey;
    private final Resources resources;
    private final @Nullable Partitioner partitioner;
    private final int sourceCount;
    private final int[] inputs;
    private final @Nullable SharedDictionary[] dictionaries;

    KeyScan(Source source, Plan plan, int portion, long stride, int longestKey, Resources resources) {
        this.source = source;
        this.plan = plan;
        this.portion = portion;
        this.stride = stride;
        this.longestKey = longestKey;
        this.resources = resources;
        this.partitioner = Recipe.partitionerOf(plan);
        this.sourceCount = source.schema().columns().size();
        BitSet needed = new BitSet();
        plan.keys().forEach(key -> needed.set(key.column()));
        plan.derived().forEach(derived -> derived.inputs().forEach(needed::set));
        this.inputs = needed.get(0, sourceCount).stream().toArray();
        this.dictionaries = new SharedDictionary[sourceCount];
    }

    void run(Census total) {
        AtomicLong allowance = new AtomicLong(resources.budget().limit() / DICTIONARY_PART);
        for (int column : inputs) {
            if (shape(column).binary()) {
                dictionaries[column] = SharedDictionary.ofBytes(shape(column).width(), allowance, resources.budget());
            }
        }
        List<Stripe> stripes = source.stripes(STRIPE_ROWS, resources.workers().threads());
        resources.workers().forEachWithinBudget(stripes.size(), i -> total.add(scan(stripes.get(i), i)));
        Arrays.stream(dictionaries).filter(Objects::nonNull).forEach(SharedDictionary::close);
        if (partitioner != null) {
            total.oddities().or(partitioner.oddities());
        }
    }

    private Census scan(Stripe stripe, int number) {
        return resources.workers().shrinking(BLOCK_ROWS, blockRows -> {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                return new Pass(new SplittableRandom((long) portion << Integer.SIZE | number))
                        .run(reader, blockRows, arena);
            }
        });
    }

    private Shape shape(int column) {
        return Shape.of(source.schema().column(column));
    }

    private final class Pass {
        private final Census census = new Census();
        private final SplittableRandom random;
        private long[] counts = new long[1];
        private long untilSample;

        Pass(SplittableRandom random) {
            this.random = random;
            this.untilSample = random.nextLong(stride);
        }

        Census run(StripeReader stripe, int blockRows, Arena arena) {
            List<ColumnReader> readers = new ArrayList<>();
            try {
                for (int column : inputs) {
                    readers.add(stripe.column(column, dictionaries[column], arena));
                }
                for (long left = stripe.rows(); left > 0; left -= blockRows) {
                    resources.workers().checkStopped();
                    try (Arena blockArena = arena.open()) {
                        int rows = (int) Math.min(left, blockRows);
                        List<Vector> keys = readKeys(readers, rows, blockArena);
                        count(keys.get(0), blockArena);
                        sample(keys, rows, blockArena);
                    }
                }
            } finally {
                readers.forEach(ColumnReader::close);
            }
            for (int partition = 0; partition < counts.length; partition++) {
                if (counts[partition] > 0) {
                    partition(partition).rows += counts[partition];
                }
            }
            return census;
        }

        private List<Vector> readKeys(List<ColumnReader> readers, int rows, Arena arena) {
            Vector[] vectors = new Vector[sourceCount + plan.derived().size()];
            for (int i = 0; i < inputs.length; i++) {
                vectors[inputs[i]] = new Vector(shape(inputs[i]), rows, arena);
                readers.get(i).read(rows, vectors[inputs[i]]);
            }
            int next = sourceCount;
            for (DerivedColumn derived : plan.derived()) {
                vectors[next++] = derived.compute(
                        derived.inputs().stream().map(input -> vectors[input]).toList(), rows, arena);
            }
            return plan.keys().stream().map(key -> vectors[key.column()]).toList();
        }

        private void count(Vector firstKey, Arena arena) {
            if (partitioner == null) {
                counts[0] += firstKey.rows();
                return;
            }
            if (counts.length < partitioner.count()) {
                counts = Arrays.copyOf(counts, 2 * partitioner.count());
            }
            long[] batch = arena.longs(Values.BATCH);
            for (int from = 0; from < firstKey.rows(); from += Values.BATCH) {
                int length = Math.min(Values.BATCH, firstKey.rows() - from);
                firstKey.integers().read(from, length, batch);
                for (int i = 0; i < length; i++) {
                    counts[(int) batch[i]]++;
                }
            }
        }

        /** The gaps are random, so that periodic data does not bias the sample. */
        private void sample(List<Vector> keys, int rows, Arena arena) {
            for (; untilSample < rows; untilSample += random.nextLong(1, 2 * stride)) {
                int row = (int) untilSample;
                List<@Nullable Scalar> values = new ArrayList<>();
                try (Arena scratch = arena.open()) {
                    for (int key = partitioner == null ? 0 : 1; key < keys.size(); key++) {
                        Vector one = keys.get(key).select(Selection.range(row, 1), scratch);
                        values.add(shorten(Scalar.ofRow(one, 0), plan.keys().get(key), one.shape()));
                    }
                }
                int number =
                        partitioner == null ? 0 : (int) keys.get(0).integers().get(row);
                partition(number).samples.add(new Census.Sample(values, portion));
            }
            untilSample -= rows;
        }

        /** A splitter need not be a key that occurs, so a prefix of text will do. */
        private @Nullable Scalar shorten(@Nullable Scalar value, Key key, Shape shape) {
            return value instanceof Scalar.Binary text
                            && text.bytes().length > longestKey
                            && key.order() == SortOrder.BYTES
                            && shape.width() == 0
                    ? new Scalar.Binary(Arrays.copyOf(text.bytes(), longestKey))
                    : value;
        }

        private Census.Partition partition(int number) {
            return census.partition(partitioner == null ? "" : partitioner.path(number));
        }
    }
}
