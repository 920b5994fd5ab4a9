package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.ThriftReader;

/**
 * Where one part of each column's chunk last stood in a footer, and what it meant. Much of a chunk repeats from one row
 * group to the next, and comparing those bytes is several times quicker than parsing them.
 */
final class Repeats {
    private final ThriftReader in;
    private final int[] starts;
    private final int[] lengths;
    private final long[] meanings;

    Repeats(ThriftReader in, int columns) {
        this.in = in;
        this.starts = new int[columns];
        this.lengths = new int[columns];
        this.meanings = new long[columns];
    }

    /** Moves the reader past the column's remembered bytes, if they come next. */
    boolean skip(int column) {
        return in.skipRepeat(starts[column], lengths[column]);
    }

    void remember(int column, int start, int end, long meaning) {
        starts[column] = start;
        lengths[column] = end - start;
        meanings[column] = meaning;
    }

    void forget(int column) {
        lengths[column] = 0;
    }

    boolean isKnown(int column) {
        return lengths[column] > 0;
    }

    void setMeaning(int column, long meaning) {
        meanings[column] = meaning;
    }

    long meaning(int column) {
        return meanings[column];
    }
}
