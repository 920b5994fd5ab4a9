package dev.marquetry.internal.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Idle arrays by type and length. Lengths come in four classes for each power of two, so that rounding wastes at most
 * a fifth. The array returned last is lent first, because it is the likeliest to be in cache. Not thread-safe.
 */
final class ArrayPool {
    private static final int SHORTEST = 256;
    private static final int CLASSES = 4 * Integer.SIZE;

    /** An array up to this many classes longer than asked for, which is twice as long, is better than a new one. */
    private static final int REACH = 4;

    private final List<ArrayDeque<Object>> shelves = new ArrayList<>();
    private long bytes;

    ArrayPool() {
        for (int i = 0; i < CLASSES * ArrayType.values().length; i++) {
            shelves.add(new ArrayDeque<>(0));
        }
    }

    /** The length of the shortest class that holds {@code length} elements. */
    static int classLength(long length) {
        long atLeast = Math.max(length, SHORTEST);
        long step = Long.highestOneBit(atLeast) / 4;
        return (int) Math.min((atLeast + step - 1) & -step, Arena.MAX_LENGTH + Arena.PADDING);
    }

    long bytes() {
        return bytes;
    }

    void add(Object array) {
        ArrayType type = ArrayType.of(array);
        shelves.get(shelf(type, type.lengthOf(array))).addLast(array);
        bytes += ArrayType.sizeOf(array);
    }

    @Nullable
    Object poll(ArrayType type, int classLength) {
        int first = shelf(type, classLength);
        for (int shelf = first; shelf <= first + REACH; shelf++) {
            Object array = shelves.get(shelf).pollLast();
            if (array != null) {
                bytes -= ArrayType.sizeOf(array);
                return array;
            }
        }
        return null;
    }

    /** Leaves at least {@code wanted} bytes of arrays, or all, to the collector: the most plentiful kinds first. */
    void discard(long wanted) {
        long target = Math.max(0, bytes - wanted);
        while (bytes > target) {
            ArrayDeque<Object> fullest = shelves.get(0);
            for (ArrayDeque<Object> shelf : shelves) {
                fullest = shelf.size() > fullest.size() ? shelf : fullest;
            }
            bytes -= ArrayType.sizeOf(fullest.removeFirst());
        }
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal only spaces the shelves apart.
    private static int shelf(ArrayType type, int classLength) {
        int power = Bytes.bitWidth(classLength) - 1;
        int quarters = (int) ((classLength + (1L << (power - 2)) - 1) >>> (power - 2));
        return type.ordinal() * CLASSES + 4 * (power - 2) + quarters - 4;
    }
}
