package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Turns spans of the runs into row groups for the sink. Their size is planned from estimates and then checked: one that
 * turns out over a limit is encoded again in pieces, so the limits hold however the rows are skewed.
 */
final class RowGroupWriter {
    /** The chunks of one batch at most, since their metadata is on the heap until they are written. */
    private static final int CHUNKS_PER_BATCH = 4096;

    /** A file that holds this many row groups is filled well enough by chance. */
    private static final double MANY_ROW_GROUPS = 6;

    /** Row groups are sized to fill this much of a file, which leaves room for rows to vary. */
    private static final double FILL = 0.94;

    private final Context context;
    private final Plan plan;
    private final RowGroupSink sink;
    private final RowGroupEncoder encoder;
    private final AtomicLong rowGroups = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private Grid grid;
    private boolean calibrated;

    RowGroupWriter(Context context, RowGroupSink sink) {
        this.context = context;
        this.plan = context.plan();
        this.sink = sink;
        this.encoder = new RowGroupEncoder(context, sink.format());
        this.grid = new Grid(context.sizes().rowGroupRows(), plan.maxFileRows());
    }

    Grid grid() {
        return grid;
    }

    long rowGroups() {
        return rowGroups.get();
    }

    /** The stored size of the row groups so far. */
    long bytes() {
        return bytes.get();
    }

    /**
     * Where a file holds only a few row groups, sizes them so that a whole number nearly fills it. What rows take on
     * disk depends on their order and codec, so the first call that has any measures it on a trial row group.
     */
    void calibrate(List<Run> runs, long inputRows) {
        double limit = (double) plan.maxFileBytes();
        double rowBytes = context.columns().bytesPerRow(context.columns().outputs());
        if (calibrated
                || runs.isEmpty()
                || limit > MANY_ROW_GROUPS * rowBytes * Math.min(grid.groupRows(), inputRows)) {
            return;
        }
        calibrated = true;
        long rows = Math.max(1, Math.min(Math.min(Run.rows(runs), grid.groupRows()), (long) (limit / rowBytes)));
        AtomicLong fileRows = new AtomicLong();
        List<List<Span>> trial = List.of(List.of(Span.ofRanks(0, rows)));
        Batch.forEach(context, new Cuts(context, runs), trial, spans -> spans, (batch, spans) -> {
            try (EncodedRowGroup rowGroup = encoder.encode(batch, spans).get(0)) {
                fileRows.set((long) Math.max(1, FILL * limit * rowGroup.rows() / sink.fileBytes(rowGroup)));
            }
            return List.of();
        });
        long groupsPerFile = (fileRows.get() - 1) / grid.groupRows() + 1;
        if (groupsPerFile < MANY_ROW_GROUPS && fileRows.get() < grid.fileRows()) {
            grid = new Grid(fileRows.get() / groupsPerFile, grid.fileRows());
        }
    }

    void write(List<Run> runs, List<Span> spans, Meter progress) {
        long rows = Span.rows(spans);
        progress.begin(Meter.Phase.WRITE, rows);
        int groupsPerBatch = Math.max(1, CHUNKS_PER_BATCH / plan.outputs().size());
        // Small inputs are spread over the threads, as far as they have row groups.
        long batchRows =
                Math.min(context.sizes().batchRows(), rows / context.sizes().writeThreads() + 1);
        Batch.forEach(
                context,
                new Cuts(context, runs),
                grid.batches(spans, batchRows, groupsPerBatch),
                grid::rowGroups,
                (batch, groups) -> deliver(groups, encoder.encode(batch, groups), progress));
    }

    /** A row group's size as a multiple of the tightest limit. */
    double excess(EncodedRowGroup rowGroup) {
        double excess = (double) rowGroup.uncompressedSize() / plan.rowGroupBytes();
        return plan.maxFileBytes() == Long.MAX_VALUE
                ? excess
                : Math.max(excess, (double) sink.fileBytes(rowGroup) / plan.maxFileBytes());
    }

    void accept(int partition, long firstRow, EncodedRowGroup rowGroup, boolean last) {
        rowGroups.incrementAndGet();
        bytes.addAndGet(rowGroup.storedSize());
        sink.accept(partition, firstRow, rowGroup, last);
    }

    /** Hands on the row groups that are within the limits, and returns the others in smaller pieces. */
    private List<Span> deliver(List<Span> spans, List<EncodedRowGroup> encoded, Meter progress) {
        List<Span> again = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            double excess = excess(encoded.get(i));
            if (excess > 1 && span.rows() > 1) {
                again.addAll(span.divide((long) Math.ceil(excess * 1.1)));
                encoded.get(i).close();
            } else {
                accept(span.partition(), span.firstRow(), encoded.get(i), span.last());
                progress.advance(span.rows());
            }
        }
        return again;
    }
}
