package dev.marquetry.internal.cluster;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Samples some columns of a source. The rows are cut into equal stretches and one is taken from each, at a place that
 * depends only on the stretch's number. So threads, memory and the input's row groups do not change the sample, and
 * periodic data does not bias it.
 */
final class Sampler {
    private static final int MAX_SLOTS = 1 << 16;

    /** What the sampled binary values of all columns may take together, outside the budget. */
    private static final int MAX_BYTES = 8 << 20;

    private static final int STRIPE_ROWS = 1 << 20;
    private static final int READ_ROWS = 4096;

    private final List<Column> columns;
    private final Resources resources;
    private final long rows;
    private final int slots;
    private final List<Sample> samples = new ArrayList<>();

    private Sampler(List<Column> columns, long rows, Resources resources) {
        this.columns = columns;
        this.resources = resources;
        this.rows = rows;
        this.slots = (int) Math.min(rows, MAX_SLOTS);
        for (Column column : columns) {
            samples.add(new Sample(Shape.of(column), slots, MAX_BYTES / columns.size()));
        }
    }

    static List<Sample> take(List<Column> columns, Source source, Resources resources) {
        Workers workers = resources.workers();
        List<Stripe> stripes = source.stripes(STRIPE_ROWS, workers.threads());
        // Only an open stripe knows how many of its rows pass the filter.
        long[] starts = new long[stripes.size() + 1];
        workers.forEachWithinBudget(stripes.size(), stripe -> {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripes.get(stripe).open(arena)) {
                starts[stripe + 1] = reader.rows();
            }
        });
        for (int stripe = 0; stripe < stripes.size(); stripe++) {
            starts[stripe + 1] += starts[stripe];
        }
        Sampler sampler = new Sampler(columns, starts[stripes.size()], resources);
        workers.forEachWithinBudget(
                stripes.size(), stripe -> sampler.sample(stripes.get(stripe), starts[stripe], starts[stripe + 1]));
        return sampler.samples;
    }

    /** Bits that look random and are always the same for a slot. */
    static long scramble(int slot) {
        return new SplittableRandom(slot).nextLong();
    }

    private void sample(Stripe stripe, long start, long end) {
        int firstSlot = firstSlotFrom(start);
        int endSlot = firstSlotFrom(end);
        if (firstSlot == endSlot) {
            return;
        }
        for (int readRows = READ_ROWS; ; readRows /= 16) {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                for (int column = 0; column < columns.size(); column++) {
                    sampleColumn(reader, column, start, firstSlot, endSlot, readRows);
                }
                return;
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY
                        || !resources.workers().isAlone()
                        || readRows == 1) {
                    throw failure;
                }
            }
        }
    }

    private void sampleColumn(StripeReader stripe, int index, long start, int firstSlot, int endSlot, int readRows) {
        Column column = columns.get(index);
        try (Arena arena = resources.budget().open();
                ColumnReader reader = stripe.column(column.index(), null, arena)) {
            Vector vector = new Vector(Shape.of(column), readRows, arena);
            long end = rowOf(endSlot - 1) + 1;
            long next = start;
            for (int slot = firstSlot; slot < endSlot; slot++) {
                long row = rowOf(slot);
                while (next <= row) {
                    resources.workers().checkStopped();
                    vector.clear();
                    reader.read((int) Math.min(readRows, end - next), vector);
                    next += vector.rows();
                }
                samples.get(index).put(slot, vector, (int) (row - next) + vector.rows());
            }
        }
    }

    private int firstSlotFrom(long row) {
        int slot = (int) (row * slots / Math.max(1, rows));
        while (slot < slots && rowOf(slot) < row) {
            slot++;
        }
        return slot;
    }

    private long rowOf(int slot) {
        long first = slot * rows / slots;
        return first + Math.floorMod(scramble(slot), (slot + 1) * rows / slots - first);
    }
}
