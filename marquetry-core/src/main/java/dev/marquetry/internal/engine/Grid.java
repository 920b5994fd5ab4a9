package dev.marquetry.internal.engine;

import java.util.ArrayList;
import java.util.List;

/** Where row groups end within a span: after every {@code groupRows} of a file, and at each file's end. */
record Grid(long groupRows, long fileRows) {
    /** How many of a span's rows fill whole row groups. */
    long wholeRows(Span span) {
        return Math.max(0, span.rows() - inFile(span, span.rows()) % groupRows);
    }

    /** The rows of the row group that starts after {@code done} rows of a span. */
    private long nextRows(Span span, long done) {
        long inFile = inFile(span, done);
        return Math.min(span.rows() - done, Math.min(groupRows - inFile % groupRows, fileRows - inFile));
    }

    /** Files that have no limit on rows may begin anywhere, so only the span's own start counts. */
    private long inFile(Span span, long done) {
        return fileRows == Long.MAX_VALUE ? done : (span.firstRow() + done) % fileRows;
    }

    /** One span for each row group. */
    List<Span> rowGroups(List<Span> spans) {
        List<Span> groups = new ArrayList<>();
        for (Span span : spans) {
            for (long done = 0, rows; done < span.rows(); done += rows) {
                rows = nextRows(span, done);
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
                length = nextRows(span, done);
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
