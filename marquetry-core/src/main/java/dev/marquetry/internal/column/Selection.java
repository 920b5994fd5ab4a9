package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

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

    /** Selects the children of the selected items, where item i owns children {@code starts[i]..starts[i + 1]}. */
    Selection children(int[] starts, Arena arena);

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
        public Selection children(int[] starts, Arena arena) {
            int[] firsts = arena.ints(size);
            int[] lengths = arena.ints(size);
            int total = 0;
            for (int i = 0; i < size; i++) {
                int item = indexes[offset + i];
                firsts[i] = starts[item];
                lengths[i] = starts[item + 1] - starts[item];
                total += lengths[i];
            }
            Ranges ranges = new Ranges(firsts, lengths, size, total);
            if (total >= (long) LONG_RANGE * size) {
                return ranges;
            }
            Indexes children = ranges.toIndexes(arena);
            arena.release(firsts);
            arena.release(lengths);
            return children;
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
        public Selection children(int[] childStarts, Arena arena) {
            int[] firsts = arena.ints(count);
            int[] childLengths = arena.ints(count);
            int total = 0;
            for (int i = 0; i < count; i++) {
                firsts[i] = childStarts[starts[i]];
                childLengths[i] = childStarts[starts[i] + lengths[i]] - firsts[i];
                total += childLengths[i];
            }
            return new Ranges(firsts, childLengths, count, total);
        }

        /** The same items, one by one. */
        public Indexes toIndexes(Arena arena) {
            int[] indexes = arena.ints(size + 1L);
            int position = 0;
            for (int i = 0; i < count; i++) {
                // The first is written even for an empty range, so that scattered nulls cost no branch.
                indexes[position] = starts[i];
                for (int next = 1; next < lengths[i]; next++) {
                    indexes[position + next] = starts[i] + next;
                }
                position += lengths[i];
            }
            return new Indexes(indexes, 0, size);
        }
    }
}
