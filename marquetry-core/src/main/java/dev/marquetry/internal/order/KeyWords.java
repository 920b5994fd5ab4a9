package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/** One key's vector as the sorter sees it: which rows are null, and the words of the others, in the key's direction. */
final class KeyWords {
    /** The depth at which equal values first differ. */
    static final int NOWHERE = -1;

    private final Key key;
    private final Vector vector;
    private final SortOrder order;
    private final Values values;
    private final int @Nullable [] valueStarts;

    KeyWords(Key key, Vector vector, Arena arena) {
        this.key = key;
        this.vector = vector;
        this.valueStarts = vector.valueStarts();
        if (vector.values() instanceof Coded coded) {
            this.values = SortedDictionary.ranks(coded, key.order(), arena);
            this.order = SortOrder.SIGNED;
        } else {
            this.values = vector.values();
            this.order = key.order();
        }
    }

    Vector vector() {
        return vector;
    }

    boolean nullsFirst() {
        return key.nullsFirst();
    }

    boolean hasNulls() {
        return valueStarts != null;
    }

    boolean isNull(int row) {
        return valueStarts != null && valueStarts[row] == valueStarts[row + 1];
    }

    /** Whether one word says all there is to say of a value. */
    boolean isOneWord() {
        return values instanceof Integers;
    }

    /** Whether rows that share this word can still differ in this key. */
    boolean continues(long word) {
        return !isOneWord() && BinaryWords.continues(key.descending() ? ~word : word);
    }

    /** Bounds on the words of a key of one word. They are exact unless known ones already span at most {@code bits}. */
    Extent extent(int bits, long[] batch) {
        Integers numbers = (Integers) values;
        if (numbers.size() == 0) {
            return new Extent(0, 0);
        }
        if (order == SortOrder.SIGNED && Bytes.bitWidth(numbers.max() - numbers.min()) <= bits) {
            return key.descending()
                    ? new Extent(~numbers.max(), ~numbers.min())
                    : new Extent(numbers.min(), numbers.max());
        }
        Extent extent = Extent.NONE;
        for (int from = 0; from < numbers.size(); from += Values.BATCH) {
            int count = Math.min(Values.BATCH, numbers.size() - from);
            read(from, count, batch);
            extent = extent.including(batch, 0, count);
        }
        return extent;
    }

    /** Puts the words of a range of values, of a key of one word, at the start of {@code batch}. */
    void read(int firstValue, int count, long[] batch) {
        ((Integers) values).read(firstValue, count, batch);
        NumberWords.convert(order, batch, 0, count);
        direct(batch, 0, count);
    }

    /** Sets the words, at a depth, of a range of rows that are not null. */
    void load(int[] rows, int from, int to, int depth, long[] words, int[] spare) {
        int[] indexes = valueIndexes(rows, from, to, spare);
        if (values instanceof Integers numbers) {
            numbers.read(indexes, from, to, words);
            NumberWords.convert(order, words, from, to);
        } else if (values instanceof Binaries binaries) {
            for (int start = from; start < to; start += Values.BATCH) {
                load(binaries, indexes, start, Math.min(to, start + Values.BATCH), depth, words);
            }
        }
        direct(words, from, to);
    }

    /** A depth, from {@code depth} on, before which a range of rows do not differ: long prefixes are crossed at once. */
    int skipCommonPrefix(int[] rows, int from, int to, int depth) {
        if (!(values instanceof Binaries binaries) || !BinaryWords.isBytewise(order)) {
            return depth;
        }
        int first = valueIndex(rows[from]);
        int common = binaries.length(first);
        boolean sameLength = true;
        // The last row is tried first, since among ordered rows it differs soonest.
        for (int i = to - 1; i > from; i--) {
            int other = valueIndex(rows[i]);
            sameLength &= binaries.length(other) == binaries.length(first);
            common = BinaryWords.commonLength(binaries, first, other, depth, common);
            if (common - depth < BinaryWords.LEAST_PREFIX) {
                return depth;
            }
        }
        return sameLength && common == binaries.length(first) ? NOWHERE : common;
    }

    private void load(Binaries binaries, int[] indexes, int from, int to, int depth, long[] words) {
        if (BinaryWords.isBytewise(order)) {
            // In two passes, so that the cache misses on the starts overlap, and then those on the bytes.
            locate(binaries, indexes, from, to, depth, words);
            fetch(binaries.data(), from, to, words);
            return;
        }
        for (int i = from; i < to; i++) {
            words[i] = BinaryWords.of(order, binaries, indexes[i], depth);
        }
    }

    /** Sets each word to the length of what follows a depth in its value, above the offset of that. */
    private static void locate(Binaries binaries, int[] indexes, int from, int to, int depth, long[] words) {
        for (int i = from; i < to; i++) {
            int index = indexes[i];
            words[i] = (long) (binaries.length(index) - depth) << Integer.SIZE | (binaries.offset(index) + depth);
        }
    }

    private static void fetch(byte[] data, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = BinaryWords.ofBytes(data, (int) words[i], (int) (words[i] >>> Integer.SIZE));
        }
    }

    private void direct(long[] words, int from, int to) {
        if (key.descending()) {
            for (int i = from; i < to; i++) {
                words[i] = ~words[i];
            }
        }
    }

    private int valueIndex(int row) {
        return valueStarts == null ? row : valueStarts[row];
    }

    private int[] valueIndexes(int[] rows, int from, int to, int[] spare) {
        if (valueStarts == null) {
            return rows;
        }
        for (int i = from; i < to; i++) {
            spare[i] = valueStarts[rows[i]];
        }
        return spare;
    }
}
