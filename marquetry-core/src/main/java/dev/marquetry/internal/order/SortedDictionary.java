package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of a sequence, in order, and each value's place among them. Sorting text becomes sorting places,
 * and a page's bounds are its lowest and highest place. The result does not depend on how the values were coded.
 */
public final class SortedDictionary {
    /** The widest range of numbers that is looked up in a table instead of being hashed. */
    private static final int TABLE_LIMIT = 1 << 21;

    /** A table of this range stays in the second-level cache. */
    private static final int CHEAP_TABLE_LIMIT = 1 << 18;

    private final Values entries;
    private final SortOrder order;
    private final Integers keys;

    private final int[] placeOfKey;
    private final int keyRange;

    /** Orders {@code found}, whose entry {@code foundAt[key - keys.min()]} stands for each key that occurs. */
    private SortedDictionary(Values found, SortOrder order, Integers keys, int[] foundAt, int keyRange, Arena arena) {
        int size = found.size();
        try (Arena scratch = arena.open()) {
            int[] sorted = RowSorter.indexes(
                    List.of(Key.ascending(0, order)), List.of(Vector.of(found, scratch)), size, scratch);
            this.entries = found.select(new Selection.Indexes(sorted, 0, size), arena);
            int[] places = scratch.ints(size + 1L);
            places[0] = 0;
            for (int place = 0; place < size; place++) {
                places[sorted[place]] = place;
            }
            for (int key = 0; key < keyRange; key++) {
                foundAt[key] = places[foundAt[key]];
            }
        }
        this.order = order;
        this.keys = keys;

        this.placeOfKey = foundAt;
        this.keyRange = keyRange;
    }

    public static SortedDictionary of(Coded values, SortOrder order, Arena arena) {
        return Objects.requireNonNull(of(values, order, Integer.MAX_VALUE, Long.MAX_VALUE, arena));
    }

    /** The dictionary, or null if it would pass a limit; that is found out early. */
    public static @Nullable SortedDictionary of(
            Values values, SortOrder order, int maxEntries, long maxBytes, Arena arena) {
        Values source = values instanceof Coded coded ? coded.codes() : values;
        Values found;
        Integers keys;

        int keyRange;
        int[] foundAt;
        if (source instanceof Integers numbers && suitsTable(numbers, TABLE_LIMIT)) {
            keys = numbers;

            keyRange = (int) (numbers.max() - numbers.min()) + 1;
            foundAt = arena.ints(keyRange);
            found = findByTable(numbers, foundAt, keyRange, arena);
        } else {
            keys = new Integers(source.size(), arena);
            found = findByHash(source, keys, maxEntries, maxBytes, arena);
            if (found == null) {
                return null;
            }
            keyRange = found.size();
            foundAt = arena.ints(keyRange);
            Arrays.setAll(foundAt, key -> key);
        }
        if (found.size() > maxEntries) {
            return null;
        }
        if (values instanceof Coded coded) {
            found = coded.dictionary().decode((Integers) found, arena);
        }
        return new SortedDictionary(found, order, keys, foundAt, keyRange, arena);
    }

    /** Whether finding the distinct values is so cheap that no sample need be taken first. */
    public static boolean isCheap(Values values) {
        return values instanceof Coded
                || (values instanceof Integers numbers
                        && (numbers.runs() != null || suitsTable(numbers, CHEAP_TABLE_LIMIT)));
    }

    /** The distinct values, ascending, as {@link Integers} or {@link Binaries}. */
    public Values entries() {
        return entries;
    }

    /** The runs of the sequence, if it is in runs; {@link #placeOf} takes their values. */
    public @Nullable Runs runs() {
        return keys.runs();
    }

    public int placeOf(long runValue) {
        return placeOfKey[(int) (runValue - keys.min())];
    }

    /** Puts the places of {@code count} values at the start of {@code target}. */
    public void readPlaces(int from, int count, long[] target) {
        keys.lookUp(from, count, placeOfKey, target);
    }

    /** A number for each binary value that orders as it does. Decimals spelled in different lengths tie. */
    Integers ranks(Arena arena) {
        Binaries sorted = (Binaries) entries;
        for (int key = 0; order == SortOrder.DECIMAL && key < keyRange; key++) {
            while (placeOfKey[key] > 0
                    && BinaryWords.compare(order, sorted, placeOfKey[key] - 1, sorted, placeOfKey[key]) == 0) {
                placeOfKey[key]--;
            }
        }
        Integers ranks = new Integers(keys.size(), arena);
        ranks.admit(0, sorted.size());
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < keys.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, keys.size() - from);
            readPlaces(from, count, batch);
            ranks.appendAdmitted(batch, count);
        }
        return ranks;
    }

    private static boolean suitsTable(Integers numbers, int limit) {
        long range = numbers.max() - numbers.min();
        return numbers.runs() == null && range >= 0 && range < Math.min(limit, 256 + 2L * numbers.size());
    }

    private static Integers findByTable(Integers numbers, int[] foundAt, int range, Arena arena) {
        Arrays.fill(foundAt, 0, range, 0);
        long[] batch = arena.longs(Values.BATCH);
        long min = numbers.min();
        // Once every number of the range has been seen, the rest of the values can add nothing.
        for (int from = 0, unseen = 0; from < numbers.size() && unseen < range; from += Values.BATCH) {
            numbers.mark(from, Math.min(Values.BATCH, numbers.size() - from), foundAt);
            while (unseen < range && foundAt[unseen] != 0) {
                unseen++;
            }
        }
        Integers found = new Integers(range, arena);
        found.admit(min, numbers.max());
        int pending = 0;
        for (int key = 0; key < range; key++) {
            if (foundAt[key] != 0) {
                foundAt[key] = found.size() + pending;
                batch[pending++] = min + key;
                if (pending == Values.BATCH) {
                    found.appendAdmitted(batch, pending);
                    pending = 0;
                }
            }
        }
        found.appendAdmitted(batch, pending);
        return found;
    }

    private static @Nullable Values findByHash(
            Values source, Integers keys, int maxEntries, long maxBytes, Arena arena) {
        Values found =
                source instanceof Binaries binaries ? new Binaries(binaries.width(), 0, arena) : new Integers(0, arena);
        DistinctValues distinct = new DistinctValues(found, 0, arena);
        Runs runs = source instanceof Integers numbers ? numbers.runs() : null;
        if (runs != null) {
            for (int run = 0; run < runs.count(); run++) {
                keys.appendRun(distinct.codeOf(runs.value(run)), runs.end(run) - runs.start(run));
            }
            return found;
        }
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < source.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, source.size() - from);
            distinct.encode(source, from, count, batch);
            if (found.size() > maxEntries || (found instanceof Binaries text && text.start(text.size()) > maxBytes)) {
                return null;
            }
            keys.admit(0, found.size() - 1);
            keys.appendAdmitted(batch, count);
        }
        return found;
    }
}
