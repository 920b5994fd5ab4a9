package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

/**
 * A bit for each entry, set where its level reaches a threshold, and the count of set bits before each word. Of
 * definition levels it maps entries to values in a fifth of a byte each, so it stays in cache while rows are gathered.
 */
final class LevelBits {
    private static final int WORDS_PER_BATCH = Values.BATCH / Long.SIZE;

    private final int size;
    private final int words;
    private final long[] bits;
    private final int[] before;

    /** The levels must be below 128. */
    LevelBits(Integers levels, int threshold, Arena arena) {
        this.size = levels.size();
        this.words = size / Long.SIZE + 1;
        this.bits = arena.longs(words);
        this.before = arena.ints(words + 1L);
        before[0] = 0;
        try (Arena scratch = arena.open()) {
            byte[] bytes = levels.levels(scratch);
            for (int from = 0; from < words; from += WORDS_PER_BATCH) {
                compare(bytes, threshold, from, Math.min(words, from + WORDS_PER_BATCH));
            }
        }
        bits[words - 1] &= (1L << size) - 1;
    }

    /** How many bits are set before an entry, or before the end. */
    int countBefore(int entry) {
        return before[entry >>> 6] + Long.bitCount(bits[entry >>> 6] & ((1L << entry) - 1));
    }

    /** Selects, among the set bits, those of some entries, whose own bits are given in their new order. */
    Selection among(Selection.Indexes entries, LevelBits gathered, Arena arena) {
        int count = gathered.countBefore(gathered.size);
        int[] ranks = arena.ints(count);
        for (int from = 0; from < gathered.words; from += WORDS_PER_BATCH) {
            rankSet(entries, gathered, from, Math.min(gathered.words, from + WORDS_PER_BATCH), ranks);
        }
        return new Selection.Indexes(ranks, 0, count);
    }

    /** Selects, among the set bits, those of some ranges of entries. */
    Selection among(Selection.Ranges ranges, Arena arena) {
        int[] starts = arena.ints(ranges.count());
        int[] lengths = arena.ints(ranges.count());
        int total = 0;
        for (int from = 0; from < ranges.count(); from += Values.BATCH) {
            total += rankRanges(ranges, from, Math.min(ranges.count(), from + Values.BATCH), starts, lengths);
        }
        return new Selection.Ranges(starts, lengths, ranges.count(), total);
    }

    /** The entries whose bits are clear, and then the number of entries. */
    int[] listClear(Arena arena) {
        int count = size - countBefore(size);
        int[] entries = arena.ints(count + 1L + Long.SIZE);

        for (int from = 0; from < words; from += WORDS_PER_BATCH) {
            listClear(from, Math.min(words, from + WORDS_PER_BATCH), entries);
        }
        entries[count] = size;
        return entries;
    }

    void release(Arena arena) {
        arena.release(before);
        arena.release(bits);
    }

    private void compare(byte[] levels, int threshold, int from, int to) {
        for (int index = from; index < to; index++) {
            long word = Levels.bits(levels, index * Long.SIZE, threshold);
            bits[index] = word;
            before[index + 1] = before[index] + Long.bitCount(word);
        }
    }

    private void rankSet(Selection.Indexes entries, LevelBits gathered, int from, int to, int[] ranks) {
        int[] indexes = entries.indexes();
        for (int index = from; index < to; index++) {
            int first = entries.offset() + index * Long.SIZE;
            int at = gathered.before[index];
            for (long set = gathered.bits[index]; set != 0; set &= set - 1) {
                ranks[at++] = countBefore(indexes[first + Long.numberOfTrailingZeros(set)]);
            }
        }
    }

    private int rankRanges(Selection.Ranges ranges, int from, int to, int[] starts, int[] lengths) {
        int total = 0;
        for (int i = from; i < to; i++) {
            int entry = ranges.starts()[i];
            starts[i] = countBefore(entry);
            lengths[i] = countBefore(entry + ranges.lengths()[i]) - starts[i];
            total += lengths[i];
        }
        return total;
    }

    private void listClear(int from, int to, int[] entries) {
        for (int index = from; index < to; index++) {
            int first = index * Long.SIZE;
            int at = first - before[index];
            for (long clear = ~bits[index]; clear != 0; clear &= clear - 1) {
                entries[at++] = first + Long.numberOfTrailingZeros(clear);
            }
        }
    }
}
