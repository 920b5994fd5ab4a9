package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Step 4: tells how many rows of each run come before a given <em>rank</em> in the stable order of all of them.
 * Thread-safe; every task finds its own cuts, searching on from the nearest that is known.
 */
final class Cuts {
    /** Tasks start in rank order, so only the latest cuts are asked for again. */
    private static final int REMEMBERED_PER_THREAD = 4;

    private final Context context;

    private final List<Run> runs;
    private final long total;

    private final TreeMap<Long, long[]> known = new TreeMap<>();

    Cuts(Context context, List<Run> runs) {
        this.context = context;

        this.runs = List.copyOf(runs);
        this.total = Run.rows(runs);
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
        if (context.plan().keys().isEmpty() || runs.size() == 1 || rank == total) {
            for (int run = 0; remaining > 0; run++) {
                long step = Math.min(remaining, runs.get(run).rows() - cut[run]);
                cut[run] += step;
                remaining -= step;
            }
        } else if (remaining > 0) {
            CutSearch.advance(context, runs, cut, remaining);
        }
        synchronized (known) {
            known.put(rank, cut);
            if (known.size() > REMEMBERED_PER_THREAD * context.workers().threads()) {
                known.pollFirstEntry();
            }
        }
        return cut;
    }
}
