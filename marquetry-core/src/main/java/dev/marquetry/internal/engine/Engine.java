package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.Estimate;
import dev.marquetry.internal.source.Feed;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.Tally;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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

    private final RowGroupSink sink;
    private final boolean streams;
    private final Meter meter;
    private final RowGroupCopier copier;
    private final Partitions partitions;
    private final List<Run> runs = new ArrayList<>();

    /** These two are replaced when rows that arrive call for other sizes. */
    private Context context;

    private RowGroupWriter writer;

    /** Until a feed has ended, there may be any number. */
    private long inputRows = Long.MAX_VALUE;

    private int waves = 1;
    private long earlierRowGroups;
    private long rowGroupsCopied;
    private long rowsRead;

    /**
     * What the engine did.
     *
     * @param bytesAtEnd the stored size of the rows that were still waiting when the input ended
     * @param limits the sizes that it chose, by name
     */
    public record Outcome(long rows, long rowGroups, long rowGroupsCopied, long bytesAtEnd, Map<String, Long> limits) {}

    private Engine(Context context, Schema schema, RowGroupSink sink) {
        this.context = context;
        this.sink = sink;
        this.streams = context.plan().sortKeys().isEmpty();
        this.meter = context.resources().meter();
        this.copier = new RowGroupCopier(context, schema);
        this.writer = new RowGroupWriter(context, sink);
        this.partitions = new Partitions(context);
    }

    public static Outcome run(Source source, Plan plan, RowGroupSink sink, Tapes tapes, Resources resources) {
        return run(source, plan, sink, tapes, resources, engine -> engine.take(source));
    }

    /** The same for rows that arrive. The caller begins the phase of reading, since it knows when they may. */
    public static Outcome run(Feed feed, Plan plan, RowGroupSink sink, Tapes tapes, Resources resources) {
        return run(new Tally(feed.schema()), plan, sink, tapes, resources, engine -> engine.take(feed));
    }

    private static Outcome run(
            Estimate rows, Plan plan, RowGroupSink sink, Tapes tapes, Resources resources, Consumer<Engine> take) {
        resources
                .budget()
                .setAside(BYTES_PER_COLUMN * Math.max(0, plan.outputs().size() - UNCHARGED_COLUMNS));
        try (Columns columns = new Columns(rows, plan, resources.budget())) {
            Sizes sizes = Sizes.of(rows, plan, columns, resources);
            Engine engine = new Engine(new Context(plan, columns, sizes, tapes, resources), rows.schema(), sink);
            take.accept(engine);
            return engine.finish();
        }
    }

    private void take(Source source) {
        Sizes sizes = context.sizes();
        List<Stripe> stripes = source.stripes(
                sizes.blockRows(),
                sizes.readThreads(),
                copier.leastRows(),
                context.plan().copies() ? context.plan().rowGroupRows() : 0);
        inputRows = source.rows();
        meter.begin(Meter.Phase.READ, inputRows);
        for (int first = 0, end = 0; first < stripes.size(); first = end) {
            for (long rows = 0; end < stripes.size() && (!streams || rows < waves * sizes.waveRows()); end++) {
                rows += stripes.get(end).rows();
            }
            read(stripes.subList(first, end), sizes);
            if (end < stripes.size()) {
                endWave();
            }
        }
    }

    /** A wave ends as soon as every thread has a batch to write, since reading more would not be quicker. */
    private void take(Feed feed) {
        Forecast forecast = new Forecast(context, feed.schema());
        long waveStart = 0;
        for (boolean last = false; !last; ) {
            int known = runs.size();
            try (Feed.Portion portion = feed.next()) {
                Sizes sizes = forecast.forReading(portion);
                read(portion.stripes(sizes.blockRows(), sizes.readThreads()), sizes);
                forecast.add(portion, runs.subList(known, runs.size()));
                last = portion.isLast();
            }
            Sizes sizes = forecast.forWriting();
            if (writer.rowGroups() == 0 || Forecast.differ(context.sizes(), sizes)) {
                resize(sizes);
            }
            long waveRows = Math.min(sizes.waveRows(), (long) sizes.writeThreads() * sizes.batchRows());
            if (streams && !last && rowsRead - waveStart >= waves * waveRows) {
                endWave();
                forecast.keep(Span.rows(partitions.unwritten()));
                waveStart = rowsRead;
            }
        }
        inputRows = rowsRead;
    }

    private void resize(Sizes sizes) {
        earlierRowGroups += writer.rowGroups();
        context = sized(sizes);
        writer = new RowGroupWriter(context, sink);
    }

    private Context sized(Sizes sizes) {
        return new Context(context.plan(), context.columns(), sizes, context.tapes(), context.resources());
    }

    private void endWave() {
        boolean light = context.tapes().heldBytes() + context.tapes().spilledBytes() < LIGHT_WAVE_BYTES;
        boolean wrote = write(false);
        if (wrote) {
            dropWritten();
        }
        // Threads idle at the end of each wave, which is worth it only where a wave frees memory.
        waves = wrote && !light ? 1 : Math.min(2 * waves, light ? LONGEST_LIGHT_WAVE : LONGEST_WAVE);
    }

    private Outcome finish() {
        long bytesBefore = writer.bytes();
        write(true);
        runs.forEach(Run::close);
        Sizes sizes = context.sizes();
        Map<String, Long> limits = new LinkedHashMap<>();
        limits.put("block_rows", (long) sizes.blockRows());
        limits.put("row_group_rows", writer.grid().groupRows());
        limits.put("fan_in", (long) sizes.fanIn());
        limits.put("read_threads", (long) sizes.readThreads());
        limits.put("write_threads", (long) sizes.writeThreads());
        long rowGroups = earlierRowGroups + writer.rowGroups();
        return new Outcome(rowsRead, rowGroups, rowGroupsCopied, writer.bytes() - bytesBefore, limits);
    }

    private void read(List<Stripe> stripes, Sizes sizes) {
        StripeSorter sorter = new StripeSorter(sized(sizes));
        RowGroupCopier.@Nullable Copy[] copies = new RowGroupCopier.Copy[stripes.size()];
        List<List<Block>> blocks = new ArrayList<>(Collections.nCopies(stripes.size(), List.of()));
        context.workers().limit(sizes.readThreads());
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
                place(copy, stripes.get(i), sorter);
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
    private void place(RowGroupCopier.Copy copy, Stripe stripe, StripeSorter sorter) {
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
        writer.calibrate(runs, inputRows);
        List<Span> spans = partitions.takeWritable(writer.grid(), atEnd);
        if (spans.isEmpty()) {
            return false;
        }
        Meter progress = atEnd ? meter : Meter.SILENT;
        if (!context.plan().keys().isEmpty()) {
            new RunMerger(context).reduce(runs, progress);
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
            new RunMerger(context).replace(runs, waiting, Meter.SILENT);
            partitions.dropWritten();
        }
    }
}
