package dev.marquetry.internal.inbox;

import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.LeafTarget;
import dev.marquetry.internal.batch.Shredder;
import dev.marquetry.internal.memory.Arena;
import java.util.List;

/** A batch in the caller's arrays. Offsets and codes that are wrong weigh nothing here; the shredder refuses them. */
public record BatchRows(Shredder shredder, List<ColumnData> fields, int count) implements Rows {
    @Override
    public long bytes(int from, int to) {
        return weigh(fields, from, to, 0);
    }

    @Override
    public void appendTo(List<LeafTarget> targets, int from, int to, Arena scratch) {
        shredder.shred(fields, from, to, targets, scratch);
    }

    private static long weigh(List<ColumnData> members, int from, int to, long lists) {
        long bytes = 0;
        for (ColumnData member : members) {
            bytes += weigh(member, from, to, lists);
        }
        return bytes;
    }

    /** {@code lists} counts those around these slots, each of which is an entry of every leaf if it is empty. */
    private static long weigh(ColumnData data, int from, int to, long lists) {
        long entries = lists + to - from;
        // The offsets of null slots mean nothing.
        int first = from;
        int end = to;
        while (first < end && data.isNull(first)) {
            first++;
        }
        while (first < end && data.isNull(end - 1)) {
            end--;
        }
        if (data.content() instanceof ColumnData.Structs struct) {
            return weigh(struct.members(), first, end, entries - (end - first));
        }
        if (data.content() instanceof ColumnData.Lists list) {
            int size = first < end ? list.elements().size() : 0;
            int start = offset(list.offsets(), first, 0, size);
            return weigh(list.elements(), start, offset(list.offsets(), end, start, size), entries);
        }
        long bytes = Long.BYTES * entries;
        if (data.content() instanceof ColumnData.Strings strings) {
            bytes += length(strings, first, end);
        } else if (data.content() instanceof ColumnData.Codes coded) {
            for (int slot = first; slot < end; slot++) {
                int code = coded.codes()[slot];
                bytes += code >= 0 && code < coded.entries() ? length(coded.dictionary(), code, code + 1) : 0;
            }
        }
        return bytes;
    }

    private static int length(ColumnData.Strings strings, int from, int to) {
        int size = from < to ? strings.bytes().length : 0;
        int start = offset(strings.offsets(), from, 0, size);
        return offset(strings.offsets(), to, start, size) - start;
    }

    private static int offset(int[] offsets, int slot, int least, int most) {
        return least == most ? least : Math.max(least, Math.min(most, offsets[slot]));
    }
}
