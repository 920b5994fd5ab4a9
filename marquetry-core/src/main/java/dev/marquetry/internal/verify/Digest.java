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

    /**
     * Adds the hashes of a column's cells to its own sum, and to the two halves of the hashes of their rows. The loop
     * does little and has one index for all arrays, or the compiler would not vectorise it.
     */
    void addCells(int column, long[] cells, int count, long[] lows, long[] highs) {
        for (int i = 0; i < count; i++) {
            long cell = cells[i];
            lows[i] += cell;
            highs[i] += cell * (cell >>> Integer.SIZE);
        }
        columns[column] += sum(cells, count);
    }

    /**
     * Adds rows that have all of their cells. Mixing them first, in place, is what ties a row's cells together; it is
     * one to one on the 128 bits.
     */
    void addRows(long[] lows, long[] highs, int count) {
        Hashes.mix(highs, count, lows);
        Hashes.mix(lows, count, highs);
        low += sum(lows, count);
        high += sum(highs, count);
        rows += count;
    }

    /**
     * A loop of its own, as Java 17's optimising compiler crashes on one that both sums and stores. It makes one long
     * chain of a single sum, so here are four.
     */
    private static long sum(long[] words, int count) {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        int i = 0;
        for (; i < count - 3; i += 4) {
            first += words[i];
            second += words[i + 1];
            third += words[i + 2];
            fourth += words[i + 3];
        }
        for (; i < count; i++) {
            first += words[i];
        }
        return first + second + third + fourth;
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
