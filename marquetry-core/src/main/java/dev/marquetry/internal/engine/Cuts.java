package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.engine.run.SliceReader;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;

/**
 * Step 4: finds how many rows of each run come before a given <em>rank</em> in the stable order of all of them, without
 * merging. With n rows to go and r runs, look n / 2r rows ahead in each: the run that is least there can be advanced
 * that far, since fewer than n rows can precede that one. Each round halves n, so a cut reads O(r log n) keys. Ties go
 * to the earlier run. Thread-safe; every task finds its own cuts, starting from the nearest that is known.
 */
final class Cuts {
    /** The keys that a search keeps of each run take about this much. */
    static final int BYTES_PER_RUN = 8 * 1024;

    private static final int LONGEST_WINDOW = 1024;

    /** Tasks start in rank order, so only the latest cuts are asked for again. */
    private static final int REMEMBERED_PER_THREAD = 4;

    private final Context context;
    private final List<Key> keys;
    private final List<Run> runs;
    private final long total;
    private final int usualWindowRows;
    private final TreeMap<Long, long[]> known = new TreeMap<>();

    Cuts(Context context, List<Run> runs) {
        this.context = context;
        this.keys = context.plan().keys();
        this.runs = List.copyOf(runs);
        this.total = Run.rows(runs);
        double keyBytes = 1;
        for (Key key : keys) {
            // Codes weigh little, but a window holds what they stand for.
            SharedDictionary dictionary = context.columns().dictionary(key.column());
            int longestCoded = dictionary == null ? 0 : dictionary.longest();
            keyBytes += Math.max(context.columns().bytesPerRow(key.column()), longestCoded) + Integer.BYTES;
        }
        this.usualWindowRows = (int) Math.max(1, Math.min(LONGEST_WINDOW, BYTES_PER_RUN / keyBytes));
    }

    /** The rows between two ranks, as slices in the order of their runs. */
    List<Slice> between(long fromRank, long toRank) {
        long[] from = at(fromRank);
        long[] to = at(toRank);
        List<Slice> slices = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            runs.get(run).slice(from[run], to[run], slices);
        }
        return slices;
    }

    private long[] at(long rank) {
        Map.Entry<Long, long[]> nearest;
        synchronized (known) {
            nearest = known.floorEntry(rank);
        }
        long[] cut =
                nearest == null ? new long[runs.size()] : nearest.getValue().clone();
        long remaining = rank - (nearest == null ? 0 : nearest.getKey());
        if (keys.isEmpty() || runs.size() == 1 || rank == total) {
            for (int run = 0; remaining > 0; run++) {
                long step = Math.min(remaining, runs.get(run).rows() - cut[run]);
                cut[run] += step;
                remaining -= step;
            }
        } else if (remaining > 0) {
            search(cut, remaining);
        }
        synchronized (known) {
            known.put(rank, cut);
            if (known.size() > REMEMBERED_PER_THREAD * context.workers().threads()) {
                known.pollFirstEntry();
            }
        }
        return cut;
    }

    private void search(long[] cut, long rows) {
        List<SliceReader> readers = new ArrayList<>();
        try (Arena arena = context.arena()) {
            keys.forEach(key -> readers.add(context.columns().reader(key.column(), arena)));
            Search search = new Search(cut, readers);
            List<Cursor> cursors = new ArrayList<>();
            for (int run = 0; run < runs.size(); run++) {
                cursors.add(new Cursor(run, search, arena));
            }
            for (long remaining = rows; remaining > 0; ) {
                context.workers().checkStopped();
                cursors.removeIf(Cursor::isExhausted);
                remaining = advance(cursors, remaining);
            }
        } finally {
            readers.forEach(SliceReader::close);
        }
    }

    /** One round, with one length of step. Returns how many rows are still to go. */
    private static long advance(List<Cursor> cursors, long rows) {
        long step = Math.max(1, rows / (2L * cursors.size()));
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

    /** What the cursors of one search share. */
    private final class Search {
        final long[] cut;
        final List<SliceReader> readers;
        long windowRows = usualWindowRows;

        Search(long[] cut, List<SliceReader> readers) {
            this.cut = cut;
            this.readers = readers;
        }

        /** Keys far longer than the average can gather at one place in every run, so windows follow what they find. */
        void fitWindowsTo(Vector loaded) {
            long bytes = loaded.shape().binary() ? loaded.binaries().start(loaded.valueCount()) : 0;
            if (bytes > 2 * BYTES_PER_RUN) {
                windowRows = Math.max(1, Math.min(windowRows, (long) loaded.rows() * BYTES_PER_RUN / bytes));
            }
        }
    }

    /** A run's place in a cut, and the keys of a row ahead of it. */
    private final class Cursor implements Comparable<Cursor> {
        private final int run;
        private final long[] cut;
        private final Search search;
        private final List<Vector> window = new ArrayList<>();
        private long windowStart;
        private long windowEnd;
        private long ahead;

        Cursor(int run, Search search, Arena arena) {
            this.run = run;
            this.cut = search.cut;
            this.search = search;
            keys.forEach(key -> window.add(new Vector(context.columns().shape(key.column()), 0, arena)));
        }

        boolean isExhausted() {
            return cut[run] == runs.get(run).rows();
        }

        /** Once steps are short, the rows around are fetched too, since all later looks will fall among them. */
        void lookAhead(long step) {
            long rows = runs.get(run).rows();
            ahead = Math.min(cut[run] + step, rows) - 1;
            if (ahead >= windowStart && ahead < windowEnd) {
                return;
            }
            boolean near = 2 * step <= search.windowRows;
            windowStart = near ? cut[run] : ahead;
            windowEnd = near ? Math.min(rows, windowStart + search.windowRows) : ahead + 1;
            List<Slice> slices = new ArrayList<>(2);
            runs.get(run).slice(windowStart, windowEnd, slices);
            for (int key = 0; key < keys.size(); key++) {
                window.get(key).clear();
                for (Slice slice : slices) {
                    search.readers.get(key).load(slice, window.get(key));
                }
                search.fitWindowsTo(window.get(key));
            }
        }

        /** Moves the cut past the row ahead, and returns how many rows that were. */
        long catchUp() {
            long rows = ahead + 1 - cut[run];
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
