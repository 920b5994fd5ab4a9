package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Outline;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.task.Tasks;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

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
        if (resources.scheduler() != null && source instanceof Dataset dataset) {
            return takeInPortions(columns, dataset, new Tasks(resources));
        }
        List<Stripe> stripes = stripesOf(source, resources);
        long[] starts = startsOf(stripes, resources);
        Sampler sampler = new Sampler(columns, starts[stripes.size()], resources);
        sampler.sample(stripes, starts, 0);
        return sampler.samples;
    }

    /** The same sample, taken by a cluster. Under a filter, it first counts the rows of each portion. */
    private static List<Sample> takeInPortions(List<Column> columns, Dataset dataset, Tasks tasks) {
        Outline outline = dataset.outline();
        List<Portion> portions = Portion.of(dataset, tasks.scheduler());
        List<Long> counts = !dataset.dropsRows()
                ? portions.stream().map(Portion::rows).toList()
                : tasks.map(
                        "Count rows",
                        0,
                        portions,
                        (portion, attempt) -> attempt.run(own -> {
                            long[] starts = startsOf(stripesOf(outline.open(portion, own), own), own);
                            return starts[starts.length - 1];
                        }));
        long[] firstRows = new long[counts.size() + 1];
        for (int i = 0; i < counts.size(); i++) {
            firstRows[i + 1] = firstRows[i] + counts.get(i);
        }
        Tasks.Gathering<Portion, List<Sample>> sample = (some, first, own) -> {
            Sampler sampler = new Sampler(columns, firstRows[firstRows.length - 1], own);
            for (int i = 0; i < some.size(); i++) {
                List<Stripe> stripes = stripesOf(outline.open(some.get(i), own), own);
                sampler.sample(stripes, startsOf(stripes, own), firstRows[first + i]);
            }
            return sampler.samples;
        };
        return tasks.gather(
                "Sample for the Hilbert curve", 0, portions, Portion.PER_LIGHT_TASK, sample, (all, more) -> {
                    for (int column = 0; column < all.size(); column++) {
                        all.get(column).add(more.get(column));
                    }
                    return all;
                });
    }

    private static List<Stripe> stripesOf(Source source, Resources resources) {
        return source.stripes(STRIPE_ROWS, resources.workers().threads());
    }

    /** The rows before each stripe, and then all. Only an open stripe knows how many of its rows pass the filter. */
    private static long[] startsOf(List<Stripe> stripes, Resources resources) {
        long[] starts = new long[stripes.size() + 1];
        resources.workers().forEachWithinBudget(stripes.size(), stripe -> {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripes.get(stripe).open(arena)) {
                starts[stripe + 1] = reader.rows();
            }
        });
        for (int stripe = 0; stripe < stripes.size(); stripe++) {
            starts[stripe + 1] += starts[stripe];
        }
        return starts;
    }

    private void sample(List<Stripe> stripes, long[] starts, long firstRow) {
        resources
                .workers()
                .forEachWithinBudget(
                        stripes.size(), i -> sample(stripes.get(i), firstRow + starts[i], firstRow + starts[i + 1]));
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
        resources.workers().<@Nullable Void>shrinking(READ_ROWS, readRows -> {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                reader.expect(columns.stream().map(Column::index).toList(), Long.MAX_VALUE);
                for (int column = 0; column < columns.size(); column++) {
                    sampleColumn(reader, column, start, firstSlot, endSlot, readRows);
                }
                return null;
            }
        });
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
