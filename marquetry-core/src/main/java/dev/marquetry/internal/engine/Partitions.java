package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.memory.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Counts each partition's rows, which places every row group among the ranks without looking at a key. Rows are written
 * from the front of a partition, and stay in the runs until their whole run is dropped.
 */
final class Partitions {
    private final Context context;
    private final List<Counts> all = new ArrayList<>();

    /** Those with rows in the runs, in key order. */
    private final TreeMap<Integer, Counts> held = new TreeMap<>();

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
        return shares;
    }

    /** Counts the rows of a new block. Thread-safe. */
    synchronized void add(List<Share> shares) {
        for (Share share : shares) {
            while (all.size() <= share.partition) {
                all.add(new Counts());
            }
            Counts counts = all.get(share.partition);
            if (counts.read == counts.dropped) {
                held.put(share.partition, counts);
            }
            counts.read += share.rows;
        }
    }

    /** Takes the rows that fill whole row groups or, at the end of the input, all that are left. */
    List<Span> takeWritable(Grid grid, boolean atEnd) {
        List<Span> spans = new ArrayList<>();
        for (Span span : unwritten()) {
            long rows = atEnd ? span.rows() : grid.floor(span.firstRow() + span.rows()) - span.firstRow();
            if (rows > 0) {
                spans.add(new Span(span.partition(), span.rank(), span.firstRow(), rows, atEnd));
                all.get(span.partition()).written += rows;
            }
        }
        return spans;
    }

    /** The rows that wait. */
    List<Span> unwritten() {
        List<Span> spans = new ArrayList<>();
        long rank = 0;
        for (Map.Entry<Integer, Counts> entry : held.entrySet()) {
            Counts counts = entry.getValue();
            rank += counts.written - counts.dropped;
            if (counts.read > counts.written) {
                spans.add(new Span(entry.getKey(), rank, counts.written, counts.read - counts.written, false));
            }
            rank += counts.read - counts.written;
        }
        return spans;
    }

    /** Forgets the rows of the earliest run, provided that all of them are written. */
    boolean tryDrop(Run earliest) {
        TreeMap<Integer, Long> rows = new TreeMap<>();
        for (Block block : earliest.blocks()) {
            for (Share share : sharesOf(block)) {
                Counts counts = all.get(share.partition);
                if (rows.merge(share.partition, (long) share.rows, Long::sum) > counts.written - counts.dropped) {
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
        held.values().forEach(counts -> counts.dropped = counts.written);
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

    private static final class Counts {
        long read;
        long written;
        long dropped;
    }
}
