package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;

/**
 * The categories of a column, used or not, in the order of its input's dictionaries. Arrow's readers take them from
 * there, so they are part of the data.
 *
 * @param plain the values as a PLAIN page holds them
 * @param ordered whether the input declares an order, and this list is that order
 * @param uniform whether every chunk of the input has exactly this dictionary
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
public record Categories(byte[] plain, int count, boolean ordered, boolean uniform) {
    /** Stands for categories that are too many to hold, or that the input does not list. */
    public static final Categories UNKNOWN = new Categories(new byte[0], Integer.MAX_VALUE, false, false);

    public boolean isKnown() {
        return count < Integer.MAX_VALUE;
    }

    /** A table that gives each of the known categories its position as its code. */
    public DistinctValues numbered(Arena arena) {
        Binaries listed = new Binaries(0, count, arena);
        listed.appendPlain(new ByteSource(plain, 0, plain.length), count);
        DistinctValues table = new DistinctValues(new Binaries(0, count, arena), count, arena);
        for (int i = 0; i < count; i++) {
            table.codeOf(listed.data(), listed.offset(i), listed.length(i));
        }
        return table;
    }
}
