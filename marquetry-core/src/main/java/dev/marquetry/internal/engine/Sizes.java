package dev.marquetry.internal.engine;

import dev.marquetry.internal.order.RowSorter;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.source.Estimate;
import dev.marquetry.internal.work.Resources;

/**
 * How large the engine's pieces are and how many threads the budget admits, worked out from the source's estimates.
 * Row groups do not depend on the number of threads. An estimate that proves too low costs a retry, never the limit.
 *
 * @param blockRows the rows that are ordered into one run
 * @param batchRows the most rows that are merged at once, into one row group or several
 * @param fanIn the most runs that one batch draws on, so that slices do not become tiny reads
 * @param waveRows without sort keys, the rows that are read before whole row groups are written
 */
record Sizes(
        int blockRows, int batchRows, int rowGroupRows, int fanIn, long waveRows, int readThreads, int writeThreads) {
    /** The part of the budget that tasks may plan on. The rest holds dictionaries and absorbs wrong estimates. */
    private static final double WORKING_SHARE = 0.7;

    /** Pieces shrink until this many tasks fit at once; further threads work only where there is room. */
    private static final int TASKS_THAT_MUST_FIT = 2;

    /** A column of such a block is gathered within the second-level cache. */
    private static final int SMALL_BLOCK_ROWS = 128 * 1024;

    private static final int SMALL_BLOCK_COLUMN_BYTES = 6 << 20;

    private static final int LARGE_BLOCK_ROWS = 1 << 20;

    /** Blocks grow with the input once there would be more runs than this. */
    private static final int COMFORTABLE_RUNS = 256;

    private static final long BLOCK_COLUMN_BYTES = 64 << 20;
    private static final int BATCH_ROWS = 1 << 20;
    private static final long BATCH_BYTES = 128 << 20;

    /** No vector can hold much more, whatever the budget. */
    private static final long LARGEST_COLUMN_BYTES = 1 << 30;

    private static final int LARGEST_ROW_GROUP = 1 << 30;
    private static final int SMALLEST_SLICE_BYTES = 1024;
    private static final int LARGEST_FAN_IN = 2048;

    /** What a writing task needs at any size: its page twice over, a hash table, and buffers for tapes. */
    private static final long TASK_BYTES = 4 << 20;

    /** Few writers make pages larger than this. */
    private static final long USUAL_PAGE_BYTES = 4 << 20;

    static Sizes of(Estimate source, Plan plan, Columns columns, Resources resources) {
        long budget = resources.budget().limit();
        int threads = resources.workers().threads();
        double working = budget * WORKING_SHARE;
        double perTask = working / TASKS_THAT_MUST_FIT;
        double widest = 0;
        double widestWork = 0;
        long page = 0;
        long codec = 0;
        for (Plan.Output output : plan.outputs()) {
            widest = Math.max(widest, columns.bytesPerRow(output.column()));
            widestWork = Math.max(widestWork, workPerRow(columns, output.column()));
            page = Math.max(page, source.weight(output.column()).largestChunk());
            codec = Math.max(codec, Codecs.nativeBytes(output.options().compression()));
        }
        double keyWork = plan.keys().isEmpty() ? 0 : RowSorter.BYTES_PER_ROW;
        for (int column : columns.keyInputs()) {
            keyWork += workPerRow(columns, column) / 2;
        }
        double perRow = Math.max(1, Math.max(keyWork, Integer.BYTES + widestWork));
        double rowBytes = Math.max(1, columns.bytesPerRow(columns.outputs()));
        double readBytes = TASK_BYTES / 2.0 + 2.0 * Math.min(page, USUAL_PAGE_BYTES);
        double writeBytes = (double) TASK_BYTES + codec;

        double small = Math.min(SMALL_BLOCK_ROWS, SMALL_BLOCK_COLUMN_BYTES / widest);
        double wanted = Math.max(small, Math.min(LARGE_BLOCK_ROWS, (double) source.rows() / COMFORTABLE_RUNS));
        int blockRows = least(wanted, BLOCK_COLUMN_BYTES / widest, rowsIn(perTask / 2, readBytes, perRow));
        double affordable = Math.min(rowsIn(perTask, writeBytes, perRow), LARGEST_COLUMN_BYTES / widest);
        // Aiming a little under the limit keeps chance from pushing every other row group over it.
        int rowGroupRows = least(
                (double) Math.min(plan.rowGroupRows(), LARGEST_ROW_GROUP),
                0.95 * plan.rowGroupBytes() / rowBytes,
                affordable);
        int batchRows = Math.max(rowGroupRows, least(BATCH_ROWS, BATCH_BYTES / rowBytes, affordable));
        double slices = batchRows * rowBytes / Math.max(1, plan.outputs().size()) / SMALLEST_SLICE_BYTES;
        double keyBytes = columns.bytesPerRow(columns.keyInputs());
        int fanIn = Math.max(2, least(LARGEST_FAN_IN, slices, perTask / 4 / (keyBytes + CutSearch.BYTES_PER_RUN)));
        int writeThreads = least(threads, threads, working / (writeBytes + perRow * batchRows));
        int readThreads = least(threads, threads, working / (readBytes + perRow * blockRows));
        long waveRows = Math.max(2L * readThreads * blockRows, (long)
                Math.min((double) writeThreads * batchRows, (budget - working) / rowBytes));
        return new Sizes(blockRows, batchRows, rowGroupRows, fanIn, waveRows, readThreads, writeThreads);
    }

    /** A column stands in memory three times: as joined, as gathered, and as stored; each entry has two indexes too. */
    private static double workPerRow(Columns columns, int column) {
        return 3 * columns.bytesPerRow(column) + 12 * columns.entriesPerRow(column);
    }

    private static double rowsIn(double bytes, double fixedBytes, double perRow) {
        return Math.max(bytes - fixedBytes, bytes / 4) / perRow;
    }

    private static int least(double first, double second, double third) {
        return (int) Math.max(1, Math.min(first, Math.min(second, third)));
    }
}
