package dev.marquetry.internal.verify;

import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A multiset of rows in a few words: the sum of a 128-bit hash of each row, and for each column the sum of the hashes of
 * its cells. Sums do not depend on order, and unlike an exclusive or they count a row as often as it occurs.
 */
final class Digest implements Serializable {
    private static final long serialVersionUID = 1;

    private final long[] columns;
    private long rows;
    private long low;
    private long high;

    Digest(int columnCount) {
        columns = new long[columnCount];
    }

    static Digest of(Source source, List<Operand> operands, Resources resources) {
        return new RowHasher(source, operands, Set.of(), resources).digest(List.of());
    }

    long rows() {
        return rows;
    }

    boolean sameRows(Digest other) {
        return low == other.low && high == other.high;
    }

    boolean sameColumn(Digest other, int column) {
        return columns[column] == other.columns[column];
    }

    /** Adds the hashes of a column's cells to its own sum, and to the two halves of the hashes of their rows. */
    void addCells(int column, long[] cells, int count, long[] lows, long[] highs, int first) {
        for (int i = 0; i < count; i++) {
            lows[first + i] += cells[i];
        }
        for (int i = 0; i < count; i++) {
            highs[first + i] += cells[i] * (cells[i] >>> Integer.SIZE);
        }
        columns[column] += sum(cells, 0, count);
    }

    /** Adds rows that have all of their cells. Mixing them first, in place, is what ties a row's cells together. */
    void addRows(long[] lows, long[] highs, int first, int count) {
        for (int i = first; i < first + count; i++) {
            lows[i] = Hashes.mix(lows[i] + Hashes.mix(highs[i]));
            highs[i] = Hashes.mix(highs[i] + lows[i]);
        }
        low += sum(lows, first, count);
        high += sum(highs, first, count);
        rows += count;
    }

    /** A loop of its own: Java 17's optimising compiler crashes as it vectorises one that both sums and stores. */
    private static long sum(long[] words, int first, int count) {
        long sum = 0;
        for (int i = first; i < first + count; i++) {
            sum += words[i];
        }
        return sum;
    }

    synchronized void add(Digest part) {
        rows += part.rows;
        low += part.low;
        high += part.high;
        for (int i = 0; i < columns.length; i++) {
            columns[i] += part.columns[i];
        }
    }
}
