package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.SortOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One key's vector as the sorter sees it: which rows are null, and the words of the others, in the key's direction. */
final class KeyWords {
    private final Key key;
    private final SortOrder order;
    private final Values values;
    private final int @Nullable [] valueStarts;

    KeyWords(Key key, Vector vector, Arena arena) {
        this.key = key;
        this.valueStarts = vector.valueStarts();
        if (vector.values() instanceof Coded coded) {
            this.values = SortedDictionary.of(coded, key.order(), arena).ranks(arena);
            this.order = SortOrder.SIGNED;
        } else {
            this.values = vector.values();
            this.order = key.order();
        }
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

    /** Sets the words, at a depth, of a range of rows that are not null. */
    void load(int[] rows, int from, int to, int depth, long[] words, int[] spare) {
        int[] indexes = valueIndexes(rows, from, to, spare);
        if (values instanceof Integers numbers) {
            numbers.read(indexes, from, to, words);
            NumberWords.convert(order, words, from, to);
        } else if (values instanceof Binaries binaries) {
            for (int i = from; i < to; i++) {
                words[i] = BinaryWords.of(order, binaries, indexes[i], depth);
            }
        }
        if (key.descending()) {
            for (int i = from; i < to; i++) {
                words[i] = ~words[i];
            }
        }
    }

    /** The first depth, from {@code depth} on, at which a range of rows can differ: long prefixes are crossed at once. */
    int skipCommonPrefix(int[] rows, int from, int to, int depth, int[] spare) {
        if (!(values instanceof Binaries binaries) || !BinaryWords.isBytewise(order)) {
            return depth;
        }
        int[] indexes = valueIndexes(rows, from, to, spare);
        byte[] data = binaries.data();
        int first = binaries.offset(indexes[from]) + depth;
        int common = binaries.length(indexes[from]) - depth;
        for (int i = from + 1; i < to && common > 0; i++) {
            int other = binaries.offset(indexes[i]) + depth;
            common = Math.min(common, binaries.length(indexes[i]) - depth);
            int mismatch = Arrays.mismatch(data, first, first + common, data, other, other + common);
            common = mismatch < 0 ? common : mismatch;
        }
        return depth + common;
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
