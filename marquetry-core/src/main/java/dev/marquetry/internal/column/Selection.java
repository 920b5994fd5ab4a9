package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import java.util.ArrayList;
import java.util.List;

/** Which rows or values to take, in which order: one by one, or as whole ranges where they stay together. */
public sealed interface Selection {
    /** Stretches that average at least this long are cheaper to move as ranges. */
    int LONG_RANGE = 24;

    static Selection range(int start, int length) {
        return new Ranges(new int[] {start}, new int[] {length}, 1, length);
    }

    int size();

    /** Whether this takes {@code count} items, all in their own places. */
    boolean isIdentity(int count);

    /** The part of this selection that starts at its {@code from}th item. */
    Selection slice(int from, int length, Arena arena);

    /** This selection in consecutive parts of {@code length} items, of which the last may be shorter. */
    List<Selection> split(int length, Arena arena);

    /**
     * Selects the children of the selected items, where item i owns children {@code starts[i]..starts[i + 1]}, and fills
     * {@code newStarts} in the same way for the result.
     */
    Selection children(int[] starts, int[] newStarts, Arena arena);

    /** Single items: {@code size} indexes from {@code offset}. */
    @SuppressWarnings("ArrayRecordComponent") // Pooled arrays; selections are never compared.
    record Indexes(int[] indexes, int offset, int size) implements Selection {

        @Override
        public boolean isIdentity(int count) {
            return false;
        }

        @Override
        public Selection slice(int from, int length, Arena arena) {
            return new Indexes(indexes, offset + from, length);
        }

        @Override
        public List<Selection> split(int length, Arena arena) {
            List<Selection> parts = new ArrayList<>();
            for (int from = 0; from < size; from += length) {
                parts.add(slice(from, Math.min(length, size - from), arena));
            }
            return parts;
        }

        @Override
        public Selection children(int[] starts, int[] newStarts, Arena arena) {
            int[] firsts = arena.ints(size);
            int[] lengths = arena.ints(size);
            newStarts[0] = 0;
            for (int from = 0; from < size; from += Values.BATCH) {
                measure(starts, from, Math.min(size, from + Values.BATCH), firsts, lengths, newStarts);
            }
            return new Ranges(firsts, lengths, size, newStarts[size]);
        }

        private void measure(int[] starts, int from, int to, int[] firsts, int[] lengths, int[] newStarts) {
            int total = newStarts[from];
            for (int i = from; i < to; i++) {
                int item = indexes[offset + i];
                int first = starts[item];
                int length = starts[item + 1] - first;
                firsts[i] = first;
                lengths[i] = length;
                total += length;
                newStarts[i + 1] = total;
            }
        }
    }

    /** {@code count} ranges that together take {@code size} items. */
    @SuppressWarnings("ArrayRecordComponent") // Pooled arrays; selections are never compared.
    record Ranges(int[] starts, int[] lengths, int count, int size) implements Selection {
        private static final int SHORT_RANGE = 4;

        /** Whether there are so many, and so short, that a call for each would cost more than its items. */
        boolean areShort() {
            return count > Runs.LIMIT && size < (long) LONG_RANGE * count;
        }

        /** The same items one by one. */
        Indexes expand(Arena arena) {
            int[] items = arena.ints((long) size + SHORT_RANGE);
            for (int from = 0, at = 0; from < count; from += Values.BATCH) {
                at = expand(from, Math.min(count, from + Values.BATCH), items, at);
            }
            return new Indexes(items, 0, size);
        }

        /** Writes a short range whatever the length, so that lists of varying length seldom cost a mispredicted branch. */
        private int expand(int from, int to, int[] items, int first) {
            int end = first;
            for (int i = from; i < to; i++) {
                int position = end;
                int item = starts[i];
                end += lengths[i];
                do {
                    for (int next = 0; next < SHORT_RANGE; next++) {
                        items[position + next] = item + next;
                    }
                    position += SHORT_RANGE;
                    item += SHORT_RANGE;
                } while (position < end);
            }
            return end;
        }

        @Override
        public boolean isIdentity(int items) {
            int next = 0;
            for (int i = 0; i < count && starts[i] == next; i++) {
                next += lengths[i];
            }
            return next == items && size == items;
        }

        @Override
        public Selection slice(int from, int length, Arena arena) {
            return new RangeCursor(this).skip(from).take(length, arena);
        }

        @Override
        public List<Selection> split(int length, Arena arena) {
            List<Selection> parts = new ArrayList<>();
            RangeCursor cursor = new RangeCursor(this);
            for (int from = 0; from < size; from += length) {
                parts.add(cursor.take(Math.min(length, size - from), arena));
            }
            return parts;
        }

        @Override
        public Selection children(int[] childStarts, int[] newStarts, Arena arena) {
            int[] firsts = arena.ints(count);
            int[] childLengths = arena.ints(count);
            int total = 0;
            for (int i = 0, item = 0; i < count; item += lengths[i++]) {
                firsts[i] = childStarts[starts[i]];
                childLengths[i] = childStarts[starts[i] + lengths[i]] - firsts[i];
                shift(childStarts, starts[i], lengths[i], total - firsts[i], newStarts, item);
                total += childLengths[i];
            }
            newStarts[size] = total;
            return new Ranges(firsts, childLengths, count, total);
        }

        private static void shift(int[] source, int from, int count, int distance, int[] target, int at) {
            for (int i = 0; i < count; i++) {
                target[at + i] = source[from + i] + distance;
            }
        }
    }
}
