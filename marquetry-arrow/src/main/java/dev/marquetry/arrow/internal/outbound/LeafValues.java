package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.BufferSink;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import org.apache.arrow.flatbuf.Type;

/** Writes the buffers that follow a leaf array's validity. Bytes must not come as codes. */
final class LeafValues {
    private LeafValues() {}

    static void write(ColumnData data, Column column, ArrowType type, Slots slots, BufferSink out, Arena arena) {
        int offsetWidth = Layouts.offsetWidth(type);
        if (Layouts.hasViews(type)) {
            views((ColumnData.Strings) data.content(), data.size(), slots, out, arena);
        } else if (offsetWidth > 0) {
            ColumnData.Strings strings = (ColumnData.Strings) data.content();
            out.buffer(slots.offsets(strings.offsets(), offsetWidth, arena), (slots.count() + 1) * offsetWidth);
            out.buffer(strings.bytes(), strings.offsets()[data.size()]);
        } else {
            int width = Math.max(1, Layouts.width(type));
            byte[] bytes = slots.values(FixedValues.of(data, column, type, arena), width, arena);
            out.buffer(bytes, type.id() == Type.Bool ? packBits(bytes, slots.count()) : slots.count() * width);
        }
    }

    /** Writes each value's place among the categories. */
    static void indexes(ColumnData stored, Categories categories, int width, Slots slots, BufferSink out, Arena arena) {
        ColumnData.Strings strings = (ColumnData.Strings) stored.content();
        int[] offsets = strings.offsets();
        DistinctValues table = categories.numbered(arena);
        byte[] bytes = arena.bytes((long) stored.size() * width);
        for (int i = 0; i < stored.size(); i++) {
            int code = table.codeOf(strings.bytes(), offsets[i], offsets[i + 1] - offsets[i]);
            // A null, or a slot below one, is empty.
            if (code >= categories.count() && offsets[i + 1] > offsets[i]) {
                throw Failure.corrupt("a value is missing from the dictionaries of its column");
            }
            Bytes.putLong(bytes, i * width, code < categories.count() ? code : 0);
        }
        out.buffer(slots.values(bytes, width, arena), slots.count() * width);
    }

    /** The views point into the column's own bytes, which have an arena's padding. */
    private static void views(ColumnData.Strings strings, int size, Slots slots, BufferSink out, Arena arena) {
        byte[] views = arena.bytes((long) size * Layouts.VIEW_BYTES);
        byte[] source = strings.bytes();
        int[] offsets = strings.offsets();
        int used = 0;
        for (int i = 0, at = 0; i < size; i++, at += Layouts.VIEW_BYTES) {
            int start = offsets[i];
            int length = offsets[i + 1] - start;
            long prefix = Bytes.getInt(source, start) & Bytes.mask(Math.min(length, Integer.BYTES) * Byte.SIZE);
            Bytes.putLong(views, at, prefix << Integer.SIZE | length);
            if (length <= Layouts.INLINE_BYTES) {
                long rest = Bytes.mask(Math.max(0, length - Integer.BYTES) * Byte.SIZE);
                Bytes.putLong(views, at + Long.BYTES, Bytes.getLong(source, start + Integer.BYTES) & rest);
            } else {
                Bytes.putLong(views, at + Long.BYTES, (long) start << Integer.SIZE);
                used = start + length;
            }
        }
        out.buffer(slots.values(views, Layouts.VIEW_BYTES, arena), slots.count() * Layouts.VIEW_BYTES);
        if (used > 0) {
            out.buffer(source, used);
        }
        out.dataBuffers(used > 0 ? 1 : 0);
    }

    /** Turns a byte for each value into a bit, in place, and returns the new length. */
    private static int packBits(byte[] bytes, int count) {
        Bytes.putLong(bytes, count, 0);
        for (int i = 0; i < Layouts.bitmapBytes(count); i++) {
            bytes[i] =
                    (byte) (((Bytes.getLong(bytes, i * Byte.SIZE) & 0x0101010101010101L) * 0x0102040810204080L) >>> 56);
        }
        return Layouts.bitmapBytes(count);
    }
}
