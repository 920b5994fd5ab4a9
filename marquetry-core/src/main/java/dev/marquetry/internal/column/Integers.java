package dev.marquetry.internal.column;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing sequence of 64-bit integers: numbers, levels or codes. It stays in {@link Runs} while those are few, so a
 * constant column and the levels of a column without nulls cost nothing. After that it is narrowed to its range by a
 * {@link Packing}.
 */
public final class Integers implements Values {
    private static final byte[] NO_DATA = {};
    private static final Packing BYTES = new Packing(Byte.BYTES, 0);

    private final Arena arena;
    private final int expected;
    private @Nullable Runs runs = new Runs();
    private Packing packing = BYTES;
    private byte[] data = NO_DATA;
    private int size;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** An empty sequence that will make room for {@code expected} values when it first needs any. */
    public Integers(int expected, Arena arena) {
        this.expected = expected;
        this.arena = arena;
    }

    @Override
    public int size() {
        return size;
    }

    /** No value is below this. The bound need not be reached. */
    public long min() {
        return min;
    }

    /** No value is above this. The bound need not be reached. */
    public long max() {
        return max;
    }

    /** The values as runs, or null once they are packed. */
    public @Nullable Runs runs() {
        return runs;
    }

    /** How {@link #data} is laid out. Only for packed values. */
    public Packing packing() {
        return packing;
    }

    public byte[] data() {
        return data;
    }

    public long get(int index) {
        return runs == null ? packing.get(data, index) : runs.value(runs.find(index));
    }

    /** Reads {@code count} values into the start of {@code target}. */
    public void read(int from, int count, long[] target) {
        if (runs == null) {
            packing.unpack(data, from, count, target);
            return;
        }
        for (int run = runs.find(from), done = 0; done < count; run++) {
            int end = Math.min(count, runs.end(run) - from);
            Arrays.fill(target, done, end, runs.value(run));
            done = end;
        }
    }

    /** Sets {@code target[i]} to the value at {@code indexes[i]}, for each i in a range. */
    public void read(int[] indexes, int from, int to, long[] target) {
        reserve(0);
        packing.unpack(data, indexes, from, to, target);
    }

    /** Reads {@code table[start + value - min()]} for {@code count} values, whose bounds must lie within the table. */
    public void lookUp(int from, int count, int[] table, int start, long[] target) {
        reserve(0);
        packing.lookUp(data, from, count, table, start, target);
    }

    /** All values looked up likewise, in a table whose numbers are from 0 to {@code most}. */
    public Integers translate(int[] table, int start, int most, Arena target) {
        Integers translated = new Integers(size, target);
        translated.admit(0, most);
        long[] batch = target.longs(BATCH);
        for (int from = 0; from < size; from += BATCH) {
            int count = Math.min(BATCH, size - from);
            lookUp(from, count, table, start, batch);
            translated.appendAdmitted(batch, count);
        }
        target.release(batch);
        return translated;
    }

    /** Sets {@code table[value - min()]} to 1 for {@code count} values, whose bounds must lie within the table. */
    public void mark(int from, int count, int[] table) {
        reserve(0);
        packing.mark(data, from, count, table);
    }

    /** The values of a sequence of levels, which all fit a byte. Runs are expanded into {@code scratch}, not in place. */
    public byte[] levels(Arena scratch) {
        if (runs == null && packing.width() == Byte.BYTES) {
            return data;
        }
        byte[] levels = scratch.bytes(size);
        if (runs == null) {
            BYTES.repack(packing, data, 0, size, levels, 0);
        }
        for (int run = 0; runs != null && run < runs.count(); run++) {
            Arrays.fill(levels, runs.start(run), runs.end(run), (byte) runs.value(run));
        }
        return levels;
    }

    /** Widens the bounds. Told before the first value, this saves repacking. */
    public void admit(long low, long high) {
        min = Math.min(min, low);
        max = Math.max(max, high);
    }

    public void appendRun(long value, int count) {
        if (count == 0) {
            return;
        }
        admit(value, value);
        checkRoom(count);
        if (runs == null || !runs.add(value, count)) {
            reserve(count);
            packing.fill(value, count, data, size);
        }
        size += count;
    }

    public void append(long[] batch, int count) {
        if (min != Long.MIN_VALUE || max != Long.MAX_VALUE) {
            Extent extent = new Extent(min, max).including(batch, 0, count);
            admit(extent.min(), extent.max());
        }
        appendAdmitted(batch, count);
    }

    /** Appends values that lie within the bounds already. */
    public void appendAdmitted(long[] batch, int count) {
        checkRoom(count);
        if (count > 0 && (runs == null || !runs.add(batch, count))) {
            reserve(count);
            packing.pack(batch, count, data, size);
        }
        size += count;
    }

    /** Appends packed values, from a byte offset, that lie within the bounds already. */
    public void appendAdmitted(Packing sourcePacking, byte[] source, int offset, int count) {
        if (count > 0) {
            reserve(count);
            packing.repack(sourcePacking, source, offset, count, data, size);
            size += count;
        }
    }

    /** Makes room for values within the bounds, and returns {@link #data}, to be filled in the {@link #packing}. */
    public byte[] reservePacked(int count) {
        reserve(count);
        return data;
    }

    /** Takes in values that were written to the reserved room. */
    public void appendReserved(int count) {
        size += count;
    }

    public void append(Integers source, int from, int count) {
        Runs sourceRuns = source.runs;
        if (sourceRuns == null) {
            admit(source.min, source.max);
            appendAdmitted(source.packing, source.data, from * source.packing.width(), count);
            return;
        }
        for (int run = sourceRuns.find(from), position = from; position < from + count; run++) {
            int end = Math.min(from + count, sourceRuns.end(run));
            appendRun(sourceRuns.value(run), end - position);
            position = end;
        }
    }

    @Override
    public Integers select(Selection selection, Arena target) {
        Integers selected = new Integers(selection.size(), target);
        if (selection.size() == 0) {
            return selected;
        }
        if (min == max) {
            selected.appendRun(min, selection.size());
        } else if (selection instanceof Selection.Ranges ranges && ranges.areShort()) {
            reserve(0);
            selected.admit(min, max);
            selected.runs = null;
            selected.packing = packing;
            selected.data = target.bytes((long) ranges.size() * packing.width());
            for (int from = 0; from < ranges.count(); from += BATCH) {
                int to = Math.min(ranges.count(), from + BATCH);
                selected.size = packing.gatherRanges(data, ranges, from, to, selected.data, selected.size);
            }
        } else if (selection instanceof Selection.Ranges ranges) {
            for (int i = 0; i < ranges.count(); i++) {
                selected.append(this, ranges.starts()[i], ranges.lengths()[i]);
            }
        } else if (selection instanceof Selection.Indexes chosen) {
            reserve(0);
            selected.admit(min, max);
            selected.reserve(chosen.size());
            // In batches, so that the compiler meets a short method many times and not one endless loop.
            for (int done = 0; done < chosen.size(); done += BATCH) {
                int count = Math.min(BATCH, chosen.size() - done);
                packing.gather(data, chosen.indexes(), chosen.offset() + done, count, selected.data, done);
            }
            selected.size = chosen.size();
        }
        return selected;
    }

    @Override
    public void clear() {
        runs = new Runs();
        size = 0;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    /** Leaves the values packed, in the packing of their bounds, with room for {@code count} more. */
    private void reserve(int count) {
        long needed = (long) size + count;
        if (runs != null) {
            Packing first = Packing.of(min, max);
            if (needed * first.width() > data.length - Arena.PADDING) {
                byte[] larger = arena.bytes(Math.max(needed, expected) * first.width());
                arena.release(data);
                data = larger;
            }
            packing = first;
            for (int run = 0; run < runs.count(); run++) {
                packing.fill(runs.value(run), runs.end(run) - runs.start(run), data, runs.start(run));
            }
            runs = null;
        } else if (min != packing.base()
                || !packing.holds(max)
                || needed * packing.width() > data.length - Arena.PADDING) {
            repack(Packing.of(min, max), needed);
        }
    }

    private void repack(Packing next, long needed) {
        if (next.width() == packing.width() && needed * next.width() <= data.length - Arena.PADDING) {
            packing = next;
            return;
        }
        byte[] larger = arena.bytes(
                needed <= expected
                        ? (long) expected * next.width()
                        : Arena.grown((long) size * next.width(), needed * next.width()));
        next.repack(packing, data, 0, size, larger, 0);
        arena.release(data);
        data = larger;
        packing = next;
    }

    /** Runs take no memory, so the budget cannot be what stops their count from overflowing. */
    private void checkRoom(int count) {
        if (count > Arena.MAX_LENGTH - size) {
            throw Failure.memory("one row holds more than 2 billion values of a column, which is the limit; split it");
        }
    }
}
