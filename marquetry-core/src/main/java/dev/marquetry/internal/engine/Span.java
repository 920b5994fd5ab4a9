package dev.marquetry.internal.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive rows of one partition.
 *
 * @param partition -1 if the rows are {@link #ofRanks}
 * @param rank how many rows of the runs come before them
 * @param firstRow how many rows of the partition come before them, written ones included
 * @param last whether they end the partition
 */
record Span(int partition, long rank, long firstRow, long rows, boolean last) {
    /** Rows that are known only by their ranks, and may lie in several partitions. */
    static Span ofRanks(long rank, long rows) {
        return new Span(-1, rank, 0, rows, false);
    }

    static long rows(List<Span> spans) {
        long rows = 0;
        for (Span span : spans) {
            rows += span.rows;
        }
        return rows;
    }

    long endRank() {
        return rank + rows;
    }

    Span slice(long skipped, long length) {
        return new Span(partition, rank + skipped, firstRow + skipped, length, last && skipped + length == rows);
    }

    /** Equal parts, as many as asked for or as there are rows. */
    List<Span> divide(long wanted) {
        long count = Math.min(wanted, rows);
        List<Span> parts = new ArrayList<>();
        for (long part = 0; part < count; part++) {
            long start = rows * part / count;
            parts.add(slice(start, rows * (part + 1) / count - start));
        }
        return parts;
    }
}
