package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;

/** A place among the items of some ranges, which only moves forward. */
final class RangeCursor {
    private final Selection.Ranges ranges;
    private int range;

    /** The items of that range that lie before the place. At the range's end, that may be all of them. */
    private int passed;

    RangeCursor(Selection.Ranges ranges) {
        this.ranges = ranges;
    }

    RangeCursor skip(int items) {
        passed += items;
        while (passed > ranges.lengths()[range]) {
            passed -= ranges.lengths()[range++];
        }
        return this;
    }

    /** The next items, at least one. */
    Selection.Ranges take(int items, Arena arena) {
        if (passed == ranges.lengths()[range]) {
            range++;
            passed = 0;
        }
        int first = range;
        int skipped = passed;
        skip(items);
        int count = range - first + 1;
        int[] starts = arena.ints(count);
        int[] lengths = arena.ints(count);
        System.arraycopy(ranges.starts(), first, starts, 0, count);
        System.arraycopy(ranges.lengths(), first, lengths, 0, count);
        lengths[count - 1] = passed;
        starts[0] += skipped;
        lengths[0] -= skipped;
        return new Selection.Ranges(starts, lengths, count, items);
    }
}
