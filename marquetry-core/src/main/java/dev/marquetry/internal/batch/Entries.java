package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries that some rows have at one depth of a field. An entry either stands at a slot of the column at that
 * depth, or has ended higher up, at a null or an empty list.
 *
 * @param slots each entry's slot, or the complement of the definition level at which it ended; null if the entries
 *     stand at consecutive slots from {@code first}
 * @param repetitions each entry's repetition level; null if all are 0
 */
@SuppressWarnings("ArrayRecordComponent") // Pooled arrays; never compared.
record Entries(int count, int first, int @Nullable [] slots, byte @Nullable [] repetitions) {
    int slot(int entry) {
        return slots == null ? first + entry : slots[entry];
    }

    /** Whether any entry stands at a null. */
    boolean meetNull(ColumnData data) {
        long[] validity = data.validity();
        if (validity == null) {
            return false;
        }
        if (slots == null) {
            return Bitmaps.count(validity, first, first + count) < count;
        }
        for (int entry = 0; entry < count; entry++) {
            if (slots[entry] >= 0 && Bitmaps.bit(validity, slots[entry]) == 0) {
                return true;
            }
        }
        return false;
    }

    /** Ends those entries at a definition level that stand at a null. */
    Entries endNulls(long[] validity, int definition, Arena scratch) {
        int[] next = scratch.ints(count);
        for (int entry = 0; entry < count; entry++) {
            int slot = slot(entry);
            int kept = -Bitmaps.bit(validity, Math.max(slot, 0)) | (slot >> 31);
            next[entry] = (slot & kept) | (~definition & ~kept);
        }
        return new Entries(count, 0, next, repetitions);
    }

    /** Gives each element of a list an entry, and ends the entries of empty lists. */
    Entries enter(ColumnData.Lists lists, Node.Sequence list, Arena scratch) {
        int[] offsets = lists.offsets();
        long total = countElements(offsets, lists.elements().size());
        int[] next = scratch.ints(total);
        byte[] levels = scratch.bytes(total);
        Arrays.fill(levels, 0, (int) total, (byte) list.repeated().repetitionLevel());
        for (int entry = 0, at = 0; entry < count; entry += Values.BATCH) {
            at = enter(offsets, ~list.definition(), entry, Math.min(count, entry + Values.BATCH), next, levels, at);
        }
        return new Entries((int) total, 0, next, levels);
    }

    private int enter(int[] offsets, int empty, int from, int to, int[] next, byte[] levels, int firstAt) {
        int at = firstAt;
        for (int entry = from; entry < to; entry++) {
            int slot = slot(entry);
            levels[at] = repetitions == null ? 0 : repetitions[entry];
            if (slot < 0 || offsets[slot] == offsets[slot + 1]) {
                next[at++] = slot < 0 ? slot : empty;
            } else {
                for (int element = offsets[slot], end = offsets[slot + 1]; element < end; element++) {
                    next[at++] = element;
                }
            }
        }
        return at;
    }

    private long countElements(int[] offsets, int elements) {
        long total = 0;
        for (int entry = 0; entry < count; entry++) {
            int slot = slot(entry);
            total += slot < 0 ? 1 : Math.max(1, length(offsets, slot, elements));
        }
        return total;
    }

    /** The length of a slot's range, which must lie within {@code limit} elements or bytes. */
    static int length(int[] offsets, int slot, int limit) {
        int start = offsets[slot];
        int end = offsets[slot + 1];
        if (start < 0 || end < start || end > limit) {
            throw badOffsets(slot, start, end, limit);
        }
        return end - start;
    }

    private static Failure badOffsets(int slot, int start, int end, int limit) {
        return Failure.usage("value " + slot + " has the offsets " + start + " and " + end
                + "; give offsets that ascend and lie between 0 and " + limit);
    }
}
