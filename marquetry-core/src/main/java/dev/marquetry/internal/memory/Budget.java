package dev.marquetry.internal.memory;

import dev.marquetry.internal.failure.Failure;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All the memory that a job may use. Lent and idle arrays together never pass the limit. A request that does not fit
 * first has held data spilled, and fails only when nothing is left to spill; it never waits for another task, so tasks
 * cannot deadlock on memory. Thread-safe.
 */
public final class Budget {
    /** Idle arrays are kept, and held data is spilled instead, while they take less than this part of the limit. */
    private static final int IDLE_PART = 8;

    /** Objects that the budget does not lend can lower its limit down to this part. */
    private static final int LEAST_PART = 4;

    /** Each time the heap proves too full for an array that was granted, the limit drops by this part. */
    private static final int RETREAT_PART = 16;

    private static final int RETREATS = 4;

    private final long granted;
    private ArrayPool idle = new ArrayPool();
    private volatile BooleanSupplier spiller = () -> false;
    private volatile long limit;
    private long lent;
    private long peak;

    public Budget(long limit) {
        this.granted = limit;
        this.limit = limit;
    }

    /** A new budget that starts with the idle arrays of this one, as far as they fit. */
    public Budget successor(long newLimit) {
        Budget next = new Budget(newLimit);
        synchronized (this) {
            next.idle = idle;
            idle = new ArrayPool();
        }
        var unused = next.discardExcess();
        return next;
    }

    /** What is there for arrays. */
    public long limit() {
        return limit;
    }

    /** The most bytes that were ever lent at once. */
    public synchronized long peak() {
        return peak;
    }

    public Arena open() {
        return new Arena(this);
    }

    /** Sets what to call for room: it returns arrays to this budget, and answers false when it has none left. */
    public void spillWith(BooleanSupplier newSpiller) {
        spiller = newSpiller;
    }

    /** Makes room, for the rest of the job, for objects that grow with the input, such as a record of each file. */
    public void setAside(long bytes) {
        synchronized (this) {
            limit = Math.max(granted / LEAST_PART, limit - bytes);
        }
        boolean canSpill = true;
        while (!discardExcess() && canSpill) {
            canSpill = spiller.getAsBoolean();
        }
    }

    /** Leaves the pooled arrays to the collector, as what a job returns may still refer to its budget. */
    public synchronized void discardIdle() {
        idle = new ArrayPool();
    }

    Object take(ArrayType type, long length) {
        if (length < 0 || length > Arena.MAX_LENGTH + Arena.PADDING) {
            throw Failure.memory(
                    "one row or page holds more than 2 GiB of a column, which is the limit; split its values");
        }
        int classLength = ArrayPool.classLength(length);
        long bytes = (long) classLength * type.elementBytes;
        boolean canSpill = bytes <= limit;
        for (int retreats = 0; retreats < RETREATS; ) {
            boolean allowed;
            synchronized (this) {
                Object array = reuse(type, classLength);
                if (array != null) {
                    return array;
                }
                allowed = grant(bytes, canSpill);
            }
            if (!allowed) {
                canSpill = spiller.getAsBoolean();
                continue;
            }
            try {
                return type.allocate(classLength);
            } catch (OutOfMemoryError e) {
                // The heap is shared with objects that no budget sees, and with whatever else the JVM runs.
                lend(-bytes);
                if (granted == Long.MAX_VALUE) {
                    // Who borrows without a limit does work that cannot be repeated, as it would be after a shortage.
                    throw e;
                }
                setAside(limit / RETREAT_PART);
                retreats++;
            }
        }
        throw shortage(bytes);
    }

    synchronized void give(Object array) {
        lent -= ArrayType.sizeOf(array);
        idle.add(array);
    }

    private @Nullable Object reuse(ArrayType type, int classLength) {
        Object array = idle.poll(type, classLength);
        if (array != null) {
            lend(ArrayType.sizeOf(array));
        }
        return array;
    }

    private boolean grant(long bytes, boolean canSpill) {
        long excess = lent + idle.bytes() + bytes - limit;
        if (excess > 0) {
            if (canSpill && idle.bytes() - excess < limit / IDLE_PART) {
                return false;
            }
            if (excess > idle.bytes()) {
                throw shortage(bytes);
            }
            idle.discard(excess);
        }
        lend(bytes);
        return true;
    }

    /** Returns whether all is within the limit now. */
    private synchronized boolean discardExcess() {
        idle.discard(lent + idle.bytes() - limit);
        return lent <= limit;
    }

    private synchronized void lend(long bytes) {
        lent += bytes;
        peak = Math.max(peak, lent);
    }

    /** A value stands in up to five buffers at once, and a process needs room for the JVM beside its budget. */
    private synchronized Failure shortage(long bytes) {
        long needed = (Math.max(5 * bytes, 2 * (lent + bytes)) + granted - limit) * 4 / 3 + 128_000_000;
        return Failure.memory("a value or page of about " + megabytes(bytes)
                + " does not fit in memory; run with --memory " + megabytes(needed) + " or more");
    }

    private static String megabytes(long bytes) {
        return (bytes + 999_999) / 1_000_000 + "MB";
    }
}
