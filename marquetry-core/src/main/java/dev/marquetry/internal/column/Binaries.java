package dev.marquetry.internal.column;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/**
 * A growing sequence of byte strings, laid out exactly as a PLAIN page holds them, so that reading, spilling and
 * writing a range are each one copy.
 */
public final class Binaries implements Values {
    private static final int CACHED_BYTES = 256 << 10;

    /** Values of at most this average length are copied as words. */
    private static final int SHORT_BYTES = 40;

    /** Those copies overlap their own cache misses well enough in a source of up to this size. */
    private static final int NEAR_BYTES = 4 << 20;

    private static final int PAIR_BYTES = 2 * Long.BYTES;

    private final Arena arena;
    private final int width;
    private final int prefix;
    private final ByteSink bytes;
    private int[] starts;
    private int size;
    private int longest;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from removing the loads of touch().
    private int touched;

    /** An empty sequence of values that are {@code width} bytes each, or of any length if that is 0. */
    public Binaries(int width, int expected, Arena arena) {
        this.arena = arena;
        this.width = width;
        this.prefix = width == 0 ? Integer.BYTES : 0;
        this.bytes = new ByteSink(arena);
        this.starts = arena.ints(expected + 1L);
        starts[0] = 0;
    }

    @Override
    public int size() {
        return size;
    }

    public int width() {
        return width;
    }

    /** The PLAIN bytes, followed by padding. Valid until the sequence next grows. */
    public byte[] data() {
        return bytes.array();
    }

    /** Where a value's PLAIN form starts; for {@code size()}, where the last one ends. */
    public int start(int index) {
        return starts[index];
    }

    /** Where a value's own bytes start. */
    public int offset(int index) {
        return starts[index] + prefix;
    }

    public int length(int index) {
        return starts[index + 1] - starts[index] - prefix;
    }

    /** No value's PLAIN form is longer than this. */
    public int longest() {
        return longest;
    }

    /** Makes room for more PLAIN bytes, and returns the array, to be filled from {@code start(size())}. */
    public byte[] reserve(long plainBytes) {
        return bytes.reserve(plainBytes);
    }

    /** Takes in {@code count} values, known to be well formed, that were written to the reserved room. */
    public void appendReserved(int count) {
        bytes.advance(index(bytes.array(), bytes.size(), bytes.array().length, count));
    }

    /** Moves {@code count} values out of an untrusted PLAIN page. */
    public void appendPlain(ByteSource page, int count) {
        if ((long) count * (width + prefix) > page.remaining()) {
            throw Failure.corrupt(count + " values are declared in only " + page.remaining() + " bytes");
        }
        int length = index(page.array(), page.position(), page.position() + page.remaining(), count);
        bytes.write(page.array(), page.skip(length), length);
    }

    public void append(byte[] source, int offset, int length) {
        reserveStarts(1);
        bytes.reserve((long) prefix + length);
        bytes.writeLittleEndian(length, prefix);
        bytes.write(source, offset, length);
        starts[++size] = bytes.size();
        longest = Math.max(longest, prefix + length);
    }

    public void append(Binaries source, int from, int count) {
        reserveStarts(count);
        int first = source.starts[from];
        int shift = bytes.size() - first;
        bytes.write(source.data(), first, source.starts[from + count] - first);
        int[] target = starts;
        int[] origin = source.starts;
        for (int i = 1, at = size; i <= count; i++) {
            target[at + i] = origin[from + i] + shift;
        }
        size += count;
        longest = Math.max(longest, source.longest);
    }

    /** Appends the values of {@code source} at {@code count} indexes, which may repeat. */
    public void append(Binaries source, int[] indexes, int from, int count) {
        reserveStarts(count);
        longest = Math.max(longest, source.longest);
        int[] offsets = arena.ints(Math.min(BATCH, count));
        for (int done = 0; done < count; done += BATCH) {
            if (width > 0 && width <= PAIR_BYTES) {
                gatherShort(source, indexes, from + done, Math.min(BATCH, count - done));
            } else {
                gather(source, indexes, from + done, Math.min(BATCH, count - done), offsets);
            }
        }
        arena.release(offsets);
    }

    @Override
    public Binaries select(Selection selection, Arena target) {
        Binaries selected = new Binaries(width, selection.size(), target);
        selected.reserve(size == 0 ? 0 : (long) bytes.size() * selection.size() / size);
        if (selection instanceof Selection.Ranges ranges && ranges.areShort()) {
            try (Arena scratch = target.open()) {
                selected.append(this, ranges.expand(scratch).indexes(), 0, ranges.size());
            }
        } else if (selection instanceof Selection.Ranges ranges) {
            for (int i = 0; i < ranges.count(); i++) {
                selected.append(this, ranges.starts()[i], ranges.lengths()[i]);
            }
        } else if (selection instanceof Selection.Indexes chosen) {
            selected.append(this, chosen.indexes(), chosen.offset(), chosen.size());
        }
        return selected;
    }

    @Override
    public void clear() {
        bytes.truncate(0);
        size = 0;
        longest = 0;
    }

    /** Wide decimals, UUIDs and old timestamps need no look-up of their start, and move as two words. */
    private void gatherShort(Binaries source, int[] indexes, int from, int count) {
        int step = width;
        byte[] in = source.data();
        byte[] out = bytes.reserve((long) count * step);
        int[] target = starts;
        for (int i = 0, at = size, write = bytes.size(); i < count; i++) {
            int read = indexes[from + i] * step;
            copyPair(in, read, out, write);
            write += step;
            target[at + i + 1] = write;
        }
        bytes.advance(count * step);
        size += count;
    }

    /** In passes, so that the cache misses on the starts overlap, and then those on the bytes. */
    private void gather(Binaries source, int[] indexes, int from, int count, int[] offsets) {
        long length = locate(source.starts, indexes, from, count, offsets) - starts[size];
        byte[] target = bytes.reserve(length);
        boolean fewWords = length <= (long) count * SHORT_BYTES;
        if (source.bytes.size() > (fewWords ? NEAR_BYTES : CACHED_BYTES)) {
            touched += touch(source.data(), offsets, count);
        }
        if (fewWords) {
            copyWords(source.data(), offsets, count, source.longest > 2 * PAIR_BYTES, target);
        } else {
            copy(source.data(), offsets, count, target);
        }
        bytes.advance((int) length);
        size += count;
    }

    /** Finds where some values start in their source and will start here, and returns where they will end. */
    private long locate(int[] origin, int[] indexes, int from, int count, int[] offsets) {
        int[] target = starts;
        int at = size;
        long end = target[at];
        for (int i = 0; i < count; i++) {
            int index = indexes[from + i];
            int offset = origin[index];
            offsets[i] = offset;
            end += origin[index + 1] - offset;
            target[at + i + 1] = (int) end;
        }
        return end;
    }

    /** Reads both ends of some values. Java has no prefetch, but these loads miss the cache side by side. */
    private int touch(byte[] data, int[] offsets, int count) {
        int[] target = starts;
        int sum = 0;
        for (int i = 0, at = size; i < count; i++) {
            sum += data[offsets[i]] + data[offsets[i] + target[at + i + 1] - target[at + i]];
        }
        return sum;
    }

    /** Lengths are rounded up into the padding, which spares a mispredicted branch. The next value covers the excess. */
    private void copy(byte[] data, int[] offsets, int count, byte[] out) {
        int[] target = starts;
        for (int i = 0, at = size; i < count; i++) {
            int length = target[at + i + 1] - target[at + i];
            System.arraycopy(data, offsets[i], out, target[at + i], (length + Arena.PADDING - 1) & -Arena.PADDING);
        }
    }

    /** Likewise as words, with no call but for a rare long value. */
    private void copyWords(byte[] data, int[] offsets, int count, boolean threePairs, byte[] out) {
        int[] target = starts;
        for (int i = 0, at = size; i < count; i++) {
            int read = offsets[i];
            int write = target[at + i];
            copyPair(data, read, out, write);
            copyPair(data, read + PAIR_BYTES, out, write + PAIR_BYTES);
            if (threePairs) {
                copyPair(data, read + 2 * PAIR_BYTES, out, write + 2 * PAIR_BYTES);
                if (target[at + i + 1] - write > 3 * PAIR_BYTES) {
                    System.arraycopy(data, read, out, write, target[at + i + 1] - write);
                }
            }
        }
    }

    private static void copyPair(byte[] data, int read, byte[] out, int write) {
        long first = Bytes.getLong(data, read);
        long second = Bytes.getLong(data, read + Long.BYTES);
        Bytes.putLong(out, write, first);
        Bytes.putLong(out, write + Long.BYTES, second);
    }

    /** Records the starts of {@code count} PLAIN values as if they followed ours, and returns their total length. */
    private int index(byte[] source, int offset, int end, int count) {
        reserveStarts(count);
        int[] target = starts;
        int shift = target[size] - offset;
        int position = offset;
        int widest = longest;
        for (int i = size + 1, last = size + count; i <= last; i++) {
            int length = width == 0 ? Bytes.getInt(source, position) : width;
            if (length < 0 || length > end - position - prefix) {
                throw Failure.corrupt("a value of " + Integer.toUnsignedLong(length) + " bytes passes its page's end");
            }
            position += prefix + length;
            widest = Math.max(widest, prefix + length);
            target[i] = position + shift;
        }
        longest = widest;
        size += count;
        return position - offset;
    }

    private void reserveStarts(int count) {
        long needed = size + 1L + count;
        if (needed > starts.length) {
            int[] larger = arena.ints(Arena.grown(size, needed));
            System.arraycopy(starts, 0, larger, 0, size + 1);
            arena.release(starts);
            starts = larger;
        }
    }
}
