package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.engine.run.SliceReader;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Moves a cut forward by some rows of the stable order of all runs, without merging them. With n rows to go and r runs,
 * look n / 2r rows ahead in each: the run that is least there can be advanced that far, since fewer than n rows can
 * precede that one. Each round halves n, so a search reads O(r log n) keys. Ties go to the earlier run.
 */
final class CutSearch {
    /** The keys that a search keeps of each run take about this much. */
    static final int BYTES_PER_RUN = 8 * 1024;

    private static final int LONGEST_WINDOW = 1024;

    private final List<Key> keys;
    private final List<Run> runs;
    private final long[] cut;
    private final Columns columns;
    private final List<SliceReader> readers = new ArrayList<>();
    private long windowRows;

    private CutSearch(Context context, List<Run> runs, long[] cut) {
        this.keys = context.plan().keys();
        this.runs = runs;
        this.cut = cut;
        this.columns = context.columns();
        double keyBytes = 1;
        for (Key key : keys) {
            // Codes weigh little, but a window holds what they stand for.
            SharedDictionary dictionary = context.columns().dictionary(key.column());
            int longestCoded = dictionary == null ? 0 : dictionary.longest();
            keyBytes += Math.max(context.columns().bytesPerRow(key.column()), longestCoded) + Integer.BYTES;
        }
        this.windowRows = (long) Math.max(1, Math.min(LONGEST_WINDOW, BYTES_PER_RUN / keyBytes));
    }

    /** Adds to each run's place in {@code cut}, by {@code rows} in all. */
    static void advance(Context context, List<Run> runs, long[] cut, long rows) {
        CutSearch search = new CutSearch(context, runs, cut);
        try (Arena arena = context.arena()) {
            search.keys.forEach(key -> search.readers.add(search.columns.reader(key.column(), arena)));
            List<Cursor> cursors = search.cursorsWithin(rows, arena);
            for (long remaining = rows; remaining > 0; ) {
                context.workers().checkStopped();
                cursors.removeIf(Cursor::isExhausted);
                remaining = round(cursors, remaining);
            }
        } finally {
            search.readers.forEach(SliceReader::close);
        }
    }

    /**
     * The runs that can have a share in the next rows. Where runs hardly overlap, as for ordered input, those are few:
     * some runs alone have enough rows up to a bound, and a run that starts above it has no part.
     */
    private List<Cursor> cursorsWithin(long rows, Arena arena) {
        List<Cursor> cursors = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            if (cut[run] < runs.get(run).rows()) {
                cursors.add(new Cursor(run, arena));
                cursors.get(cursors.size() - 1).lookAhead(rows);
            }
        }
        Collections.sort(cursors);
        int enough = 0;
        for (long found = 0; found < rows; ) {
            found += cursors.get(enough++).rowsAhead();
        }
        Cursor bound = cursors.get(enough - 1);
        List<Cursor> others = cursors.subList(enough, cursors.size());
        others.forEach(cursor -> cursor.look(cut[cursor.run], false));
        others.removeIf(cursor -> cursor.compareTo(bound) > 0);
        return cursors;
    }

    /** One round, with one length of step. Returns how many rows are still to go. */
    private static long round(List<Cursor> cursors, long rows) {
        long step = cursors.size() == 1 ? rows : Math.max(1, rows / (2L * cursors.size()));
        cursors.forEach(cursor -> cursor.lookAhead(step));
        PriorityQueue<Cursor> queue = new PriorityQueue<>(cursors);
        long remaining = rows;
        while (remaining > (step - 1) * cursors.size()) {
            Cursor least = queue.remove();
            remaining -= least.catchUp();
            if (!least.isExhausted()) {
                least.lookAhead(step);
                queue.add(least);
            }
        }
        return remaining;
    }

    /** Keys far longer than the average can gather at one place in every run, so windows follow what they find. */
    private void fitWindowsTo(Vector loaded) {
        long bytes = loaded.shape().binary() ? loaded.binaries().start(loaded.valueCount()) : 0;
        if (bytes > 2 * BYTES_PER_RUN) {
            windowRows = Math.max(1, Math.min(windowRows, (long) loaded.rows() * BYTES_PER_RUN / bytes));
        }
    }

    /** A run's place in a cut, and the keys of a row ahead of it. */
    private final class Cursor implements Comparable<Cursor> {
        private final int run;
        private final List<Vector> window = new ArrayList<>();
        private long windowStart;
        private long windowEnd;
        private long ahead;

        Cursor(int run, Arena arena) {
            this.run = run;
            keys.forEach(key -> window.add(new Vector(columns.shape(key.column()), 0, arena)));
            List<Block> blocks = runs.get(run).blocks();
            boolean free = blocks.size() == 1;
            for (int key = 0; free && key < keys.size(); key++) {
                free = readers.get(key).isFewRuns(blocks.get(0));
            }
            if (free) {
                load(cut[run], runs.get(run).rows());
            }
        }

        boolean isExhausted() {
            return cut[run] == runs.get(run).rows();
        }

        /** Once steps are short, the rows around are fetched too, since all later looks will fall among them. */
        void lookAhead(long step) {
            look(Math.min(cut[run] + step, runs.get(run).rows()) - 1, 2 * step <= windowRows);
        }

        void look(long row, boolean near) {
            ahead = row;
            if (row < windowStart || row >= windowEnd) {
                load(near ? cut[run] : row, near ? Math.min(runs.get(run).rows(), cut[run] + windowRows) : row + 1);
            }
        }

        private void load(long from, long to) {
            windowStart = from;
            windowEnd = to;
            List<Slice> slices = new ArrayList<>(2);
            runs.get(run).slice(from, to, slices);
            for (int key = 0; key < keys.size(); key++) {
                window.get(key).clear();
                for (Slice slice : slices) {
                    readers.get(key).load(slice, window.get(key));
                }
                fitWindowsTo(window.get(key));
            }
        }

        long rowsAhead() {
            return ahead + 1 - cut[run];
        }

        /** Moves the cut past the row ahead, and returns how many rows that were. */
        long catchUp() {
            long rows = rowsAhead();
            cut[run] = ahead + 1;
            return rows;
        }

        private int row() {
            return (int) (ahead - windowStart);
        }

        @Override
        public int compareTo(Cursor other) {
            for (int key = 0; key < keys.size(); key++) {
                int order = keys.get(key).compare(window.get(key), row(), other.window.get(key), other.row());
                if (order != 0) {
                    return order;
                }
            }
            return Integer.compare(run, other.run);
        }
    }
}
