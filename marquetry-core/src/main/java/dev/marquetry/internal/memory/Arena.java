package dev.marquetry.internal.memory;

import java.util.ArrayList;
import java.util.List;

/**
 * The arrays that one task has borrowed from the budget; closing returns them all. Arrays are reused, so they come
 * dirty and may be longer than asked. Every method that lends one fails with a memory failure, before it allocates,
 * when the budget cannot cover it. One thread at a time may borrow or release.
 */
public final class Arena implements AutoCloseable {
    /** Spare bytes after every byte array, so that kernels may move whole words past the last value. */
    public static final int PADDING = 64;

    /** The most elements that an array can be asked for. */
    public static final int MAX_LENGTH = Integer.MAX_VALUE - 2 * PADDING;

    private final Budget budget;
    private final List<Object> borrowed = new ArrayList<>();

    Arena(Budget budget) {
        this.budget = budget;
    }

    /** A new arena on the same budget, for arrays with a shorter life. */
    public Arena open() {
        return new Arena(budget);
    }

    /** The limit of the budget that this borrows from. */
    public long budgetLimit() {
        return budget.limit();
    }

    public byte[] bytes(long length) {
        return (byte[]) borrow(ArrayType.BYTE, length + PADDING);
    }

    public int[] ints(long length) {
        return (int[]) borrow(ArrayType.INT, length);
    }

    public long[] longs(long length) {
        return (long[]) borrow(ArrayType.LONG, length);
    }

    public boolean[] booleans(long length) {
        return (boolean[]) borrow(ArrayType.BOOLEAN, length);
    }

    public float[] floats(long length) {
        return (float[]) borrow(ArrayType.FLOAT, length);
    }

    public double[] doubles(long length) {
        return (double[]) borrow(ArrayType.DOUBLE, length);
    }

    /** Returns one array early. Does nothing for an array that this arena did not lend. */
    public void release(Object array) {
        int index = borrowed.lastIndexOf(array);
        if (index >= 0) {
            budget.give(borrowed.remove(index));
        }
    }

    /** The length to ask for when an array that holds {@code size} elements must hold {@code needed}. */
    public static long grown(long size, long needed) {
        return Math.max(needed, Math.min(size + size / 2, MAX_LENGTH));
    }

    @Override
    public void close() {
        for (int i = borrowed.size() - 1; i >= 0; i--) {
            budget.give(borrowed.get(i));
        }
        borrowed.clear();
    }

    private Object borrow(ArrayType type, long length) {
        Object array = budget.take(type, length);
        borrowed.add(array);
        return array;
    }
}
