package dev.marquetry.internal.engine;

import java.util.ArrayList;
import java.util.List;

/** Where row groups end within a partition: after every {@code groupRows} of a file, and at each file's end. */
record Grid(long groupRows, long fileRows) {
    /** The last end of a row group at or before a row. */
    long floor(long row) {
        return row - row % fileRows % groupRows;
    }

    /** The rows from a row to the next end of a row group. */
    long rowsUntilEnd(long row) {
        long inFile = row % fileRows;
        return Math.min(groupRows - inFile % groupRows, fileRows - inFile);
    }

    /** One span for each row group. */
    List<Span> rowGroups(List<Span> spans) {
        List<Span> groups = new ArrayList<>();
        for (Span span : spans) {
            for (long done = 0, rows; done < span.rows(); done += rows) {
                rows = Math.min(span.rows() - done, rowsUntilEnd(span.firstRow() + done));
                groups.add(span.slice(done, rows));
            }
        }
        return groups;
    }

    /** Gathers whole row groups of adjacent ranks into batches of at most {@code rows} rows and {@code groups} groups. */
    List<List<Span>> batches(List<Span> spans, long rows, int groups) {
        List<List<Span>> batches = new ArrayList<>();
        List<Span> batch = new ArrayList<>();
        long batchStart = 0;
        long batchEnd = -1;
        int batchGroups = 0;
        for (Span span : spans) {
            for (long done = 0, length; done < span.rows(); done += length) {
                length = Math.min(span.rows() - done, rowsUntilEnd(span.firstRow() + done));
                Span group = span.slice(done, length);
                if (group.rank() != batchEnd || group.endRank() - batchStart > rows || batchGroups == groups) {
                    batch = new ArrayList<>();
                    batches.add(batch);
                    batchStart = group.rank();
                    batchGroups = 0;
                } else if (done > 0) {
                    // Joined to the groups before it, so that a plan for millions of row groups stays small.
                    long joined = batch.remove(batch.size() - 1).rows();
                    group = span.slice(done - joined, joined + length);
                }
                batch.add(group);
                batchEnd = group.endRank();
                batchGroups++;
            }
        }
        return batches;
    }
}
