package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.order.RowSorter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The rows between two cuts, with their keys ordered once. Their slices are joined in the order of their runs, so the
 * stable sort of the joined keys is the merge of the slices, and every column follows it with one gather.
 */
final class Batch {
    private final Context context;
    private final long firstRank;
    private final List<Slice> slices;
    private final Selection order;

    /** Orders the rows from the first span to the last. */
    Batch(Context context, Cuts cuts, List<Span> spans, Arena arena) {
        Span first = spans.get(0);
        Span last = spans.get(spans.size() - 1);
        this.context = context;
        this.firstRank = first.rank();
        this.slices = cuts.between(firstRank, last.endRank());
        boolean onePartition = first.partition() >= 0 && first.partition() == last.partition();
        List<Key> keys = slices.size() == 1
                ? List.of()
                : onePartition ? context.plan().sortKeys() : context.plan().keys();
        try (Arena keyArena = arena.open()) {
            List<Vector> vectors = new ArrayList<>();
            keys.forEach(key -> vectors.add(join(key.column(), keyArena)));
            this.order = RowSorter.order(keys, vectors, (int) (last.endRank() - firstRank), arena);
        }
    }

    /**
     * Finishes batches in parallel. A batch that runs out of memory even alone is halved, down to a single row.
     *
     * @param expand turns a planned batch into the spans that {@code step} is to see
     * @param step does what it can of some spans and returns the rest; if it fails, it must have done none
     */
    static void forEach(
            Context context,
            Cuts cuts,
            List<List<Span>> planned,
            UnaryOperator<List<Span>> expand,
            BiFunction<Batch, List<Span>, List<Span>> step) {
        List<Deque<List<Span>>> unfinished = new ArrayList<>();
        planned.forEach(spans -> unfinished.add(new ArrayDeque<>(List.of(spans))));
        context.workers().limit(context.sizes().writeThreads());
        context.workers().forEachWithinBudget(planned.size(), index -> {
            Deque<List<Span>> queue = unfinished.get(index);
            while (!queue.isEmpty()) {
                List<Span> spans = expand.apply(queue.getFirst());
                try (Arena arena = context.arena()) {
                    List<Span> rest = step.apply(new Batch(context, cuts, spans, arena), spans);
                    queue.removeFirst();
                    if (!rest.isEmpty()) {
                        queue.addFirst(rest);
                    }
                } catch (Failure failure) {
                    List<Span> parts = spans.size() > 1 ? spans : spans.get(0).divide(2);
                    if (failure.kind() != Failure.Kind.MEMORY
                            || !context.workers().isAlone()
                            || parts.size() == 1) {
                        throw failure;
                    }
                    queue.removeFirst();
                    queue.addFirst(parts.subList(parts.size() / 2, parts.size()));
                    queue.addFirst(parts.subList(0, parts.size() / 2));
                }
            }
        });
    }

    /** Where a span's rows are in a joined column. */
    Selection orderOf(Span span, Arena arena) {
        return order.slice((int) (span.rank() - firstRank), (int) span.rows(), arena);
    }

    /** A column's slices, one after another. */
    Vector join(int column, Arena arena) {
        context.workers().checkStopped();
        return context.columns().join(column, slices, arena);
    }
}
