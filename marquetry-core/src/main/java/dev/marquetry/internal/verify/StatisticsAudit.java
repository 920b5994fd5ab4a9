package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.BinaryWords;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.read.StoredBound;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the statistics of a chunk or a page say, held against the values that they describe. */
final class StatisticsAudit {
    /** Shared bytes are checked two words at a time. */
    private static final int PAIR = 2 * Long.BYTES;

    private final Column column;
    private final SortOrder order;
    private final Statistics stated;

    /** The minimum and then the maximum of a binary column; one that is absent is empty. */
    private final @Nullable Binaries bounds;

    /** How many bytes both bounds start with, and so must every value between them. */
    private final int shared;

    /** The least and greatest word that is surely within bounds: of a number, or what follows the shared bytes. */
    private final long low;

    private final long high;
    private long nulls;
    private long nans;
    private boolean exceeded;

    StatisticsAudit(Column column, @Nullable Statistics statistics, Arena arena) {
        this.column = column;
        this.order = column.order();
        this.stated = statistics == null ? new Statistics(null, null, false, false, -1, -1) : statistics;
        this.bounds = Shape.of(column).binary() ? new Binaries(0, 2, arena) : null;
        this.shared = bounds != null && order == SortOrder.BYTES ? sharedBytes(stated.min(), stated.max()) : 0;
        this.low = takeIn(stated.min(), Long.MIN_VALUE);
        this.high = takeIn(stated.max(), Long.MAX_VALUE);
    }

    Statistics stated() {
        return stated;
    }

    boolean hasBounds() {
        return stated.min() != null || stated.max() != null;
    }

    /** Whether bounds stand over a NaN, which the format leaves out of them. */
    boolean hidesNan() {
        return nans > 0 && hasBounds();
    }

    void count(long moreNulls, long moreNans) {
        nulls += moreNulls;
        nans += moreNans;
    }

    /** Takes the extent of some numbers' words, which leaves out NaNs. */
    void see(Extent words) {
        exceeded |= words.min() < low || words.max() > high;
    }

    /** Most binary values are settled by their first word after the shared bytes. */
    void see(Binaries values, int from, int to) {
        if (!hasBounds()) {
            return;
        }
        Binaries limits = Objects.requireNonNull(bounds);
        for (int depth = PAIR; depth < shared && !exceeded; depth += PAIR) {
            exceeded = strays(values, from, to, depth);
        }
        for (int i = from; !exceeded && (i = nextInDoubt(values, i, to)) < to; i++) {
            exceeded = (stated.min() != null && BinaryWords.compare(order, values, i, limits, 0) < 0)
                    || (stated.max() != null && BinaryWords.compare(order, values, i, limits, 1) > 0);
        }
    }

    /** Whether any value is shorter than the shared bytes, or lacks the pair of their words at some depth. */
    private boolean strays(Binaries values, int from, int to, int depth) {
        byte[] data = values.data();
        long first = sharedWord(depth);
        long second = sharedWord(depth + Long.BYTES);
        long firstDiffers = 0;
        long secondDiffers = 0;
        int spare = 0;
        for (int i = from; i < to; i++) {
            int offset = values.offset(i) + depth;
            firstDiffers |= Bytes.getLong(data, offset) ^ first;
            secondDiffers |= Bytes.getLong(data, offset + Long.BYTES) ^ second;
            spare |= values.length(i) - shared;
        }
        return spare < 0
                || ((firstDiffers & sharedMask(depth)) | (secondDiffers & sharedMask(depth + Long.BYTES))) != 0;
    }

    private int nextInDoubt(Binaries values, int from, int to) {
        if (order == SortOrder.BYTES) {
            return nextBytesInDoubt(values, from, to);
        }
        for (int i = from; i < to; i++) {
            long word = BinaryWords.of(order, values, i, 0);
            if (word < low || word > high) {
                return i;
            }
        }
        return to;
    }

    /** Checks the first pair of shared words too, which spares most columns a pass. */
    private int nextBytesInDoubt(Binaries values, int from, int to) {
        byte[] data = values.data();
        long first = sharedWord(0);
        long second = sharedWord(Long.BYTES);
        long firstMask = sharedMask(0);
        long secondMask = sharedMask(Long.BYTES);
        for (int i = from; i < to; i++) {
            int offset = values.offset(i);
            int rest = values.length(i) - shared;
            long differs = ((Bytes.getLong(data, offset) ^ first) & firstMask)
                    | ((Bytes.getLong(data, offset + Long.BYTES) ^ second) & secondMask);
            long word = BinaryWords.ofBytes(data, offset + shared, rest);
            if (rest < 0 || differs != 0 || word < low || word > high) {
                return i;
            }
        }
        return to;
    }

    private long sharedWord(int depth) {
        Binaries limits = Objects.requireNonNull(bounds);
        return Bytes.getLong(limits.data(), limits.offset(0) + depth);
    }

    private long sharedMask(int depth) {
        return Bytes.mask(Byte.SIZE * Math.max(0, Math.min(Long.BYTES, shared - depth)));
    }

    private static int sharedBytes(byte @Nullable [] min, byte @Nullable [] max) {
        if (min == null || max == null) {
            return 0;
        }
        int mismatch = Arrays.mismatch(min, max);
        return mismatch < 0 ? min.length : mismatch;
    }

    /** Whether these and other claims both have both bounds, and these admit no value that the others do not. */
    boolean liesWithin(StatisticsAudit other) {
        if (stated.min() == null || stated.max() == null || other.stated.min() == null || other.stated.max() == null) {
            return false;
        }
        return compareMinimum(other) >= 0 && compareMaximum(other) <= 0;
    }

    /** Whether either bound lies below that of other claims. Both must have both. */
    boolean fallsBelow(StatisticsAudit other) {
        return compareMinimum(other) < 0 || compareMaximum(other) < 0;
    }

    private int compareMinimum(StatisticsAudit other) {
        return bounds == null || other.bounds == null
                ? Long.compare(low, other.low)
                : BinaryWords.compare(order, bounds, 0, other.bounds, 0);
    }

    private int compareMaximum(StatisticsAudit other) {
        return bounds == null || other.bounds == null
                ? Long.compare(high, other.high)
                : BinaryWords.compare(order, bounds, 1, other.bounds, 1);
    }

    /** What is false, once all values have been seen; else null. */
    @Nullable
    String falsehood() {
        if (exceeded) {
            return "a value outside the bounds";
        }
        if (stated.nullCount() >= 0 && !nullCountFits()) {
            return nulls + " nulls, not the " + stated.nullCount() + " that are counted";
        }
        boolean nansFit = stated.nanCount() < 0 || stated.nanCount() == nans;
        return nansFit ? null : nans + " NaNs, not the " + stated.nanCount() + " that are counted";
    }

    /** Writers disagree on whether a missing list or struct is a null of its leaves, so there fewer will do. */
    private boolean nullCountFits() {
        if (column.maxRepetition() > 0) {
            return stated.nullCount() <= nulls;
        }
        return stated.nullCount() == nulls
                || (column.path().size() > 1 && stated.nullCount() > 0 && stated.nullCount() < nulls);
    }

    private long takeIn(byte @Nullable [] bound, long absent) {
        if (bounds != null) {
            bounds.append(bound == null ? new byte[0] : bound, 0, bound == null ? 0 : bound.length);
            long word = bound == null ? absent : BinaryWords.of(order, bounds, bounds.size() - 1, shared);
            // Where a bound goes on past its word, values with that word may lie on either side.
            return BinaryWords.continues(word) ? word - Long.signum(absent) : word;
        }
        return bound == null ? absent : NumberWords.of(order, StoredBound.number(column, bound));
    }
}
