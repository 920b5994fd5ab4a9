package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.memory.Bytes;

/**
 * Positions along a Hilbert curve, by the method of Hamilton's "Compact Hilbert Indices". A point is given with its
 * coordinates' bits interleaved. Each level's bits choose a sub-cube, and a <em>state</em> says how the curve lies in
 * it: the corner where it enters, and above that the axis along which it leaves.
 */
final class HilbertCurve {
    static final int MAX_DIMENSIONS = 16;

    /** Even two dimensions then have 16 million cells, and short keys sort fastest. */
    private static final int MAX_LEVELS = 12;

    /** How many levels one look-up crosses, by dimensions. More dimensions than these would not fit the cache. */
    private static final int[] LEVELS_PER_LOOKUP = {0, 0, 4, 3, 2, 1, 1};

    private final int dimensions;
    private final int levels;
    private final int lookupBits;

    /** From a state above some bits of a point, to the next state above as many bits of its position. */
    private final char[] table;

    HilbertCurve(int dimensions) {
        this.dimensions = dimensions;
        this.levels = Math.min(MAX_LEVELS, (Long.SIZE - 1) / dimensions);
        this.lookupBits = dimensions < LEVELS_PER_LOOKUP.length ? dimensions * LEVELS_PER_LOOKUP[dimensions] : 0;
        this.table = new char[lookupBits == 0 ? 0 : dimensions << (dimensions + lookupBits)];
        for (int entry = 0; entry < table.length; entry++) {
            int state = entry >>> lookupBits;
            int digits = 0;
            for (int shift = lookupBits - dimensions; shift >= 0; shift -= dimensions) {
                int digit = digit(state, entry >>> shift);
                digits |= digit << shift;
                state = next(state, digit);
            }
            table[entry] = (char) ((state << lookupBits) | digits);
        }
    }

    /** The number of coordinates along each axis. */
    int side() {
        return 1 << levels;
    }

    /** A coordinate's bits in their places in a point. */
    long interleave(int axis, int coordinate) {
        long bits = 0;
        for (int level = 0; level < levels; level++) {
            bits |= ((coordinate >>> level) & 1L) << (level * dimensions + axis);
        }
        return bits;
    }

    long lastPosition() {
        return Bytes.mask(levels * dimensions);
    }

    /** Turns points into their positions, in place. */
    void locate(long[] points, int count) {
        if (lookupBits == 0) {
            for (int i = 0; i < count; i++) {
                points[i] = walk(points[i]);
            }
            return;
        }
        char[] steps = table;
        int bits = lookupBits;
        int mask = (1 << bits) - 1;
        int top = levels * dimensions - bits;
        for (int i = 0; i < count; i++) {
            long point = points[i];
            long position = 0;
            int step = 0;
            for (int shift = top; shift >= 0; shift -= bits) {
                step = steps[(step & ~mask) | ((int) (point >>> shift) & mask)];
                position = (position << bits) | (step & mask);
            }
            points[i] = position;
        }
    }

    private long walk(long point) {
        long position = 0;
        int state = 0;
        for (int shift = (levels - 1) * dimensions; shift >= 0; shift -= dimensions) {
            int digit = digit(state, (int) (point >>> shift));
            position = (position << dimensions) | digit;
            state = next(state, digit);
        }
        return position;
    }

    /** How many sub-cubes the curve visits before the one that the lowest bits of {@code corner} name. */
    private int digit(int state, int corner) {
        int gray = rotateLeft(corner ^ state, dimensions - 1 - (state >>> dimensions));
        gray ^= gray >>> 8;
        gray ^= gray >>> 4;
        gray ^= gray >>> 2;
        return gray ^ (gray >>> 1);
    }

    private int next(int state, int digit) {
        int axis = state >>> dimensions;
        int before = Math.max(digit - 1, 0);
        int even = before & ~1;
        int entry = (state & ((1 << dimensions) - 1)) ^ rotateLeft(even ^ (even >>> 1), axis + 1);
        int turn = digit == 0 ? 0 : wrap(Integer.numberOfTrailingZeros(~(before | 1)));
        return (wrap(axis + turn + 1) << dimensions) | entry;
    }

    /** The remainder of a number below twice the dimensions, without a division or a branch. */
    private int wrap(int axis) {
        return axis - (dimensions & ((dimensions - 1 - axis) >> 31));
    }

    private int rotateLeft(int corner, int distance) {
        int mask = (1 << dimensions) - 1;
        return ((corner << distance) | ((corner & mask) >>> (dimensions - distance))) & mask;
    }
}
