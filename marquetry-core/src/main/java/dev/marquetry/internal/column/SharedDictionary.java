package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one dictionary of a column, into which every input chunk's dictionary is merged while that pays.
 * Once it is full it takes nothing more, and later values travel as themselves. Codes depend on thread timing, so they
 * never reach a file. Thread-safe.
 */
public final class SharedDictionary implements AutoCloseable {
    /** Past this, a look-up misses the cache so often that moving the bytes is cheaper. */
    public static final int MAX_ENTRIES = 1 << 19;

    private static final int MAX_BYTES = 16 << 20;

    /** A dictionary grows past this size only while at least a fifth of what it is offered is known. */
    private static final int SMALL_ENTRIES = 1 << 17;

    private static final int SMALL_BYTES = 4 << 20;

    /** Numbers are worth coding only in two bytes, if they span more than a table would look up, and recur this often. */
    private static final int MAX_NUMBERS = 1 << 16;

    private static final int NARROW_BITS = 21;
    private static final int LEAST_USES = 4;

    /** The table's slots and the start of an entry, at their emptiest. */
    private static final int BYTES_PER_ENTRY = 72;

    /** What the arrays of an empty table take, which counts where there are thousands of columns. */
    private static final int TABLE_BYTES = 5 << 10;

    private static final Packing WORDS = new Packing(Long.BYTES, 0);

    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private final int width;
    private final AtomicLong allowance;
    private final Arena arena;
    private final Kind kind;
    private final SettledOrder settled = new SettledOrder();
    private @Nullable Binaries entries;
    private @Nullable DistinctValues distinct;
    private long offered;
    private volatile boolean full;

    private enum Kind {
        BYTES,
        /** Each entry is the eight bytes of a word. */
        NUMBERS,
        UNSEARCHED
    }

    /** An empty dictionary, which draws its bytes from an allowance that all of a job's dictionaries share. */
    public SharedDictionary(int width, AtomicLong allowance, Budget budget) {
        this(width, allowance, Kind.BYTES, budget);
    }

    private SharedDictionary(int width, AtomicLong allowance, Kind kind, Budget budget) {
        this.width = width;
        this.kind = kind;
        this.allowance = allowance;
        this.arena = budget.open();
    }

    /**
     * A dictionary for one reader that looks at each entry once and never compares codes. It takes values as they come,
     * without a search, so equal values may have several codes.
     */
    public static SharedDictionary unsearched(int width, long bytes, Budget budget) {
        return new SharedDictionary(width, new AtomicLong(bytes), Kind.UNSEARCHED, budget);
    }

    /** Likewise for a column of numbers, whose vectors then hold {@link Coded} values too. */
    public static SharedDictionary ofNumbers(AtomicLong allowance, Budget budget) {
        return new SharedDictionary(Long.BYTES, allowance, Kind.NUMBERS, budget);
    }

    /** The value of each code, once there is one. Only while no other thread uses the dictionary. */
    public Binaries entries() {
        return Objects.requireNonNull(entries);
    }

    public boolean isFull() {
        return full;
    }

    /** No entry's PLAIN form is longer than this. */
    public int longest() {
        lock.readLock().lock();
        try {
            return entries == null ? 0 : entries.longest();
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Whether to merge a chunk's {@code count} distinct numbers, of which it has so many uses. */
    public boolean suitsNumbers(int count, Extent extent, long uses) {
        return kind == Kind.NUMBERS
                && !full
                && count <= Math.min(MAX_NUMBERS, uses / LEAST_USES)
                && Bytes.bitWidth(extent.max() - extent.min()) > NARROW_BITS;
    }

    /** The code of each number, or null if they do not all fit. */
    public long @Nullable [] merge(long[] numbers, int count, Arena target) {
        Binaries words = new Binaries(Long.BYTES, count, target);
        Bytes.putLongs(words.reserve((long) count * Long.BYTES), 0, count, numbers);
        words.appendReserved(count);
        return merge(words, target);
    }

    /** The code of each value, or null if they do not all fit. */
    public long @Nullable [] merge(Binaries values, Arena target) {
        if (full) {
            return null;
        }
        long[] codes = target.longs(values.size());
        if (kind == Kind.UNSEARCHED) {
            return addAll(values, codes) ? codes : null;
        }
        try (Arena scratch = target.open()) {
            long[] batch = scratch.longs(Values.BATCH);
            for (int from = 0; from < values.size(); from += Values.BATCH) {
                int count = Math.min(Values.BATCH, values.size() - from);
                find(values, from, count, batch);
                System.arraycopy(batch, 0, codes, from, count);
            }
        }
        return addUnknown(values, codes) ? codes : null;
    }

    private boolean addAll(Binaries values, long[] codes) {
        // A caller keeps about a word for each entry, beside its start here.
        if (allowance.addAndGet(-(values.start(values.size()) + 12L * values.size())) < 0) {
            full = true;
            return false;
        }
        if (entries == null) {
            entries = new Binaries(width, 0, arena);
        }
        int first = entries.size();
        for (int i = 0; i < values.size(); i++) {
            codes[i] = (long) first + i;
        }
        entries.append(values, 0, values.size());
        return true;
    }

    /** Threads look values up side by side, a batch at a time so that one that adds does not wait long. */
    private void find(Binaries values, int from, int count, long[] codes) {
        lock.readLock().lock();
        try {
            if (distinct == null) {
                Arrays.fill(codes, 0, count, DistinctValues.NONE);
            } else {
                distinct.find(values, from, count, codes);
            }
        } finally {
            lock.readLock().unlock();
        }
    }

    private boolean addUnknown(Binaries values, long[] codes) {
        lock.writeLock().lock();
        try {
            if (distinct == null) {
                if (full || allowance.addAndGet(-TABLE_BYTES) < 0) {
                    full = true;
                    return false;
                }
                entries = new Binaries(width, 0, arena);
                distinct = new DistinctValues(entries, 0, arena);
            }
            Binaries entries = entries();
            for (int i = 0; i < values.size(); i++) {
                if (codes[i] == DistinctValues.NONE) {
                    long cost = BYTES_PER_ENTRY + 2L * values.length(i);
                    if (full
                            || cost > allowance.get()
                            || entries.size() == (kind == Kind.NUMBERS ? MAX_NUMBERS : MAX_ENTRIES)
                            || values.length(i) > MAX_BYTES - entries.start(entries.size())) {
                        full = true;
                        return false;
                    }
                    int known = entries.size();
                    codes[i] = distinct.codeOf(values.data(), values.offset(i), values.length(i));
                    if (entries.size() > known) {
                        allowance.addAndGet(-cost);
                    }
                }
            }
            offered += values.size();
            boolean small = entries.size() < SMALL_ENTRIES && entries.start(entries.size()) <= SMALL_BYTES;
            if (!small && 5L * entries.size() > 4 * offered) {
                full = true;
            }
            return true;
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Appends the values that a range of codes stands for, to {@link Binaries} or to {@link Integers}. */
    public void decode(Integers codes, int from, int count, Values target, Arena scratch) {
        long[] batch = scratch.longs(Values.BATCH);
        int[] indexes = scratch.ints(Values.BATCH);
        lock.readLock().lock();
        try {
            for (int done = 0; done < count && entries != null; done += Values.BATCH) {
                int length = Math.min(Values.BATCH, count - done);
                codes.read(from + done, length, batch);
                for (int i = 0; i < length; i++) {
                    indexes[i] = (int) batch[i];
                }
                if (target instanceof Integers numbers) {
                    WORDS.unpack(entries.data(), indexes, 0, length, batch);
                    numbers.append(batch, length);
                } else {
                    ((Binaries) target).append(entries, indexes, 0, length);
                }
            }
        } finally {
            lock.readLock().unlock();
        }
        scratch.release(indexes);
        scratch.release(batch);
    }

    /** The values that all of {@code codes} stand for. */
    public Values decode(Integers codes, Arena target) {
        Values values =
                kind == Kind.NUMBERS ? new Integers(codes.size(), target) : new Binaries(width, codes.size(), target);
        decode(codes, 0, codes.size(), values, target);
        return values;
    }

    /** The rank of each code under the one {@code sorter} that all callers share, or null; see {@link SettledOrder}. */
    public int @Nullable [] ranks(int uses, Function<Binaries, int[]> sorter) {
        lock.readLock().lock();
        try {
            return entries == null ? null : settled.ranks(entries, uses, sorter);
        } finally {
            lock.readLock().unlock();
        }
    }

    @Override
    public void close() {
        arena.close();
    }
}
