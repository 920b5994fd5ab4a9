package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.NullRows;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs the leading keys that are numbers into one word a row, above the row's own number. Each key takes only the bits
 * of its range, with null as one more value, and the last gives as many of its top bits as still fit. Sorting those
 * words alone orders most rows for good, with no look-up of a key and no second array to move.
 */
final class RowPrefixes {
    /** A key is left out rather than cut to fewer bits than this. */
    private static final int LEAST_BITS = 8;

    private final List<Field> fields = new ArrayList<>();
    private final int size;
    private final int rowBits;
    private int usedBits;
    private int wholeKeys;

    /** A key's part of a prefix: its word less {@code min}, without the {@code dropped} lowest bits, up to {@code top}. */
    private record Field(KeyWords key, long min, int dropped, long top) {
        int bits() {
            return Bytes.bitWidth(key.hasNulls() ? top + 1 : top);
        }
    }

    RowPrefixes(KeyWords[] keys, int size, long[] batch) {
        this.size = size;
        this.rowBits = Bytes.bitWidth(size);
        this.usedBits = rowBits;
        for (KeyWords key : keys) {
            // A key in the middle has ties, or none would follow it, and each would be read again if it were cut.
            boolean mayCut = wholeKeys == 0 || wholeKeys == keys.length - 1;
            if (!key.isOneWord() || !add(key, mayCut, batch)) {
                break;
            }
            wholeKeys++;
        }
    }

    /** Whether the prefixes say anything of the order. */
    boolean tellApart() {
        return usedBits > rowBits;
    }

    /** How many keys, from the first, are equal where prefixes are. */
    int wholeKeys() {
        return wholeKeys;
    }

    /** The lowest bits of a word, which hold the row. */
    int rowBits() {
        return rowBits;
    }

    /** Sets the word of every row. */
    void write(long[] words, long[] batch) {
        for (int from = 0; from < size; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, size - from);
            number(words, from, count);
            int shift = usedBits;
            for (Field field : fields) {
                shift -= field.bits();
                read(field, from, count, batch);
                include(batch, shift, words, from, count);
            }
        }
    }

    /** Takes in as much of a key as fits, and returns whether that is all of it. */
    private boolean add(KeyWords key, boolean mayCut, long[] batch) {
        int room = Long.SIZE - 1 - usedBits - (key.hasNulls() ? 1 : 0);
        Extent extent = key.extent(room, batch);
        long range = extent.max() - extent.min();
        int dropped = Math.max(0, Bytes.bitWidth(range) - room);
        if (dropped == 0 || (mayCut && room >= LEAST_BITS)) {
            Field field = new Field(key, extent.min(), dropped, range >>> dropped);
            fields.add(field);
            usedBits += field.bits();
        }
        return dropped == 0;
    }

    private static void read(Field field, int firstRow, int rows, long[] batch) {
        KeyWords key = field.key;
        boolean nullsBelow = key.hasNulls() && key.nullsFirst();
        int first = key.vector().valueStart(firstRow);
        int count = key.vector().valueStart(firstRow + rows) - first;
        key.read(first, count, batch);
        narrow(batch, count, field.min, field.dropped, nullsBelow ? 1 : 0);
        NullRows.fill(key.vector(), firstRow, rows, batch, nullsBelow ? 0 : field.top + 1);
    }

    private static void narrow(long[] batch, int count, long min, int dropped, long lowest) {
        for (int i = 0; i < count; i++) {
            batch[i] = ((batch[i] - min) >>> dropped) + lowest;
        }
    }

    private static void number(long[] words, int from, int count) {
        for (int row = from; row < from + count; row++) {
            words[row] = row;
        }
    }

    private static void include(long[] batch, int shift, long[] words, int from, int count) {
        for (int i = 0; i < count; i++) {
            words[from + i] |= batch[i] << shift;
        }
    }
}
