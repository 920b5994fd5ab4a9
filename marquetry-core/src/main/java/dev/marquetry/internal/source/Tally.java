package dev.marquetry.internal.source;

import dev.marquetry.internal.schema.Schema;

/** A running sum of rows and of their columns' weights. For one thread at a time. */
public final class Tally implements Estimate {
    private final Schema schema;
    private final long[] entries;
    private final long[] bytes;
    private long rows;

    public Tally(Schema schema) {
        this.schema = schema;
        this.entries = new long[schema.columns().size()];
        this.bytes = new long[entries.length];
    }

    public void addRows(long count) {
        rows += count;
    }

    public void addWeight(int column, long moreEntries, long decodedBytes) {
        entries[column] += moreEntries;
        bytes[column] += decodedBytes;
    }

    /** Makes this the sum of some other number of rows that are like these. */
    public void scaleTo(long count) {
        double share = (double) count / Math.max(1, rows);
        for (int column = 0; column < entries.length; column++) {
            entries[column] = Math.round(entries[column] * share);
            bytes[column] = Math.round(bytes[column] * share);
        }
        rows = count;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnWeight weight(int column) {
        return new ColumnWeight(entries[column], bytes[column], 0, 0);
    }
}
