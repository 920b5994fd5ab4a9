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
 * A list of values, into which every input chunk's dictionary is merged while that pays. Codes depend on thread timing,
 * so they never reach a file.
 */
public final class MergedDictionary implements SharedDictionary {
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

    enum Kind {
        BYTES,
        /** Each entry is the eight bytes of a word. */
        NUMBERS,
        UNSEARCHED
    }

    MergedDictionary(int width, AtomicLong allowance, Kind kind, Budget budget) {
        this.width = width;
        this.kind = kind;
        this.allowance = allowance;
        this.arena = budget.open();
    }

    /** The value of each code, once there is one. Only while no other thread uses this. */
    public Binaries entries() {
        return Objects.requireNonNull(entries);
    }

    @Override
    public boolean isComputed() {
        return false;
    }

    @Override
    public boolean isFull() {
        return full;
    }

    @Override
    public int longest() {
        lock.readLock().lock();
        try {
            return entries == null ? 0 : entries.longest();
        } finally {
            lock.readLock().unlock();
        }
    }

    @Override
    public long @Nullable [] mergeNumbers(long[] numbers, int count, Extent extent, long uses, Arena target) {
        if (kind != Kind.NUMBERS
                || full
                || count > Math.min(MAX_NUMBERS, uses / LEAST_USES)
                || Bytes.bitWidth(extent.max() - extent.min()) <= NARROW_BITS) {
            return null;
        }
        Binaries words = new Binaries(Long.BYTES, count, target);
        Bytes.putLongs(words.reserve((long) count * Long.BYTES), 0, count, numbers);
        words.appendReserved(count);
        return merge(words, target);
    }

    @Override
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

    @Override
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

    @Override
    public Values decode(Integers codes, Arena target) {
        Values values =
                kind == Kind.NUMBERS ? new Integers(codes.size(), target) : new Binaries(width, codes.size(), target);
        decode(codes, 0, codes.size(), values, target);
        return values;
    }

    @Override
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
