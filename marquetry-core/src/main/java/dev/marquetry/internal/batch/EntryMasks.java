package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Levels;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about the levels of one leaf with a bit for each entry, eight entries at a time. Loops have methods
 * of their own, since the compiler would take several times as long over them together with what borrows their arrays.
 */
final class EntryMasks {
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
            filter(slots, repetitions, repetition + 1, false);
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
        if (!anyNull(slots, defined)) {
            return null;
        }
        long[] validity = target.longs(Bitmaps.words(size));
        if (size == entries) {
            System.arraycopy(defined, 0, validity, 0, words);
        } else {
            Arrays.fill(validity, 0, Bitmaps.words(size), -1L);
            validity[(size - 1) >>> 6] >>>= -size;
            clearNulls(slots, defined, validity);
        }
        return validity;
    }

    /** For each slot, the elements that come before it; then their total. */
    int[] offsets(long[] slots, int size, long[] elements, Arena target) {
        int[] offsets = target.ints(size + 1L);
        offsets[size] = rank(slots, elements, offsets);
        return offsets;
    }

    private int rank(long[] slots, long[] elements, int[] offsets) {
        int before = 0;
        for (int word = 0, slot = 0; word < words; before += Long.bitCount(elements[word++])) {
            slot = rank(slots[word], elements[word], before, offsets, slot);
        }
        return before;
    }

    private static int rank(long slots, long elements, int before, int[] offsets, int firstSlot) {
        int slot = firstSlot;
        for (long left = slots; left != 0; left &= left - 1) {
            offsets[slot++] = before + Long.bitCount(elements & ~left & (left - 1));
        }
        return slot;
    }

    private boolean anyNull(long[] slots, long[] defined) {
        int word = 0;
        while (word < words && (slots[word] & ~defined[word]) == 0) {
            word++;
        }
        return word < words;
    }

    private void clearNulls(long[] slots, long[] defined, long[] validity) {
        for (int word = 0, first = 0; word < words; first += Long.bitCount(slots[word++])) {
            clearNulls(slots[word], defined[word], first, validity);
        }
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
        Arrays.fill(mask, 0, words, -1L);
        if (!allReach(definition)) {
            if (definitions == null) {
                definitions = vector.definitions().levels(scratch);
            }
            filter(mask, definitions, definition, true);
        }
        if (words > 0) {
            mask[words - 1] &= -1L >>> -entries;
        }
        return mask;
    }

    /** Keeps the bits of the entries that reach a level, or of those that do not. */
    private void filter(long[] mask, byte[] levels, int level, boolean reaching) {
        long flip = reaching ? 0 : -1L;
        for (int word = 0; word < words; word++) {
            mask[word] &= Levels.bits(levels, word * Long.SIZE, level) ^ flip;
        }
    }
}
