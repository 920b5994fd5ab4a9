package dev.marquetry.internal.hilbert;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One column's values at the sampled rows, in numbered slots. Whenever binary values pass their allowance, half of the
 * slots are given up. Which are left in the end does not depend on the order of arrival. Thread-safe.
 */
final class Sample implements Serializable {
    private static final long serialVersionUID = 1;

    /** A prefix of a value is as good a boundary as the value, unless all values share it. */
    private static final int LONGEST_VALUE = 32 << 10;

    private static final int ARRAY_HEADER = 16;

    private final boolean binary;
    private final int slots;
    private final long allowance;
    private final BitSet present = new BitSet();
    private final long[] numbers;
    private final byte[] @Nullable [] binaries;
    private long bytes;
    private int halvings;

    Sample(Shape shape, int slots, long allowance) {
        this.binary = shape.binary();
        this.slots = slots;
        this.allowance = allowance;
        this.numbers = new long[binary ? 0 : slots];
        this.binaries = new byte[binary ? slots : 0][];
    }

    /** Fills a slot from a row. Filling it again changes nothing. */
    synchronized void put(int slot, Vector vector, int row) {
        int index = vector.valueStart(row);
        if (index == vector.valueStart(row + 1) || present.get(slot) || !isKept(slot)) {
            return;
        }
        present.set(slot);
        if (!binary) {
            numbers[slot] = vector.integers().get(index);
            return;
        }
        Binaries values = vector.binaries();
        int length = Math.min(values.length(index), LONGEST_VALUE);
        keep(slot, Arrays.copyOfRange(values.data(), values.offset(index), values.offset(index) + length));
    }

    /** Takes in a sample of the same column that filled other slots. */
    synchronized void add(Sample other) {
        while (halvings < other.halvings) {
            halve();
        }
        present.or(other.present);
        other.present.stream().forEach(slot -> {
            if (!binary) {
                numbers[slot] = other.numbers[slot];
            } else if (other.binaries[slot] != null && isKept(slot)) {
                keep(slot, other.binaries[slot]);
            }
        });
    }

    private void keep(int slot, byte[] value) {
        binaries[slot] = value;
        bytes += ARRAY_HEADER + value.length;
        while (bytes > allowance) {
            halve();
        }
    }

    /** The rows that are left in the sample, nulls included. */
    synchronized int rows() {
        int rows = 0;
        for (int slot = 0; slot < slots; slot++) {
            rows += isKept(slot) ? 1 : 0;
        }
        return rows;
    }

    /** The values that are not null. */
    synchronized Values values(Arena arena) {
        Values values = binary ? new Binaries(0, slots, arena) : new Integers(slots, arena);
        if (values instanceof Binaries target) {
            target.reserve(bytes);
        }
        for (int slot = present.nextSetBit(0); slot >= 0; slot = present.nextSetBit(slot + 1)) {
            if (values instanceof Integers integers) {
                integers.appendRun(numbers[slot], 1);
            } else if (binaries[slot] != null) {
                ((Binaries) values).append(binaries[slot], 0, binaries[slot].length);
            }
        }
        return values;
    }

    private void halve() {
        halvings++;
        for (int slot = 0; slot < slots; slot++) {
            byte[] value = binaries[slot];
            if (value != null && !isKept(slot)) {
                bytes -= ARRAY_HEADER + value.length;
                binaries[slot] = null;
            }
        }
    }

    private boolean isKept(int slot) {
        return Long.numberOfLeadingZeros(Sampler.scramble(slot)) >= halvings;
    }
}
