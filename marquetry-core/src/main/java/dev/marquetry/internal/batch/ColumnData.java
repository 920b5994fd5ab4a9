package dev.marquetry.internal.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of some rows, laid out as Arrow does: a <em>slot</em> for each value, null or not. Any array may be longer
 * than its slots need, and what a null slot holds means nothing.
 *
 * @param validity a bit for each slot, the lowest first, which is set unless the slot is null; null if none is
 */
@SuppressWarnings("ArrayRecordComponent") // Borrowed arrays; never compared.
public record ColumnData(int size, long @Nullable [] validity, Content content) {
    /** The arrays of a column. */
    public sealed interface Content {}

    /** BOOLEAN values. */
    public record Booleans(boolean[] values) implements Content {}

    /** INT32 values, and the bits of half-precision numbers. */
    public record Ints(int[] values) implements Content {}

    /** INT64 values, and decimals of a fixed length that fits a word. */
    public record Longs(long[] values) implements Content {}

    /** FLOAT values. */
    public record Floats(float[] values) implements Content {}

    /** DOUBLE values. */
    public record Doubles(double[] values) implements Content {}

    /** Slot {@code i} is the bytes from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    public record Strings(byte[] bytes, int[] offsets) implements Content {}

    /** Slot {@code i} is entry {@code codes[i]} of a dictionary. */
    public record Codes(int[] codes, Strings dictionary, int entries) implements Content {}

    /** Slot {@code i} is the elements from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    public record Lists(int[] offsets, ColumnData elements) implements Content {}

    /** Members that each have a slot for every slot of the struct, its null ones included. */
    public record Structs(List<ColumnData> members) implements Content {}

    public boolean isNull(int slot) {
        return validity != null && Bitmaps.bit(validity, slot) == 0;
    }

    public int nullCount() {
        return validity == null ? 0 : size - Bitmaps.count(validity, 0, size);
    }
}
