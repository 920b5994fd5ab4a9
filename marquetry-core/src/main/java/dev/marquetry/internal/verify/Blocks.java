package dev.marquetry.internal.verify;

import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.work.Resources;

/** How many rows and threads a pass over the data works with. */
final class Blocks {
    /** A block's hashes stay in cache from one column to the next. */
    static final int MOST_ROWS = 8192;

    private static final int MOST_BYTES = 1 << 20;

    /** Few writers make larger pages, and estimates that prove too low cost only a retry. */
    private static final long USUAL_PAGE_BYTES = 2 << 20;

    /** The least memory that is worth a thread. */
    private static final long TASK_BYTES = 16 << 20;

    private Blocks() {}

    /** The rows of a block for a column that takes some bytes over some rows. */
    static int rows(long bytes, long rows) {
        return (int) Math.max(1, Math.min(MOST_ROWS, (double) MOST_BYTES * rows / Math.max(1, bytes)));
    }

    /** What an open column holds: a page as stored and decompressed, a dictionary, and small buffers. */
    static long readerBytes(ColumnWeight weight) {
        return 3 * Math.min(weight.largestChunk(), USUAL_PAGE_BYTES) + MOST_BYTES / 8;
    }

    /** The threads that the budget admits, to which it limits the workers. */
    static int admitThreads(Resources resources) {
        long admitted = Math.max(1, resources.budget().limit() / TASK_BYTES);
        resources.workers().limit(admitted);
        return (int) Math.min(admitted, resources.workers().threads());
    }
}
