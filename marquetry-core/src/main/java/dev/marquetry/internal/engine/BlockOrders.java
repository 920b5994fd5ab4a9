package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The orders of a stripe's blocks, kept while its other columns are read. They wait on tapes, because a row group can
 * have any number of blocks.
 */
final class BlockOrders implements AutoCloseable {
    private final Tapes tapes;
    private final List<Stored> orders = new ArrayList<>();

    BlockOrders(Tapes tapes) {
        this.tapes = tapes;
    }

    void add(Selection order, Arena arena) {
        Tape tape = tapes.create();
        orders.add(new Stored(tape, order instanceof Selection.Ranges ranges ? ranges.count() : -1, order.size()));
        if (order instanceof Selection.Ranges ranges) {
            write(ranges.starts(), 0, ranges.count(), tape, arena);
            write(ranges.lengths(), 0, ranges.count(), tape, arena);
        } else if (order instanceof Selection.Indexes rows) {
            write(rows.indexes(), rows.offset(), rows.size(), tape, arena);
        }
        tape.seal(true);
    }

    Selection get(int block, Arena arena) {
        Stored order = orders.get(block);
        if (order.ranges < 0) {
            return new Selection.Indexes(read(order.tape, 0, order.rows, arena), 0, order.rows);
        }
        return new Selection.Ranges(
                read(order.tape, 0, order.ranges, arena),
                read(order.tape, order.ranges, order.ranges, arena),
                order.ranges,
                order.rows);
    }

    @Override
    public void close() {
        orders.forEach(order -> order.tape.close());
    }

    private static void write(int[] values, int offset, int count, Tape tape, Arena arena) {
        byte[] bytes = arena.bytes((long) count * Integer.BYTES);
        asInts(bytes).put(values, offset, count);
        tape.append(bytes, 0, count * Integer.BYTES);
        arena.release(bytes);
    }

    private static int[] read(Tape tape, long first, int count, Arena arena) {
        int[] values = arena.ints(count);
        byte[] bytes = arena.bytes((long) count * Integer.BYTES);
        tape.read(first * Integer.BYTES, bytes, 0, count * Integer.BYTES);
        asInts(bytes).get(values, 0, count);
        arena.release(bytes);
        return values;
    }

    private static IntBuffer asInts(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer();
    }

    /** {@code ranges} is -1 for single indexes. */
    private record Stored(Tape tape, int ranges, int rows) {}
}
