package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Orders a source's rows by their keys and hands them on as encoded row groups. With sort keys, everything is read
 * before anything is written. Without, the input is read in waves, and after each one every partition that has a row
 * group's worth is written, so the job streams.
 */
public final class Engine {
    /** Rows that wait are copied out of their runs once those hold this many times more written ones. */
    private static final int WRITTEN_PER_WAITING = 4;

    /** What the heap holds for a column: its schema, its options, and the metadata of its chunks that await writing. */
    private static final long BYTES_PER_COLUMN = 3 << 10;

    /** The objects of this many columns fit in the heap that every job has beside its budget. */
    private static final int UNCHARGED_COLUMNS = 2048;

    /** A wave that leaves less than this in memory is light, as rows in long runs are. */
    private static final int LIGHT_WAVE_BYTES = 1 << 20;

    /** How many times its planned length a wave may grow to; less for light ones, whose many cuts each visit every run. */
    private static final int LONGEST_WAVE = 8;

    private static final int LONGEST_LIGHT_WAVE = 4;

    private final Context context;
    private final Source source;

    private final Meter meter;
    private final StripeSorter sorter;
    private final RunMerger merger;
    private final RowGroupCopier copier;
    private final RowGroupWriter writer;
    private final Partitions partitions;
    private final List<Run> runs = new ArrayList<>();
    private long rowGroupsCopied;
    private long rowsRead;

    /**
     * What the engine did.
     *
     * @param bytesAtEnd the stored size of the rows that were still waiting when the input ended
     * @param limits the sizes that it chose, by name
     */
    public record Outcome(long rows, long rowGroups, long rowGroupsCopied, long bytesAtEnd, Map<String, Long> limits) {}

    private Engine(Context context, Source source, RowGroupSink sink) {
        this.context = context;
        this.source = source;

        this.meter = context.resources().meter();
        this.sorter = new StripeSorter(context);
        this.merger = new RunMerger(context);
        this.copier = new RowGroupCopier(context, source.schema());
        this.writer = new RowGroupWriter(context, sink);
        this.partitions = new Partitions(context);
    }

    public static Outcome run(Source source, Plan plan, RowGroupSink sink, Tapes tapes, Resources resources) {
        resources
                .budget()
                .setAside(BYTES_PER_COLUMN * Math.max(0, plan.outputs().size() - UNCHARGED_COLUMNS));
        try (Columns columns = new Columns(source, plan, resources.budget())) {
            Sizes sizes = Sizes.of(
                    source,
                    plan,
                    columns,
                    resources.budget().limit(),
                    resources.workers().threads());
            return new Engine(new Context(plan, columns, sizes, tapes, resources), source, sink).run();
        }
    }

    private Outcome run() {
        Sizes sizes = context.sizes();
        List<Stripe> stripes = source.stripes(
                sizes.blockRows(),
                sizes.readThreads(),
                copier.leastRows(),
                context.plan().copies() ? context.plan().rowGroupRows() : 0);
        boolean streams = context.plan().sortKeys().isEmpty();
        int waves = 1;
        meter.begin(Meter.Phase.READ, source.rows());
        for (int first = 0, end = 0; first < stripes.size(); first = end) {
            for (long rows = 0; end < stripes.size() && (!streams || rows < waves * sizes.waveRows()); end++) {
                rows += stripes.get(end).rows();
            }
            read(stripes.subList(first, end));
            boolean light = context.tapes().heldBytes() + context.tapes().spilledBytes() < LIGHT_WAVE_BYTES;
            boolean wrote = end < stripes.size() && write(false);
            if (wrote) {
                dropWritten();
            }
            // Threads idle at the end of each wave, which is worth it only where a wave frees memory.
            waves = wrote && !light ? 1 : Math.min(2 * waves, light ? LONGEST_LIGHT_WAVE : LONGEST_WAVE);
        }
        long bytesBefore = writer.bytes();
        write(true);
        runs.forEach(Run::close);
        Map<String, Long> limits = new LinkedHashMap<>();
        limits.put("block_rows", (long) sizes.blockRows());
        limits.put("row_group_rows", writer.grid().groupRows());
        limits.put("fan_in", (long) sizes.fanIn());
        limits.put("read_threads", (long) sizes.readThreads());
        limits.put("write_threads", (long) sizes.writeThreads());
        return new Outcome(rowsRead, writer.rowGroups(), rowGroupsCopied, writer.bytes() - bytesBefore, limits);
    }

    private void read(List<Stripe> stripes) {
        RowGroupCopier.@Nullable Copy[] copies = new RowGroupCopier.Copy[stripes.size()];
        List<List<Block>> blocks = new ArrayList<>(Collections.nCopies(stripes.size(), List.of()));
        context.workers().limit(context.sizes().readThreads());
        context.workers().forEachWithinBudget(stripes.size(), i -> {
            copies[i] = copier.tryCopy(stripes.get(i));
            if (copies[i] == null) {
                blocks.set(i, sorter.sort(stripes.get(i)));
                stripes.get(i).release();
            }
        });
        List<Block> unplaced = new ArrayList<>();
        for (int i = 0; i < stripes.size(); i++) {
            unplaced.addAll(blocks.get(i));
            RowGroupCopier.Copy copy = copies[i];
            if (copy != null) {
                addRuns(unplaced);
                unplaced.clear();
                place(copy, stripes.get(i));
            }
        }
        addRuns(unplaced);
    }

    private void addRuns(List<Block> blocks) {
        context.workers().forEachWithinBudget(blocks.size(), i -> partitions.add(partitions.sharesOf(blocks.get(i))));
        for (Block block : blocks) {
            runs.add(new Run(List.of(block)));
            rowsRead += block.rows();
        }
    }

    /** A copy is given up if it would leave the few rows before it as a row group of their own; it takes them in. */
    private void place(RowGroupCopier.Copy copy, Stripe stripe) {
        int partition = copy.partition();
        long waiting = partitions.waiting(partition);
        if ((waiting > 0 && copier.isSmall(waiting)) || writer.excess(copy.rowGroup()) > 1) {
            copy.rowGroup().close();
            List<Block> blocks = new ArrayList<>();
            context.workers().forEachWithinBudget(1, only -> blocks.addAll(sorter.sort(stripe)));
            addRuns(blocks);
            partitions.close(partition, writer.grid());
        } else {
            long rows = copy.rowGroup().rows();
            partitions.close(partition, writer.grid());
            writer.accept(partition, partitions.addCopy(partition, rows), copy.rowGroup(), false);
            rowsRead += rows;
            rowGroupsCopied++;
            meter.advance(rows);
        }
    }

    /** Writes what can be written, and returns whether there was any. */
    private boolean write(boolean atEnd) {
        writer.calibrate(runs, source.rows());
        List<Span> spans = partitions.takeWritable(writer.grid(), atEnd);
        if (spans.isEmpty()) {
            return false;
        }
        Meter progress = atEnd ? meter : Meter.SILENT;
        if (!context.plan().keys().isEmpty()) {
            merger.reduce(runs, progress);
        }
        writer.write(runs, spans, progress);
        return true;
    }

    /** Frees runs whose rows are all written. A rare partition can pin every run, so its rows are copied out. */
    private void dropWritten() {
        int dropped = 0;
        while (dropped < runs.size() && partitions.tryDrop(runs.get(dropped))) {
            runs.get(dropped++).close();
        }
        runs.subList(0, dropped).clear();
        List<Span> waiting = partitions.unwritten();
        long written = Run.rows(runs) - Span.rows(waiting);
        if (written
                > Math.max(
                        WRITTEN_PER_WAITING * Span.rows(waiting),
                        2 * context.sizes().waveRows())) {
            merger.replace(runs, waiting, Meter.SILENT);
            partitions.dropWritten();
        }
    }
}
