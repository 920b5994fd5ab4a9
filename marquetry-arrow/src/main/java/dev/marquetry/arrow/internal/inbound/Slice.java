package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Faults;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Some slots of an array, which are copied to an arena and checked on the way. What a null slot holds is ignored. */
final class Slice {
    private final Array array;
    private final Ranges ranges;
    private final Arena arena;
    private final long @Nullable [] validity;

    /** A slot is also null where it is clear in {@code above}, the validity of the struct that it is a member of. */
    Slice(Array array, Ranges ranges, long @Nullable [] above, Arena arena) {
        this.array = array;
        this.ranges = ranges;
        this.arena = arena;
        long[] own = array.validity() == null ? null : ranges.readBits(array.validity());
        for (int word = 0; own != null && above != null && word < Bitmaps.words(ranges.slots()); word++) {
            own[word] &= above[word];
        }
        this.validity = own != null ? own : above;
    }

    int size() {
        return ranges.slots();
    }

    long @Nullable [] validity() {
        return validity;
    }

    boolean isNull(int slot) {
        return validity != null && Bitmaps.bit(validity, slot) == 0;
    }

    /** The values of a type of fixed width, with a byte for each boolean. */
    byte[] fixed() {
        Region buffer = array.buffers().get(0);
        if (array.type().id() != Type.Bool) {
            return ranges.read(buffer, Layouts.width(array.type()));
        }
        long[] bits = ranges.readBits(buffer);
        byte[] bytes = arena.bytes(size());
        for (int slot = 0; slot < size(); slot++) {
            bytes[slot] = (byte) Bitmaps.bit(bits, slot);
        }
        return bytes;
    }

    /** The values of text or bytes of any length. */
    ColumnData.Strings strings() {
        if (Layouts.hasViews(array.type())) {
            return views();
        }
        Region data = array.buffers().get(1);
        Ranges bytes = new Ranges(arena);
        int[] offsets = children(data.length(), bytes);
        return new ColumnData.Strings(bytes.read(data, 1), offsets);
    }

    /** Adds to {@code chosen} the elements or bytes of each slot, out of {@code limit}, and returns their new offsets. */
    int[] children(long limit, Ranges chosen) {
        int[] offsets = arena.ints(size() + 1L);
        offsets[0] = 0;
        if (array.type().id() == Type.FixedSizeList) {
            int length = array.type().first();
            for (int range = 0, slot = 0; range < ranges.count(); range++) {
                for (int i = 0; i < ranges.length(range); i++, slot++) {
                    chosen.add((ranges.start(range) + i) * length, isNull(slot) ? 0 : length);
                    offsets[slot + 1] = chosen.slots();
                }
            }
            return offsets;
        }
        int width = Layouts.offsetWidth(array.type());
        boolean sized = Layouts.isListView(array.type());
        byte[] starts = ranges.read(array.buffers().get(0), width);
        byte[] ends = ranges.read(array.buffers().get(sized ? 1 : 0), width, sized ? 0 : 1);
        for (int slot = 0; slot < size(); slot++) {
            long start = offset(starts, slot, width);
            long length = offset(ends, slot, width) - (sized ? 0 : start);
            if (length != 0 && !isNull(slot)) {
                if (start < 0 || length < 0 || length > limit - start) {
                    throw Faults.malformed("an offset lies outside the values");
                }
                chosen.add(start, length);
            }
            offsets[slot + 1] = chosen.slots();
        }
        arena.release(ends);
        arena.release(starts);
        return offsets;
    }

    private static long offset(byte[] offsets, int slot, int width) {
        return width == Integer.BYTES ? Bytes.getInt(offsets, slot * width) : Bytes.getLong(offsets, slot * width);
    }

    private ColumnData.Strings views() {
        byte[] views = ranges.read(array.buffers().get(0), Layouts.VIEW_BYTES);
        int[] offsets = arena.ints(size() + 1L);
        offsets[0] = 0;
        long total = 0;
        for (int slot = 0; slot < size(); slot++) {
            int length = isNull(slot) ? 0 : Bytes.getInt(views, slot * Layouts.VIEW_BYTES);
            if (length < 0 || (length > Layouts.INLINE_BYTES && !isInside(views, slot, length))) {
                throw Faults.malformed("a view lies outside the values");
            }
            total += length;
            offsets[slot + 1] = (int) total;
        }
        byte[] bytes = arena.bytes(total);
        try (Arena scratch = arena.open()) {
            copyViews(views, offsets, bytes, new Window(scratch));
        }
        arena.release(views);
        return new ColumnData.Strings(bytes, offsets);
    }

    private void copyViews(byte[] views, int[] offsets, byte[] bytes, Window window) {
        for (int slot = 0, at = 0; slot < size(); slot++, at += Layouts.VIEW_BYTES) {
            int length = offsets[slot + 1] - offsets[slot];
            if (length <= Layouts.INLINE_BYTES) {
                // The next value, or the padding, covers the excess.
                Bytes.putInt(bytes, offsets[slot], Bytes.getInt(views, at + Integer.BYTES));
                Bytes.putLong(bytes, offsets[slot] + Integer.BYTES, Bytes.getLong(views, at + Long.BYTES));
            } else {
                Region data = array.buffers().get(1 + bufferOf(views, slot));
                window.copy(data, startOf(views, slot), bytes, offsets[slot], length);
            }
        }
    }

    private boolean isInside(byte[] views, int slot, int length) {
        int buffer = bufferOf(views, slot);
        int start = startOf(views, slot);
        return buffer >= 0
                && buffer < array.buffers().size() - 1
                && start >= 0
                && length <= array.buffers().get(1 + buffer).length() - start;
    }

    private static int bufferOf(byte[] views, int slot) {
        return Bytes.getInt(views, slot * Layouts.VIEW_BYTES + Long.BYTES);
    }

    private static int startOf(byte[] views, int slot) {
        return Bytes.getInt(views, slot * Layouts.VIEW_BYTES + Long.BYTES + Integer.BYTES);
    }
}
