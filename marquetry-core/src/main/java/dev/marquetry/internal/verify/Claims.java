package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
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
final class Claims {
    private final Column column;
    private final SortOrder order;
    private final Statistics stated;

    /** The minimum and then the maximum of a binary column; one that is absent is empty. */
    private final @Nullable Binaries bounds;

    /** How many bytes both bounds start with, and so must every value between them. */
    private final int shared;

    /** The words of the bounds of a number, or those that follow the shared bytes of a binary value. */
    private final long low;

    private final long high;
    private long nulls;
    private long nans;
    private boolean exceeded;

    Claims(Column column, @Nullable Statistics statistics, Arena arena) {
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

    /** Takes the words of numbers. */
    void see(long[] words, int count) {
        if (!hasBounds()) {
            return;
        }
        for (int i = 0; i < count; i++) {
            if (words[i] < low || words[i] > high) {
                exceeded |= !order.isFloatingPoint() || words[i] != NumberWords.NAN;
            }
        }
    }

    /** Most binary values are settled by their first word after the shared bytes. */
    void see(Binaries values, int from, int to) {
        if (!hasBounds()) {
            return;
        }
        Binaries limits = Objects.requireNonNull(bounds);
        for (int done = 0; done < shared && !exceeded; done += Long.BYTES) {
            exceeded = strays(values, from, to, done, Bytes.getLong(limits.data(), limits.offset(0) + done));
        }
        for (int i = from; !exceeded && (i = nextInDoubt(values, i, to)) < to; i++) {
            exceeded = (stated.min() != null && BinaryWords.compare(order, values, i, limits, 0) < 0)
                    || (stated.max() != null && BinaryWords.compare(order, values, i, limits, 1) > 0);
        }
    }

    /** Whether any value lacks the word of the shared bytes at some depth, once all have those before it. */
    private boolean strays(Binaries values, int from, int to, int depth, long word) {
        byte[] data = values.data();
        long differences = 0;
        int spare = 0;
        for (int i = from; i < to; i++) {
            differences |= Bytes.getLong(data, values.offset(i) + depth) ^ word;
            spare |= values.length(i) - shared;
        }
        return spare < 0 || (differences & Bytes.mask(Byte.SIZE * Math.min(Long.BYTES, shared - depth))) != 0;
    }

    private int nextInDoubt(Binaries values, int from, int to) {
        for (int i = from; i < to; i++) {
            long word = BinaryWords.of(order, values, i, shared);
            if (word <= low || word >= high) {
                return i;
            }
        }
        return to;
    }

    private static int sharedBytes(byte @Nullable [] min, byte @Nullable [] max) {
        if (min == null || max == null) {
            return 0;
        }
        int mismatch = Arrays.mismatch(min, max);
        return mismatch < 0 ? min.length : mismatch;
    }

    /** Whether these and other claims both have both bounds, and these admit no value that the others do not. */
    boolean liesWithin(Claims other) {
        if (stated.min() == null || stated.max() == null || other.stated.min() == null || other.stated.max() == null) {
            return false;
        }
        return compareMinimum(other) >= 0 && compareMaximum(other) <= 0;
    }

    /** Whether either bound lies below that of other claims. Both must have both. */
    boolean fallsBelow(Claims other) {
        return compareMinimum(other) < 0 || compareMaximum(other) < 0;
    }

    private int compareMinimum(Claims other) {
        return bounds == null || other.bounds == null
                ? Long.compare(low, other.low)
                : BinaryWords.compare(order, bounds, 0, other.bounds, 0);
    }

    private int compareMaximum(Claims other) {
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
            return bound == null ? absent : BinaryWords.of(order, bounds, bounds.size() - 1, shared);
        }
        return bound == null ? absent : NumberWords.of(order, StoredBound.number(column, bound));
    }
}
