package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.BufferSink;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The slots of an Arrow array, by those of the column that it is made from. They are the same but below a list of fixed
 * size, which keeps room for its elements even where it is null.
 *
 * @param sources for each slot the column's, in order, or -1 for a filler; null if there are no fillers
 */
@SuppressWarnings("ArrayRecordComponent") // Borrowed, and never compared.
record Slots(int count, int @Nullable [] sources) {
    static Slots of(ColumnData data) {
        return new Slots(data.size(), null);
    }

    int source(int slot) {
        return sources == null ? slot : sources[slot];
    }

    /** Writes the node and the validity. */
    void begin(ColumnData data, boolean nullable, BufferSink out, Arena arena) {
        int bytes = Layouts.bitmapBytes(count);
        int nulls = nullable ? count - data.size() + data.nullCount() : 0;
        byte[] bitmap = arena.bytes(nulls == 0 ? 0 : bytes);
        long[] validity = data.validity();
        if (nulls > 0 && sources == null && validity != null) {
            Layouts.wrap(bitmap).asLongBuffer().put(validity, 0, Bitmaps.words(count));
        } else if (nulls > 0) {
            Arrays.fill(bitmap, 0, bytes, (byte) 0);
            for (int slot = 0; slot < count; slot++) {
                if (source(slot) >= 0 && !data.isNull(source(slot))) {
                    Layouts.set(bitmap, slot);
                }
            }
        }
        out.node(count, nulls);
        out.buffer(bitmap, nulls == 0 ? 0 : bytes);
    }

    /** Values of a fixed width, with zeros for fillers. */
    byte[] values(byte[] values, int width, Arena arena) {
        if (sources == null) {
            return values;
        }
        byte[] filled = arena.bytes((long) count * width);
        Arrays.fill(filled, 0, count * width, (byte) 0);
        for (int slot = 0; slot < count; slot++) {
            if (sources[slot] >= 0) {
                System.arraycopy(values, sources[slot] * width, filled, slot * width, width);
            }
        }
        return filled;
    }

    /** Offsets of 4 or 8 bytes, with fillers empty. */
    byte[] offsets(int[] offsets, int width, Arena arena) {
        byte[] bytes = arena.bytes((count + 1L) * width);
        if (sources == null && width == Integer.BYTES) {
            Layouts.wrap(bytes).asIntBuffer().put(offsets, 0, count + 1);
            return bytes;
        }
        Bytes.putLong(bytes, 0, 0);
        for (int slot = 0, end = 0; slot < count; slot++) {
            end = source(slot) < 0 ? end : offsets[source(slot) + 1];
            Bytes.putLong(bytes, (slot + 1) * width, end);
        }
        return bytes;
    }
}
