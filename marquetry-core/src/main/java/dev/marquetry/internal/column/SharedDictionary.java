package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of one column codes, which are cheaper to move, and turns those back. Once it is full it takes nothing
 * more, and later values travel as themselves. Thread-safe.
 */
public sealed interface SharedDictionary extends AutoCloseable permits MergedDictionary, WideNumbers {
    /** Past this, a look-up misses the cache so often that moving the bytes is cheaper. */
    int MAX_ENTRIES = 1 << 19;

    /** An empty dictionary of binary values, which draws its memory from an allowance that it shares with others. */
    static SharedDictionary ofBytes(int width, AtomicLong allowance, Budget budget) {
        return new MergedDictionary(width, allowance, MergedDictionary.Kind.BYTES, budget);
    }

    /** Likewise for a column of numbers. */
    static SharedDictionary ofNumbers(AtomicLong allowance, Budget budget) {
        return new MergedDictionary(Long.BYTES, allowance, MergedDictionary.Kind.NUMBERS, budget);
    }

    /**
     * A dictionary for one reader that looks at each entry once and never compares codes. It takes values as they come,
     * without a search, so equal values may have several codes.
     */
    static MergedDictionary unsearched(int width, long bytes, Budget budget) {
        return new MergedDictionary(width, new AtomicLong(bytes), MergedDictionary.Kind.UNSEARCHED, budget);
    }

    /** Whether each code is worked out from its value, and orders as that does. There is then no list of entries. */
    boolean isComputed();

    boolean isFull();

    /** No value's PLAIN form is longer than this. */
    int longest();

    /** The code of each value, or null if they do not all fit. */
    long @Nullable [] merge(Binaries values, Arena target);

    /** The same for a chunk's distinct numbers, of which it has so many uses; also null if codes would not pay. */
    default long @Nullable [] mergeNumbers(long[] numbers, int count, Extent extent, long uses, Arena target) {
        return null;
    }

    /** Appends the values that a range of codes stands for, to {@link Binaries} or to {@link Integers}. */
    void decode(Integers codes, int from, int count, Values target, Arena scratch);

    /** The values that all of {@code codes} stand for. */
    Values decode(Integers codes, Arena target);

    /** The rank of each entry under the one {@code sorter} that all callers share, or null; see {@link SettledOrder}. */
    default int @Nullable [] ranks(int uses, Function<Binaries, int[]> sorter) {
        return null;
    }

    @Override
    void close();
}
