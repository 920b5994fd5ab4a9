package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;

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

    /**
     * Selects the children of the selected items, where item i owns children {@code starts[i]..starts[i + 1]}, and fills
     * {@code newStarts} in the same way for the result.
     */
    Selection children(int[] starts, int[] newStarts, Arena arena);

    /** Single items: {@code size} indexes from {@code offset}. */
    @SuppressWarnings("ArrayRecordComponent") // Pooled arrays; selections are never compared.
    record Indexes(int[] indexes, int offset, int size) implements Selection {
        private static final int SHORT_RANGE = 8;

        @Override
        public boolean isIdentity(int count) {
            return false;
        }

        @Override
        public Selection slice(int from, int length, Arena arena) {
            return new Indexes(indexes, offset + from, length);
        }

        @Override
        public Selection children(int[] starts, int[] newStarts, Arena arena) {
            int[] firsts = arena.ints(size + 1L);
            newStarts[0] = 0;
            int lengthBits = 0;
            for (int from = 0; from < size; from += Values.BATCH) {
                lengthBits |= measure(starts, from, Math.min(size, from + Values.BATCH), firsts, newStarts);
            }
            int total = newStarts[size];
            if (lengthBits <= 1) {
                for (int from = 0; from < size; from += Values.BATCH) {
                    dropEmpty(firsts, newStarts, from, Math.min(size, from + Values.BATCH));
                }
                return new Indexes(firsts, 0, total);
            }
            if (total >= (long) LONG_RANGE * size) {
                int[] lengths = arena.ints(size);
                Arrays.setAll(lengths, i -> i < size ? newStarts[i + 1] - newStarts[i] : 0);
                return new Ranges(firsts, lengths, size, total);
            }
            int[] children = arena.ints((long) total + SHORT_RANGE);
            for (int from = 0; from < size; from += Values.BATCH) {
                expand(firsts, newStarts, from, Math.min(size, from + Values.BATCH), children);
            }
            arena.release(firsts);
            return new Indexes(children, 0, total);
        }

        /** Returns all the items' lengths, joined by OR. */
        private int measure(int[] starts, int from, int to, int[] firsts, int[] newStarts) {
            int total = newStarts[from];
            int lengthBits = 0;
            for (int i = from; i < to; i++) {
                int item = indexes[offset + i];
                int first = starts[item];
                int length = starts[item + 1] - first;
                firsts[i] = first;
                total += length;
                lengthBits |= length;
                newStarts[i + 1] = total;
            }
            return lengthBits;
        }

        /** For items of at most one child. An empty one is written too, and overwritten by the next. */
        private static void dropEmpty(int[] firsts, int[] newStarts, int from, int to) {
            for (int i = from; i < to; i++) {
                firsts[newStarts[i]] = firsts[i];
            }
        }

        /** Writes a short range whatever the length, so that lists of varying length seldom cost a mispredicted branch. */
        private static void expand(int[] firsts, int[] newStarts, int from, int to, int[] children) {
            for (int i = from; i < to; i++) {
                int position = newStarts[i];
                int child = firsts[i];
                do {
                    for (int next = 0; next < SHORT_RANGE; next++) {
                        children[position + next] = child + next;
                    }
                    position += SHORT_RANGE;
                    child += SHORT_RANGE;
                } while (position < newStarts[i + 1]);
            }
        }
    }

    /** {@code count} ranges that together take {@code size} items. */
    @SuppressWarnings("ArrayRecordComponent") // Pooled arrays; selections are never compared.
    record Ranges(int[] starts, int[] lengths, int count, int size) implements Selection {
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
            int[] sliceStarts = arena.ints(count);
            int[] sliceLengths = arena.ints(count);
            int kept = 0;
            for (int i = 0, position = 0; i < count && position < from + length; position += lengths[i++]) {
                int skipped = Math.max(0, from - position);
                if (skipped < lengths[i]) {
                    sliceStarts[kept] = starts[i] + skipped;
                    sliceLengths[kept++] = Math.min(lengths[i], from + length - position) - skipped;
                }
            }
            return new Ranges(sliceStarts, sliceLengths, kept, length);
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
