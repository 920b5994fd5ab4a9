package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.memory.Arena;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts each partition's rows, which places every row group among the ranks without looking at a key. Rows are written
 * from the front of a partition, and stay in the runs until their whole run is dropped.
 */
final class Partitions {
    /** What the heap holds for a partition by the end of a job: its path, its counts, its plan and its file's record. */
    private static final int BYTES_PER_PARTITION = 500;

    private final Context context;
    private final List<Counts> all = new ArrayList<>();

    /** Those with rows in the runs, in key order. */
    private final TreeMap<Integer, Counts> held = new TreeMap<>();

    /** Row groups that are planned and not yet taken. Their ranks count only the rows read of their own partition. */
    private final Map<Integer, List<Span>> closed = new HashMap<>();

    Partitions(Context context) {
        this.context = context;
    }

    /** A partition's rows in one block. */
    record Share(int partition, int rows) {}

    /** How a block's rows, which are in partition order, divide among partitions. */
    List<Share> sharesOf(Block block) {
        if (!context.plan().partitioned()) {
            return List.of(new Share(0, block.rows()));
        }
        List<Share> shares = new ArrayList<>();
        try (Arena arena = context.arena()) {
            int column = context.plan().keys().get(0).column();
            Integers numbers = context.columns()
                    .join(column, List.of(new Slice(block, 0, block.rows())), arena)
                    .integers();
            for (int start = 0, end; start < block.rows(); start = end) {
                end = endOfEqual(numbers, start);
                shares.add(new Share((int) numbers.get(start), end - start));
            }
        }
        return Collections.unmodifiableList(shares);
    }

    /** Counts the rows of a new block. Thread-safe. */
    void add(List<Share> shares) {
        context.resources().budget().setAside(count(shares) * BYTES_PER_PARTITION);
    }

    /** Returns how many partitions are new. */
    private synchronized long count(List<Share> shares) {
        int known = all.size();
        for (Share share : shares) {
            Counts counts = counts(share.partition);
            if (counts.read == counts.dropped) {
                held.put(share.partition, counts);
            }
            counts.read += share.rows;
        }
        return (long) all.size() - known;
    }

    /** The rows of a partition that no row group has been planned for. */
    long waiting(int partition) {
        Counts counts = counts(partition);
        return counts.read - counts.planned;
    }

    /** Plans equal row groups for all of a partition's waiting rows, so that no later row shares one with them. */
    void close(int partition, Grid grid) {
        Counts counts = counts(partition);
        long rows = waiting(partition);
        if (rows > 0) {
            Span waiting = new Span(partition, counts.planned, counts.planned + counts.copied, rows, false);
            closed.computeIfAbsent(partition, key -> new ArrayList<>())
                    .addAll(waiting.divide((rows - 1) / grid.groupRows() + 1));
            counts.planned += rows;
        }
    }

    /** Counts rows that bypass the runs and follow the planned ones, and returns the place of the first. */
    long addCopy(int partition, long rows) {
        Counts counts = counts(partition);
        counts.copied += rows;
        return counts.planned + counts.copied - rows;
    }

    /** Takes the rows that fill whole row groups or, at the end of the input, all that are left. */
    List<Span> takeWritable(Grid grid, boolean atEnd) {
        List<Span> spans = new ArrayList<>();
        long rank = 0;
        for (Map.Entry<Integer, Counts> entry : held.entrySet()) {
            Counts counts = entry.getValue();
            for (Span span : closed.getOrDefault(entry.getKey(), List.of())) {
                spans.add(new Span(
                        span.partition(), rank + span.rank() - counts.dropped, span.firstRow(), span.rows(), false));
            }
            Span waiting = counts.waiting(entry.getKey(), rank, atEnd);
            long rows = atEnd ? waiting.rows() : grid.wholeRows(waiting);
            if (rows > 0) {
                spans.add(waiting.slice(0, rows));
                counts.planned += rows;
            }
            rank += counts.read - counts.dropped;
        }
        closed.clear();
        return spans;
    }

    /** The rows that wait, once all that were planned have been written. */
    List<Span> unwritten() {
        List<Span> spans = new ArrayList<>();
        long rank = 0;
        for (Map.Entry<Integer, Counts> entry : held.entrySet()) {
            Counts counts = entry.getValue();
            if (counts.read > counts.planned) {
                spans.add(counts.waiting(entry.getKey(), rank, false));
            }
            rank += counts.read - counts.dropped;
        }
        return spans;
    }

    /** Forgets the rows of the earliest run, provided that all of them are written. */
    boolean tryDrop(Run earliest) {
        TreeMap<Integer, Long> rows = new TreeMap<>();
        for (Block block : earliest.blocks()) {
            for (Share share : sharesOf(block)) {
                Counts counts = all.get(share.partition);
                if (rows.merge(share.partition, (long) share.rows, Long::sum) > counts.planned - counts.dropped) {
                    return false;
                }
            }
        }
        rows.forEach((partition, count) -> {
            Counts counts = all.get(partition);
            counts.dropped += count;
            if (counts.dropped == counts.read) {
                held.remove(partition);
            }
        });
        return true;
    }

    /** Forgets all written rows, once the runs hold only the others. */
    void dropWritten() {
        held.values().forEach(counts -> counts.dropped = counts.planned);
        held.values().removeIf(counts -> counts.dropped == counts.read);
    }

    /** Gallops, since a partition may have one row or a million. */
    private static int endOfEqual(Integers ascending, int start) {
        long value = ascending.get(start);
        int equal = start;
        for (int step = 1; step > 0; ) {
            if (step < ascending.size() - equal && ascending.get(equal + step) == value) {
                equal += step;
                step *= 2;
            } else {
                step /= 2;
            }
        }
        return equal + 1;
    }

    private Counts counts(int partition) {
        while (all.size() <= partition) {
            all.add(new Counts());
        }
        return all.get(partition);
    }

    /** Of the rows read into runs, the first are planned as row groups, and the first of those have left the runs. */
    private static final class Counts {
        long read;
        long planned;
        long dropped;
        long copied;

        Span waiting(int partition, long firstRank, boolean last) {
            return new Span(partition, firstRank + planned - dropped, planned + copied, read - planned, last);
        }
    }
}
