package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/**
 * A stable sort for words of which few differ, as those of most text do. Seven letters span 56 bits, which takes a radix
 * sort up to six passes. This counts each distinct word in a hash table, sorts only those, and moves every row once.
 */
final class RepeatedWords {
    /** Fewer rows are about as quick to insert. */
    private static final int LEAST_ROWS = 32;

    /** Words must occur this often on average. */
    private static final int LEAST_USES = 2;

    /** The table stays in the second-level cache. */
    private static final int MOST_WORDS = 1 << 14;

    /** A word takes under 64 bytes, so the table takes at most a hundredth of the budget. */
    private static final int BUDGET_PER_WORD = 6400;

    /** A search gives up after this many slots, so that no choice of words can make it slow. */
    private static final int MOST_PROBES = 32;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private final int capacity;
    private final long[] words;
    private final int[] rows;
    private final long[] numbered;

    /** For each slot, the number of a distinct word, from 1; 0 if it is empty. */
    private final int[] slots;

    private final long[] distinct;
    private final int[] counts;
    private final int[] numbers;
    private final RadixSort radix;
    private int found;

    /** For ranges of some words and rows, of which there are {@code size}. It overwrites that range of the spare words. */
    RepeatedWords(long[] words, int[] rows, long[] spare, int size, Arena arena) {
        this.capacity =
                (int) Math.min(Math.min(MOST_WORDS, size / LEAST_USES + 1), arena.budgetLimit() / BUDGET_PER_WORD + 1);
        this.words = words;
        this.rows = rows;
        this.numbered = spare;
        this.slots = arena.ints(1 << slotBits(capacity));
        this.distinct = arena.longs(capacity + 1L);
        this.counts = arena.ints(capacity + 1L);
        this.numbers = arena.ints(capacity + 1L);
        this.radix = new RadixSort(distinct, numbers, capacity + 1, arena);
    }

    /** Sorts a range of words with their rows, unless too many differ, and says whether it did. */
    boolean trySort(int from, int to) {
        if (to - from < LEAST_ROWS) {
            return false;
        }
        int most = Math.min(capacity, (to - from) / LEAST_USES + 1);
        int bits = slotBits(most);
        Arrays.fill(slots, 0, 1 << bits, 0);
        found = 0;
        for (int start = from; start < to; start += Values.BATCH) {
            if (!count(start, Math.min(to, start + Values.BATCH), bits, most)) {
                return false;
            }
        }
        radix.sort(1, found + 1);
        place(from);
        for (int start = from; start < to; start += Values.BATCH) {
            scatter(start, Math.min(to, start + Values.BATCH));
        }
        return true;
    }

    private static int slotBits(int words) {
        return Bytes.bitWidth(words - 1) + 2;
    }

    /** Notes the number of each row's word above the row. */
    private boolean count(int from, int to, int bits, int most) {
        for (int i = from; i < to; i++) {
            long word = words[i];
            int first = (int) (((word ^ word >>> Integer.SIZE) * GOLDEN) >>> -bits);
            int number = slots[first];
            if (number == 0 || distinct[number] != word) {
                number = search(word, first, (1 << bits) - 1, most);
                if (number == 0) {
                    return false;
                }
            }
            counts[number]++;
            numbered[i] = (long) number << Integer.SIZE | rows[i];
        }
        return true;
    }

    /** The number of a word, which it adds if it is new; 0 if there is no room. */
    private int search(long word, int first, int mask, int most) {
        for (int slot = first; slot < first + MOST_PROBES; slot++) {
            int number = slots[slot & mask];
            if (number == 0 && found < most) {
                slots[slot & mask] = ++found;
                distinct[found] = word;
                counts[found] = 0;
                numbers[found] = found;
                return found;
            }
            if (number == 0 || distinct[number] == word) {
                return number;
            }
        }
        return 0;
    }

    /** Writes the words in order, and turns the count of each into its first position. */
    private void place(int from) {
        for (int i = 1, start = from; i <= found; i++) {
            int count = counts[numbers[i]];
            counts[numbers[i]] = start;
            Arrays.fill(words, start, start + count, distinct[i]);
            start += count;
        }
    }

    private void scatter(int from, int to) {
        for (int i = from; i < to; i++) {
            rows[counts[(int) (numbered[i] >>> Integer.SIZE)]++] = (int) numbered[i];
        }
    }
}
