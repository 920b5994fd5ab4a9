package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Step 3: merges runs into longer ones, with the same batches that finish row groups. */
final class RunMerger {
    private final Context context;
    private final ColumnGroups groups;

    RunMerger(Context context) {
        this.context = context;
        this.groups = context.columns()
                .storedGroups(context.sizes().batchRows(), context.sizes().writeThreads());
    }

    /** Merges as few runs as leave no more than the fan-in. Only neighbours merge, which keeps the order stable. */
    void reduce(List<Run> runs, Meter meter) {
        int fanIn = context.sizes().fanIn();
        while (runs.size() > fanIn) {
            List<Integer> counts = new ArrayList<>();
            int taken = 0;
            for (int excess = runs.size() - fanIn; excess > 0 && taken + 1 < runs.size(); ) {
                int count = Math.min(Math.min(fanIn, excess + 1), runs.size() - taken);
                counts.add(count);
                taken += count;
                excess -= count - 1;
            }
            // The latest runs are taken, since earlier ones may be the long results of earlier merges.
            int position = runs.size() - taken;
            meter.begin(Meter.Phase.MERGE, Run.rows(runs.subList(position, runs.size())));
            for (int count : counts) {
                List<Run> group = runs.subList(position, position++ + count);
                replace(group, List.of(Span.ofRanks(0, Run.rows(group))), meter);
            }
        }
    }

    /** Replaces some runs with one that holds the rows of the given spans. */
    void replace(List<Run> runs, List<Span> spans, Meter meter) {
        int batchRows = context.sizes().batchRows();
        Map<Long, Block> blocks = new ConcurrentSkipListMap<>();
        List<List<Span>> batches = new Grid(batchRows, Long.MAX_VALUE).batches(spans, batchRows, Integer.MAX_VALUE);
        Batch.forEach(context, new Cuts(context, runs), batches, planned -> planned, (batch, parts) -> {
            long rank = parts.get(0).rank();
            Span all = Span.ofRanks(rank, parts.get(parts.size() - 1).endRank() - rank);
            blocks.put(rank, store(batch, all));
            meter.advance(all.rows());
            return List.of();
        });
        runs.forEach(Run::close);
        runs.clear();
        if (!blocks.isEmpty()) {
            runs.add(new Run(new ArrayList<>(blocks.values())));
        }
    }

    private Block store(Batch batch, Span span) {
        Block block = new Block((int) span.rows(), groups);
        try (Arena arena = context.arena()) {
            Selection order = batch.orderOf(span, arena);
            context.workers()
                    .forEach(
                            groups.count(),
                            group -> block.store(
                                    group,
                                    (column, target) ->
                                            batch.join(column, target).select(order, target),
                                    context.tapes()));
            return block;
        } catch (RuntimeException e) {
            block.close();
            throw e;
        }
    }
}
