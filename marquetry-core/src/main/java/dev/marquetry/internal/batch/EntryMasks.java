package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers questions about the levels of one leaf with a bit for each entry, eight entries at a time. */
final class EntryMasks {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /** Multiplying by this moves the high bit of each byte into the top byte. */
    private static final long GATHER = 0x0002_0408_1020_4081L;

    private final Vector vector;
    private final Arena scratch;
    private final int entries;
    private final int words;
    private byte @Nullable [] definitions;
    private byte @Nullable [] repetitions;

    EntryMasks(Vector vector, Arena scratch) {
        this.vector = vector;
        this.scratch = scratch;
        this.entries = vector.entries();
        this.words = Bitmaps.words(entries);
    }

    /** The entries that begin an element of the list that has these levels; with both 0, those that begin a row. */
    long[] slots(int repetition, int definition) {
        long[] slots = defined(definition);
        if (repetition < vector.shape().maxRepetition()) {
            if (repetitions == null) {
                repetitions = vector.repetitions().levels(scratch);
            }
            for (int word = 0; word < words; word++) {
                slots[word] &= ~atLeast(repetitions, word, repetition + 1);
            }
        }
        return slots;
    }

    int count(long[] slots) {
        return Bitmaps.count(slots, 0, entries);
    }

    /** A bit for each of {@code size} slots, set where it reaches a definition level; null if all do. */
    long @Nullable [] validity(long[] slots, int size, int definition, Arena target) {
        if (allReach(definition)) {
            return null;
        }
        long[] defined = defined(definition);
        long nulls = 0;
        for (int word = 0; word < words; word++) {
            nulls |= slots[word] & ~defined[word];
        }
        if (nulls == 0) {
            return null;
        }
        long[] validity = target.longs(Bitmaps.words(size));
        if (size == entries) {
            System.arraycopy(defined, 0, validity, 0, words);
        } else {
            Arrays.fill(validity, 0, Bitmaps.words(size), -1L);
            validity[(size - 1) >>> 6] >>>= -size;
            for (int word = 0, first = 0; word < words; first += Long.bitCount(slots[word++])) {
                clearNulls(slots[word], defined[word], first, validity);
            }
        }
        return validity;
    }

    /** For each slot, the elements that come before it; then their total. */
    int[] offsets(long[] slots, int size, long[] elements, Arena target) {
        int[] offsets = target.ints(size + 1L);
        int before = 0;
        for (int word = 0, slot = 0; word < words; before += Long.bitCount(elements[word++])) {
            slot = rank(slots[word], elements[word], before, offsets, slot);
        }
        offsets[size] = before;
        return offsets;
    }

    private static int rank(long slots, long elements, int before, int[] offsets, int firstSlot) {
        int slot = firstSlot;
        for (long left = slots; left != 0; left &= left - 1) {
            offsets[slot++] = before + Long.bitCount(elements & ~left & (left - 1));
        }
        return slot;
    }

    private static void clearNulls(long slots, long defined, int firstSlot, long[] validity) {
        for (long left = slots & ~defined; left != 0; left &= left - 1) {
            int slot = firstSlot + Long.bitCount(slots & ~left & (left - 1));
            validity[slot >>> 6] &= ~(1L << slot);
        }
    }

    private boolean allReach(int definition) {
        return definition == 0
                || vector.valueCount() == entries
                || vector.definitions().min() >= definition;
    }

    private long[] defined(int definition) {
        long[] mask = scratch.longs(words);
        if (allReach(definition)) {
            Arrays.fill(mask, 0, words, -1L);
        } else {
            if (definitions == null) {
                definitions = vector.definitions().levels(scratch);
            }
            for (int word = 0; word < words; word++) {
                mask[word] = atLeast(definitions, word, definition);
            }
        }
        if (words > 0) {
            mask[words - 1] &= -1L >>> -entries;
        }
        return mask;
    }

    /** Levels are below 128, so no sum carries into the next level. The last word reads into the array's padding. */
    private static long atLeast(byte[] levels, int word, int level) {
        long lift = (128 - level) * LOW_BITS;
        long mask = 0;
        for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
            long reached = (Bytes.getLong(levels, word * Long.SIZE + bit) + lift) & HIGH_BITS;
            mask |= (reached * GATHER) >>> 56 << bit;
        }
        return mask;
    }
}
