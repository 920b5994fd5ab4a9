package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import java.util.Collections;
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
    private final Integers keys;

    private final int[] placeOfKey;
    private final int keyRange;

    /** Takes the distinct values in order; the one that {@code foundAt[key - keys.min()]} names stands for each key. */
    private SortedDictionary(Values entries, int[] sorted, Integers keys, int[] foundAt, int keyRange, Arena scratch) {
        int size = entries.size();
        int[] places = scratch.ints(size + 1L);
        places[0] = 0;
        invert(sorted, size, places);
        for (int from = 0; from < keyRange; from += Values.BATCH) {
            replace(foundAt, from, Math.min(keyRange, from + Values.BATCH), places);
        }
        this.entries = entries;
        this.keys = keys;
        this.placeOfKey = foundAt;
        this.keyRange = keyRange;
    }

    /** The dictionary, however large. */
    public static SortedDictionary of(Values values, SortOrder order, Arena arena) {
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
        try (Arena scratch = arena.open()) {
            SharedDictionary shared = values instanceof Coded coded ? coded.dictionary() : null;
            Integers ranks = shared == null ? null : settledRanks(shared, (Integers) found, order, scratch);
            int[] sorted;
            Values entries;
            if (shared != null && ranks != null) {
                sorted = sort(ranks, SortOrder.SIGNED, scratch);
                entries = shared.decode((Integers) found.select(inOrder(sorted, found), scratch), arena);
            } else {
                Values unsorted = shared == null ? found : shared.decode((Integers) found, scratch);
                sorted = sort(unsorted, order, scratch);
                entries = unsorted.select(inOrder(sorted, found), arena);
            }
            return new SortedDictionary(entries, sorted, keys, foundAt, keyRange, scratch);
        }
    }

    /** A number for each value that orders as it does. Values that are equal but spelled differently tie. */
    static Integers ranks(Coded values, SortOrder order, Arena arena) {
        Integers settled = settledRanks(values.dictionary(), values.codes(), order, arena);
        if (settled != null) {
            return settled;
        }
        SortedDictionary own = of(values, order, arena);
        if (hasTies(order)) {
            own.joinTies(order, arena);
        }
        return own.keys.translate(own.placeOfKey, 0, own.entries.size(), arena);
    }

    /** Whether finding the distinct values is so cheap that no sample need be taken first. */
    public static boolean isCheap(Values values) {
        if (values instanceof Coded coded) {
            return !coded.dictionary().isComputed() || isCheap(coded.codes());
        }
        return values instanceof Integers numbers && (numbers.runs() != null || suitsTable(numbers, CHEAP_TABLE_LIMIT));
    }

    /** The distinct values, ascending, as {@link Integers} or {@link Binaries}. */
    public Values entries() {
        return entries;
    }

    /** A number that stands for each value of the sequence. Those that are selected from these still do. */
    public Integers keys() {
        return keys;
    }

    /** How many numbers there are from the lowest key to the highest. One that is no key has some place too. */
    public int keyRange() {
        return keyRange;
    }

    public int placeOf(long key) {
        return placeOfKey[(int) (key - keys.min())];
    }

    /** Puts the places of {@code count} values at the start of {@code target}. */
    public void readPlaces(int from, int count, long[] target) {
        readPlaces(keys, from, count, target);
    }

    /** The same for a selection of the {@link #keys}. */
    public void readPlaces(Integers selected, int from, int count, long[] target) {
        selected.lookUp(from, count, placeOfKey, (int) (selected.min() - keys.min()), target);
    }

    /** Gives equal entries the place of the first of them. */
    private void joinTies(SortOrder order, Arena arena) {
        Key key = Key.ascending(0, order);
        Vector sorted = Vector.of(entries, arena);
        int[] firstEqual = arena.ints(entries.size());
        for (int place = 0; place < entries.size(); place++) {
            boolean ties = place > 0 && key.compare(sorted, place - 1, sorted, place) == 0;
            firstEqual[place] = ties ? firstEqual[place - 1] : place;
        }
        replace(placeOfKey, 0, keyRange, firstEqual);
    }

    /** Numbers that order as the codes' values do, if they are known. Only text repays keeping them, and has no ties. */
    private static @Nullable Integers settledRanks(
            SharedDictionary shared, Integers codes, SortOrder order, Arena arena) {
        if (shared.isComputed()) {
            return codes;
        }
        if (order != SortOrder.BYTES || codes.size() == 0) {
            return null;
        }
        try (Arena scratch = arena.open()) {
            int[] ranks = shared.ranks(codes.size(), entries -> sort(entries, order, scratch));
            return ranks == null ? null : codes.translate(ranks, (int) codes.min(), ranks.length, arena);
        }
    }

    /** Equal values are told apart by their bits, so that their places do not depend on which came first. */
    private static int[] sort(Values values, SortOrder order, Arena arena) {
        Key key = Key.ascending(0, order);
        Key bits = Key.ascending(0, values instanceof Binaries ? SortOrder.BYTES : SortOrder.SIGNED);
        List<Key> keys = hasTies(order) ? List.of(key, bits) : List.of(key);
        return RowSorter.indexes(
                keys, Collections.nCopies(keys.size(), Vector.of(values, arena)), values.size(), arena);
    }

    /** Both zeros are equal, as are all NaNs, and decimals that are spelled in different lengths. */
    private static boolean hasTies(SortOrder order) {
        return order == SortOrder.DECIMAL || order.isFloatingPoint();
    }

    private static Selection inOrder(int[] sorted, Values values) {
        return new Selection.Indexes(sorted, 0, values.size());
    }

    private static void invert(int[] sorted, int size, int[] places) {
        for (int place = 0; place < size; place++) {
            places[sorted[place]] = place;
        }
    }

    private static void replace(int[] indexes, int from, int to, int[] table) {
        for (int i = from; i < to; i++) {
            indexes[i] = table[indexes[i]];
        }
    }

    private static boolean suitsTable(Integers numbers, int limit) {
        long range = numbers.max() - numbers.min();
        return numbers.runs() == null && range >= 0 && range < Math.min(limit, 256 + 2L * numbers.size());
    }

    private static Integers findByTable(Integers numbers, int[] foundAt, int range, Arena arena) {
        Arrays.fill(foundAt, 0, range, 0);
        // Once every number of the range has been seen, the rest of the values can add nothing.
        for (int from = 0, unseen = 0; from < numbers.size() && unseen < range; from += Values.BATCH) {
            numbers.mark(from, Math.min(Values.BATCH, numbers.size() - from), foundAt);
            unseen = nextUnseen(foundAt, unseen, range);
        }
        Integers found = new Integers(range, arena);
        found.admit(numbers.min(), numbers.max());
        long[] batch = arena.longs(Values.BATCH);
        for (int from = 0; from < range; from += Values.BATCH) {
            int to = Math.min(range, from + Values.BATCH);
            found.appendAdmitted(batch, listSeen(foundAt, from, to, found.size(), numbers.min(), batch));
        }
        return found;
    }

    private static int nextUnseen(int[] marks, int from, int to) {
        int key = from;
        while (key < to && marks[key] != 0) {
            key++;
        }
        return key;
    }

    /** Lists the marked numbers of a range, turns each mark into its number's place, and returns how many there are. */
    private static int listSeen(int[] marks, int from, int to, int firstPlace, long min, long[] batch) {
        int count = 0;
        for (int key = from; key < to; key++) {
            int seen = marks[key];
            marks[key] = (firstPlace + count) & -seen;
            batch[count] = min + key;
            count += seen;
        }
        return count;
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
