package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.parquet.file.EncodedRowGroup;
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

/**
 * Orders a source's rows by their keys and hands them on as encoded row groups. With sort keys, everything is read
 * before anything is written. Without, the input is read in waves, and after each one every partition that has a row
 * group's worth is written, so the job streams.
 */
public final class Engine {
    /** The chunks of one batch at most, since their metadata is on the heap until they are written. */
    private static final int CHUNKS_PER_BATCH = 4096;

    /** Rows that wait are copied out of their runs once those hold this many times more written ones. */
    private static final int WRITTEN_PER_WAITING = 4;

    private final Context context;
    private final Source source;
    private final RowGroupSink sink;
    private final Meter meter;
    private final StripeSorter sorter;
    private final RunMerger merger;
    private final RowGroupEncoder encoder;
    private final Partitions partitions;
    private final List<Run> runs = new ArrayList<>();
    private Grid grid;
    private boolean calibrated;
    private long rowsRead;

    /**
     * What the engine did.
     *
     * @param rowsAtEnd the rows that were still waiting when the input ended
     * @param limits the sizes that it chose, by name
     */
    public record Outcome(long rows, long rowsAtEnd, Map<String, Long> limits) {}

    private Engine(Context context, Source source, RowGroupSink sink) {
        this.context = context;
        this.source = source;
        this.sink = sink;
        this.meter = context.resources().meter();
        this.sorter = new StripeSorter(context);
        this.merger = new RunMerger(context);
        this.encoder = new RowGroupEncoder(context);
        this.partitions = new Partitions(context);
        this.grid = new Grid(context.sizes().rowGroupRows(), context.plan().maxFileRows());
    }

    public static Outcome run(Source source, Plan plan, RowGroupSink sink, Tapes tapes, Resources resources) {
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
        List<Stripe> stripes = source.stripes(sizes.blockRows(), sizes.readThreads());
        long waveRows = context.plan().sortKeys().isEmpty() ? sizes.waveRows() : Long.MAX_VALUE;
        meter.begin(Meter.Phase.READ, source.rows());
        for (int first = 0, end = 0; first < stripes.size(); first = end) {
            for (long rows = 0; end < stripes.size() && rows < waveRows; end++) {
                rows += stripes.get(end).rows();
            }
            read(stripes.subList(first, end));
            if (end < stripes.size() && write(false) > 0) {
                dropWritten();
            }
        }
        long rowsAtEnd = write(true);
        runs.forEach(Run::close);
        Map<String, Long> limits = new LinkedHashMap<>();
        limits.put("block_rows", (long) sizes.blockRows());
        limits.put("row_group_rows", grid.groupRows());
        limits.put("fan_in", (long) sizes.fanIn());
        limits.put("read_threads", (long) sizes.readThreads());
        limits.put("write_threads", (long) sizes.writeThreads());
        return new Outcome(rowsRead, rowsAtEnd, limits);
    }

    private void read(List<Stripe> stripes) {
        List<List<Block>> blocks = new ArrayList<>(Collections.nCopies(stripes.size(), List.of()));
        context.workers().limit(context.sizes().readThreads());
        context.workers().forEachWithinBudget(stripes.size(), i -> blocks.set(i, sorter.sort(stripes.get(i))));
        List<Block> all = new ArrayList<>();
        blocks.forEach(all::addAll);
        context.workers().forEachWithinBudget(all.size(), i -> partitions.add(partitions.sharesOf(all.get(i))));
        for (Block block : all) {
            runs.add(new Run(List.of(block)));
            rowsRead += block.rows();
        }
    }

    /** Writes what can be written, and returns how many rows that were. */
    private long write(boolean atEnd) {
        if (!calibrated && !runs.isEmpty()) {
            calibrate();
        }
        List<Span> spans = partitions.takeWritable(grid, atEnd);
        long rows = rowsOf(spans);
        if (rows == 0) {
            return 0;
        }
        Meter progress = atEnd ? meter : Meter.SILENT;
        if (!context.plan().keys().isEmpty()) {
            merger.reduce(runs, progress);
        }
        progress.begin(Meter.Phase.WRITE, rows);
        int groupsPerBatch =
                Math.max(1, CHUNKS_PER_BATCH / context.plan().outputs().size());
        // Small inputs are spread over the threads, as far as they have row groups.
        long batchRows =
                Math.min(context.sizes().batchRows(), rows / context.sizes().writeThreads() + 1);
        Batch.forEach(
                context,
                new Cuts(context, runs),
                grid.batches(spans, batchRows, groupsPerBatch),
                grid::rowGroups,
                (batch, groups) -> deliver(groups, encoder.encode(batch, groups), progress));
        return rows;
    }

    /** Hands on the row groups that are within the limits, and returns the others in smaller pieces. */
    private List<Span> deliver(List<Span> spans, List<EncodedRowGroup> rowGroups, Meter progress) {
        List<Span> again = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            EncodedRowGroup rowGroup = rowGroups.get(i);
            double excess =
                    (double) rowGroup.uncompressedSize() / context.plan().rowGroupBytes();
            if (context.plan().maxFileBytes() < Long.MAX_VALUE) {
                excess = Math.max(
                        excess,
                        (double) sink.fileBytes(rowGroup) / context.plan().maxFileBytes());
            }
            if (excess > 1 && span.rows() > 1) {
                again.addAll(span.divide((long) Math.ceil(excess * 1.1)));
                rowGroup.close();
            } else {
                sink.accept(span.partition(), span.firstRow(), rowGroup, span.last());
                progress.advance(span.rows());
            }
        }
        return again;
    }

    /**
     * Where a file holds only a few row groups, sizes them so that a whole number nearly fills it. What rows take on
     * disk depends on their order and codec, so it is measured on a trial row group.
     */
    private void calibrate() {
        calibrated = true;
        long limit = context.plan().maxFileBytes();
        double rowBytes = context.columns().bytesPerRow(context.columns().outputs());
        long held = Run.rows(runs);
        if (limit / 6.0 > rowBytes * Math.min(grid.groupRows(), source.rows())) {
            return;
        }
        long[] rows = {(long) Math.max(1, Math.min((double) Math.min(held, grid.groupRows()), limit / rowBytes))};
        long[] bytes = {0};
        List<List<Span>> trial = List.of(List.of(new Span(-1, 0, 0, rows[0], false)));
        Batch.forEach(context, new Cuts(context, runs), trial, spans -> spans, (batch, spans) -> {
            try (EncodedRowGroup rowGroup = encoder.encode(batch, spans).get(0)) {
                rows[0] = rowGroup.rows();
                bytes[0] = sink.fileBytes(rowGroup);
            }
            return List.of();
        });
        double fileRows = 0.94 * limit * rows[0] / bytes[0];
        grid = new Grid((long) Math.max(1, fileRows / Math.ceil(fileRows / grid.groupRows())), grid.fileRows());
    }

    /** Frees runs whose rows are all written. A rare partition can pin every run, so its rows are copied out. */
    private void dropWritten() {
        int dropped = 0;
        while (dropped < runs.size() && partitions.tryDrop(runs.get(dropped))) {
            runs.get(dropped++).close();
        }
        runs.subList(0, dropped).clear();
        List<Span> waiting = partitions.unwritten();
        long written = Run.rows(runs) - rowsOf(waiting);
        if (written
                > Math.max(
                        WRITTEN_PER_WAITING * rowsOf(waiting),
                        2 * context.sizes().waveRows())) {
            merger.replace(runs, waiting, Meter.SILENT);
            partitions.dropWritten();
        }
    }

    private static long rowsOf(List<Span> spans) {
        long rows = 0;
        for (Span span : spans) {
            rows += span.rows();
        }
        return rows;
    }
}
