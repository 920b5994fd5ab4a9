package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Steps 1 and 2 alone, for the map side of a shuffle: makes a source's runs and hands them on, block by block. */
public final class RunMaker {
    private final Context context;
    private final Consumer<Rows> consumer;

    /** A block of a run. Rows with equal keys are in input order, within a block and from one to the next. */
    public interface Rows {
        int count();

        /** A range of a column that is a key or an output. Any codes are of listed bytes. */
        Vector read(int column, int from, int to, Arena arena);
    }

    private RunMaker(Context context, Consumer<Rows> consumer) {
        this.context = context;
        this.consumer = consumer;
    }

    /** Runs that would have fewer than {@code leastRows} are first merged into one. Otherwise none is held. */
    public static void run(
            Source source, Plan plan, long leastRows, Tapes tapes, Resources resources, Consumer<Rows> consumer) {
        try (Columns columns = new Columns(source, plan, resources.budget())) {
            Sizes sizes = Sizes.of(source, plan, columns, resources);
            new RunMaker(new Context(plan, columns, sizes, tapes, resources), consumer)
                    .run(source.stripes(sizes.blockRows(), sizes.readThreads()), sizes.blockRows() < leastRows);
        }
    }

    private void run(List<Stripe> stripes, boolean merges) {
        StripeSorter sorter = new StripeSorter(context);
        List<Run> runs = new ArrayList<>();
        int step = context.sizes().readThreads();
        for (int first = 0; first < stripes.size(); first += step) {
            List<Stripe> wave = stripes.subList(first, Math.min(stripes.size(), first + step));
            List<List<Block>> blocks = new ArrayList<>(Collections.nCopies(wave.size(), List.of()));
            context.workers().limit(step);
            context.workers().forEachWithinBudget(wave.size(), i -> blocks.set(i, sorter.sort(wave.get(i))));
            blocks.forEach(some -> some.forEach(block -> runs.add(new Run(List.of(block)))));
            if (!merges) {
                handOn(runs);
            }
        }
        if (runs.size() > 1) {
            RunMerger merger = new RunMerger(context);
            merger.reduce(runs, Meter.SILENT);
            merger.replace(runs, List.of(Span.ofRanks(0, Run.rows(runs))), Meter.SILENT);
        }
        handOn(runs);
    }

    private void handOn(List<Run> runs) {
        for (Run run : runs) {
            for (Block block : run.blocks()) {
                try (block) {
                    consumer.accept(rowsOf(block));
                }
            }
        }
        runs.clear();
    }

    private Rows rowsOf(Block block) {
        return new Rows() {
            @Override
            public int count() {
                return block.rows();
            }

            @Override
            public Vector read(int column, int from, int to, Arena arena) {
                context.workers().checkStopped();
                Vector rows = context.columns().join(column, List.of(new Slice(block, from, to)), arena);
                if (!rows.hasListedBytes()) {
                    rows.decoded();
                }
                return rows;
            }
        };
    }
}
