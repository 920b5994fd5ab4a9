package dev.marquetry.internal.filter;

import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.schema.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Some of the values of a column, as intervals. Each <em>cut</em> is the first value of a stretch that is in the set if
 * the stretch before is not. A number's cut is its {@link NumberWords word}. Immutable.
 */
public final class ValueSet {
    private final SortOrder order;
    private final boolean holdsLowest;
    private final List<Scalar> cuts;

    /** The cuts of a column of numbers. */
    private final long[] words;

    /** The {@link #prefix} of each cut of a column of text or bytes. */
    private final long[] prefixes;

    private ValueSet(SortOrder order, boolean holdsLowest, List<Scalar> cuts) {
        this.order = order;
        this.holdsLowest = holdsLowest;
        this.cuts = cuts;
        this.words = new long[cuts.isEmpty() || cuts.get(0) instanceof Scalar.Binary ? 0 : cuts.size()];
        for (int i = 0; i < words.length; i++) {
            words[i] = ((Scalar.Word) cuts.get(i)).bits();
        }
        this.prefixes = new long[order == SortOrder.BYTES ? cuts.size() : 0];
        for (int i = 0; i < prefixes.length; i++) {
            prefixes[i] = prefix(Arrays.copyOf(((Scalar.Binary) cuts.get(i)).bytes(), Long.BYTES), 0, Long.BYTES);
        }
    }

    static ValueSet allOrNone(SortOrder order, boolean all) {
        return new ValueSet(order, all, List.of());
    }

    static ValueSet from(SortOrder order, Scalar cut) {
        return new ValueSet(order, false, List.of(cut));
    }

    /** The intersection of one or more sets if {@code all}, else their union. One sort and one sweep. */
    static ValueSet join(boolean all, List<ValueSet> sets) {
        record Edge(Scalar cut, int step) {}
        SortOrder order = sets.get(0).order;
        List<Edge> edges = new ArrayList<>();
        int holding = 0;
        for (ValueSet set : sets) {
            holding += set.holdsLowest ? 1 : 0;
            for (int i = 0; i < set.cuts.size(); i++) {
                edges.add(new Edge(set.cuts.get(i), set.holdsAfter(i + 1) ? 1 : -1));
            }
        }
        edges.sort((left, right) -> compare(order, left.cut, right.cut));
        int needed = all ? sets.size() : 1;
        boolean holdsLowest = holding >= needed;
        boolean inside = holdsLowest;
        List<Scalar> cuts = new ArrayList<>();
        for (int i = 0; i < edges.size(); i++) {
            Scalar cut = edges.get(i).cut;
            holding += edges.get(i).step;
            boolean last = i + 1 == edges.size() || compare(order, cut, edges.get(i + 1).cut) != 0;
            if (last && inside != (holding >= needed)) {
                inside = !inside;
                cuts.add(cut);
            }
        }
        return new ValueSet(order, holdsLowest, cuts);
    }

    ValueSet complement() {
        return new ValueSet(order, !holdsLowest, cuts);
    }

    boolean isEmpty() {
        return cuts.isEmpty() && !holdsLowest;
    }

    /** Rising. An odd cut ends the interval that the one before begins, unless the set holds the lowest value. */
    List<Scalar> cuts() {
        return cuts;
    }

    long[] words() {
        return words;
    }

    /** Whether the set holds the values that have so many cuts at or below them. */
    boolean holdsAfter(int cutCount) {
        return holdsLowest == ((cutCount & 1) == 0);
    }

    boolean contains(Scalar value) {
        return holdsAfter(rank(value));
    }

    /** The data has an arena's padding. Text is placed by its first word, unless a cut starts with the same. */
    boolean contains(byte[] data, int offset, int length) {
        if (order == SortOrder.BYTES) {
            int found = Arrays.binarySearch(prefixes, prefix(data, offset, length));
            if (found < 0) {
                return holdsAfter(-found - 1);
            }
        }
        return holdsAfter(rank(data, offset, length));
    }

    /** The first eight bytes, filled up with zeros, as a number that orders as they do. */
    private static long prefix(byte[] data, int offset, int length) {
        long word = Bytes.getLong(data, offset) & Bytes.mask(Math.min(length, Long.BYTES) * Byte.SIZE);
        return Long.reverseBytes(word) ^ Long.MIN_VALUE;
    }

    /** How many cuts are at or below a value. */
    int rank(Scalar value) {
        if (value instanceof Scalar.Binary binary) {
            return rank(binary.bytes(), 0, binary.bytes().length);
        }
        return rankOfWord(NumberWords.of(order, ((Scalar.Word) value).bits()));
    }

    int rankOfWord(long word) {
        int found = Arrays.binarySearch(words, word);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private int rank(byte[] data, int offset, int length) {
        int low = 0;
        for (int high = cuts.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (compare(order, data, offset, length, ((Scalar.Binary) cuts.get(middle)).bytes()) >= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int compare(SortOrder order, Scalar left, Scalar right) {
        return left instanceof Scalar.Binary binary
                ? compare(order, binary.bytes(), 0, binary.bytes().length, ((Scalar.Binary) right).bytes())
                : Long.compare(((Scalar.Word) left).bits(), ((Scalar.Word) right).bits());
    }

    private static int compare(SortOrder order, byte[] data, int offset, int length, byte[] cut) {
        if (order == SortOrder.DECIMAL) {
            return compareDecimal(data, offset, length, cut);
        }
        if (order == SortOrder.INT96) {
            int days = Long.compare(Clock.int96Day(data, offset), Clock.int96Day(cut, 0));
            return days != 0 ? days : Long.compare(Clock.int96NanoOfDay(data, offset), Clock.int96NanoOfDay(cut, 0));
        }
        return Arrays.compareUnsigned(data, offset, offset + length, cut, 0, cut.length);
    }

    /** The shorter number is extended by its sign. */
    private static int compareDecimal(byte[] data, int offset, int length, byte[] cut) {
        int sign = length == 0 ? 0 : data[offset] >> 7;
        int difference = sign - (cut[0] >> 7);
        for (int left = Math.max(length, cut.length); left > 0 && difference == 0; left--) {
            difference = ((left > length ? sign : data[offset + length - left]) & 0xFF)
                    - ((left > cut.length ? sign : cut[cut.length - left]) & 0xFF);
        }
        return difference;
    }
}
