package dev.marquetry.internal.dataset.scan;

import java.util.Collections;
import java.util.PriorityQueue;

/**
 * Says where to cut row groups so that threads which take the parts in order end together. Cuts are as few as can be,
 * because a later part loads the dictionaries again, and in a list column without an index decodes all rows before it.
 */
final class ThreadShares {
    /** A thread may take this part of its share more, to spare a cut. */
    private static final int SLACK_PART = 8;

    private final PriorityQueue<Long> taken;
    private final long share;
    private final long uncut;

    /** Up to {@code uncut} rows are not worth a cut. */
    ThreadShares(long rows, int threads, long uncut) {
        this.taken = new PriorityQueue<>(Collections.nCopies(threads, 0L));
        this.share = rows / threads + 1;
        this.uncut = uncut;
    }

    /** How many of the rows that are left of a row group make the next part. */
    long take(long left) {
        long busy = taken.remove();
        long room = share - busy;
        boolean whole = left <= uncut || left <= room + share / SLACK_PART;
        long rows = whole ? left : Math.max(room, uncut / 2 + 1);
        taken.add(busy + rows);
        return rows;
    }
}
