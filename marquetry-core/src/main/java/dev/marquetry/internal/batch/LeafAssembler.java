package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/** Lays the values of one leaf out in slots, with a gap for each null. */
final class LeafAssembler {
    private final Form form;
    private final int mask;

    /** The last copy of a dictionary, which serves until a code passes its end. */
    private ColumnData.@Nullable Strings copy;

    private @Nullable SharedDictionary copied;

    LeafAssembler(Column column) {
        this.form = Form.of(column);
        this.mask = column.order() == SortOrder.FLOAT16 ? 0xFFFF : -1;
    }

    /** Puts the values in the slots that {@code present} marks, or in all if it is null. */
    ColumnData.Content assemble(Values values, int size, long @Nullable [] present, Arena target, Arena scratch) {
        if (values instanceof Integers numbers) {
            return numbers(numbers, size, present, target, scratch);
        }
        if (values instanceof Binaries binaries) {
            return strings(binaries, size, present, target);
        }
        Coded coded = (Coded) values;
        if (coded.size() == 0) {
            return strings(new Binaries(0, 0, scratch), size, present, target);
        }
        int[] codes = target.ints(size);
        spread(coded.codes(), size, present, scratch, (words, at, count) -> narrow(words, -1, codes, at, count));
        int entries = (int) coded.codes().max() + 1;
        if (copy == null || !coded.dictionary().equals(copied) || copy.offsets().length <= entries) {
            copied = coded.dictionary();
            copy = Dictionaries.copy(copied, entries, scratch);
        }
        return new ColumnData.Codes(codes, copy, copy.offsets().length - 1);
    }

    /**
     * Copies a range of values without their lengths, to follow those before them, and notes where each ends. The
     * target must be padded as an arena's arrays are.
     */
    static void strip(Binaries values, int from, int to, byte[] bytes, int[] offsets) {
        byte[] source = values.data();
        int prefix = values.offset(0) - values.start(0);
        // Copying the same length every time spares a mispredicted branch; the next value covers the excess.
        int always = values.longest() <= Arena.PADDING ? values.longest() - prefix : 0;
        for (int i = from, start = values.start(from), end = offsets[from]; i < to; i++) {
            int next = values.start(i + 1);
            int length = next - start - prefix;
            System.arraycopy(source, start + prefix, bytes, end, always > 0 ? always : length);
            end += length;
            offsets[i + 1] = end;
            start = next;
        }
    }

    /** Stores words in the slots of a typed array. */
    private interface Store {
        void put(long[] words, int at, int count);
    }

    private ColumnData.Content numbers(
            Integers numbers, int size, long @Nullable [] present, Arena target, Arena scratch) {
        switch (form) {
            case BOOLEAN -> {
                boolean[] values = target.booleans(size);
                spread(numbers, size, present, scratch, (words, at, count) -> {
                    for (int i = 0; i < count; i++) {
                        values[at + i] = words[i] != 0;
                    }
                });
                return new ColumnData.Booleans(values);
            }
            case INT -> {
                int[] values = target.ints(size);
                spread(numbers, size, present, scratch, (words, at, count) -> narrow(words, mask, values, at, count));
                return new ColumnData.Ints(values);
            }
            case FLOAT -> {
                float[] values = target.floats(size);
                spread(numbers, size, present, scratch, (words, at, count) -> {
                    for (int i = 0; i < count; i++) {
                        values[at + i] = Float.intBitsToFloat((int) words[i]);
                    }
                });
                return new ColumnData.Floats(values);
            }
            case DOUBLE -> {
                double[] values = target.doubles(size);
                spread(numbers, size, present, scratch, (words, at, count) -> {
                    for (int i = 0; i < count; i++) {
                        values[at + i] = Double.longBitsToDouble(words[i]);
                    }
                });
                return new ColumnData.Doubles(values);
            }
            default -> {
                long[] values = target.longs(size);
                spread(
                        numbers,
                        size,
                        present,
                        scratch,
                        (words, at, count) -> System.arraycopy(words, 0, values, at, count));
                return new ColumnData.Longs(values);
            }
        }
    }

    private static void spread(Integers numbers, int size, long @Nullable [] present, Arena scratch, Store store) {
        long[] words = scratch.longs(Values.BATCH);
        for (int slot = 0, value = 0; slot < size; slot += Values.BATCH) {
            int slots = Math.min(Values.BATCH, size - slot);
            int count = present == null ? slots : Bitmaps.count(present, slot, slot + slots);
            numbers.read(value, count, words);
            value += count;
            if (present != null && count < slots) {
                openGaps(words, count, present, slot, slots);
            }
            store.put(words, slot, slots);
        }
    }

    /** Backwards, so that it works in place, and without a branch, as nulls follow no pattern. */
    private static void openGaps(long[] words, int count, long[] present, int first, int slots) {
        for (int from = (slots - 1) & -Long.SIZE, value = count; from >= 0; from -= Long.SIZE) {
            int length = Math.min(Long.SIZE, slots - from);
            value = openGaps(words, value, present[(first + from) >>> 6] << -length, from, length);
        }
    }

    /** Fills some slots, the last of which has the highest bit, and returns how many values are left. */
    private static int openGaps(long[] words, int count, long present, int first, int slots) {
        int value = count;
        long bits = present;
        for (int i = first + slots - 1; i >= first; i--, bits <<= 1) {
            long kept = bits >> 63;
            value += (int) kept;
            words[i] = words[value] & kept;
        }
        return value;
    }

    private static void narrow(long[] words, int mask, int[] values, int at, int count) {
        for (int i = 0; i < count; i++) {
            values[at + i] = (int) words[i] & mask;
        }
    }

    private static ColumnData.Strings strings(Binaries values, int size, long @Nullable [] present, Arena target) {
        int count = values.size();
        byte[] bytes = target.bytes(values.start(count));
        int[] offsets = target.ints(size + 1L);
        offsets[0] = 0;
        for (int from = 0; from < count; from += Values.BATCH) {
            strip(values, from, Math.min(count, from + Values.BATCH), bytes, offsets);
        }
        if (present != null) {
            repeatOffsets(offsets, count, present, size);
        }
        return new ColumnData.Strings(bytes, offsets);
    }

    private static void repeatOffsets(int[] offsets, int count, long[] present, int size) {
        for (int slot = size, value = count; slot > 0; slot--) {
            offsets[slot] = offsets[value];
            value -= Bitmaps.bit(present, slot - 1);
        }
    }
}
