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

    boolean admits(long lowWord, long highWord) {
        return lowWord >= low && highWord <= high;
    }

    void count(long moreNulls, long moreNans) {
        nulls += moreNulls;
        nans += moreNans;
    }

    void see(long lowWord, long highWord) {
        exceeded |= !admits(lowWord, highWord);
    }

    /** Most binary values are settled by their first word after the shared bytes. */
    void see(Binaries values, int from, int to) {
        if (!hasBounds()) {
            return;
        }
        Binaries limits = Objects.requireNonNull(bounds);
        for (int i = from; i < to; i++) {
            if (!isPlainlyInside(values, i, limits)) {
                exceeded |= (stated.min() != null && BinaryWords.compare(order, values, i, limits, 0) < 0)
                        || (stated.max() != null && BinaryWords.compare(order, values, i, limits, 1) > 0);
            }
        }
    }

    private boolean isPlainlyInside(Binaries values, int index, Binaries limits) {
        if (values.length(index) < shared
                || !startAlike(values.data(), values.offset(index), limits.data(), limits.offset(0), shared)) {
            return false;
        }
        long word = BinaryWords.of(order, values, index, shared);
        return word > low && word < high;
    }

    /** Both arrays are padded. A call of the library's comparison costs more than these few words. */
    private static boolean startAlike(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
        for (int done = 0; done < length; done += Long.BYTES) {
            long difference = Bytes.getLong(left, leftAt + done) ^ Bytes.getLong(right, rightAt + done);
            if (difference != 0) {
                return done + Long.numberOfTrailingZeros(difference) / Byte.SIZE >= length;
            }
        }
        return true;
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
