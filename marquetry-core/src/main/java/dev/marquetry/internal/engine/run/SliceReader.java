package dev.marquetry.internal.engine.run;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.tape.Tape;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads slices of one column back into vectors, the same way whether they are held or spilled. For one thread. */
public final class SliceReader implements AutoCloseable {
    /** A slice with more than this to read goes straight to its vector; only its ragged ends take a detour. */
    private static final int DIRECT_BYTES = 48 << 10;

    /** Marks closer than this are fetched in one read. */
    private static final int NEAR_MARKS = 128;

    private final int column;
    private final Shape shape;
    private final @Nullable SharedDictionary dictionary;
    private final Arena scratch;
    private final ByteSink buffer;
    private final Vector detour;

    public SliceReader(int column, Shape shape, @Nullable SharedDictionary dictionary, Arena parent) {
        this.column = column;
        this.shape = shape;
        this.dictionary = dictionary;
        this.scratch = parent.open();
        this.buffer = new ByteSink(scratch);
        this.detour = new Vector(shape, 0, scratch);
    }

    /** The rows of some slices, one after another. The headers come first, so that the vector is sized only once. */
    public Vector join(List<Slice> slices, Arena arena) {
        StoredColumn[] headers = new StoredColumn[slices.size()];
        double entries = 0;
        double bytes = 0;
        Extent numbers = Extent.NONE;
        Extent codes = Extent.NONE;
        for (int i = 0; i < headers.length; i++) {
            Slice slice = slices.get(i);
            StoredColumn header = slice.block().header(column, buffer);
            double share = (double) slice.rows() / slice.block().rows();
            headers[i] = header;
            entries += share * header.entryCount();
            if (header.holdsBytes()) {
                bytes += share * header.byteCount();
            } else if (header.coded()) {
                codes = codes.including(header.numbers().min(), header.numbers().max());
            } else {
                numbers = numbers.including(
                        header.numbers().min(), header.numbers().max());
            }
        }
        double margin = shape.maxRepetition() == 0 ? 1 : 1.02;
        Vector joined = new Vector(shape, (int) Math.min(Arena.MAX_LENGTH, entries * margin + 1), arena)
                .expectBytes((long) (bytes * 1.02));
        if (bytes > 0) {
            joined.binaries();
        } else if (!numbers.isEmpty()) {
            joined.integers().admit(numbers.min(), numbers.max());
        } else if (!codes.isEmpty()) {
            Objects.requireNonNull(codesOf(joined)).admit(codes.min(), codes.max());
        }
        for (int i = 0; i < headers.length; i++) {
            load(slices.get(i), headers[i], joined);
        }
        return joined;
    }

    /** Whether a block has the column as numbers in runs, so that loading all of it costs no more than one row. */
    public boolean isFewRuns(Block block) {
        StoredColumn header = block.header(column, buffer);
        return !shape.binary()
                && !header.coded()
                && header.stride() == 0
                && header.numbers().runCount() > 0;
    }

    /** Appends one slice to a vector. */
    public void load(Slice slice, Vector target) {
        load(slice, slice.block().header(column, buffer), target);
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void load(Slice slice, StoredColumn header, Vector target) {
        Tape tape = slice.block().tape(column);
        int stride = header.stride();
        if (stride == 0) {
            int width = shape.width();
            Place from = new Place(slice.from(), slice.from(), slice.from() * width);
            Place to = new Place(slice.to(), slice.to(), slice.to() * width);
            loadBetween(tape, header, from, to, slice.rows(), target);
            return;
        }
        int blockRows = slice.block().rows();
        int first = slice.from() / stride * stride;
        int end = Math.min(blockRows, (slice.to() + stride - 1) / stride * stride);
        if (first == slice.from() && end == slice.to()) {
            loadMarked(tape, header, first, end, target);
            return;
        }
        int lastWhole = slice.to() / stride * stride;
        double size = ((double) header.entryCount() + header.byteCount()) * slice.rows() / blockRows;
        if (size > DIRECT_BYTES && first + stride < lastWhole) {
            load(new Slice(slice.block(), slice.from(), first + stride), header, target);
            loadMarked(tape, header, first + stride, lastWhole, target);
            load(new Slice(slice.block(), lastWhole, slice.to()), header, target);
            return;
        }
        detour.clear();
        loadMarked(tape, header, first, end, detour);
        target.append(detour, slice.from() - first, slice.to() - first);
    }

    /** Loads the rows between two that have marks. */
    private void loadMarked(Tape tape, StoredColumn header, int fromRow, int toRow, Vector target) {
        int first = fromRow / header.stride();
        int distance = (toRow + header.stride() - 1) / header.stride() - first;
        long position = header.marksPosition() + (long) first * StoredColumn.MARK_BYTES;
        byte[] marks = buffer.reserve((NEAR_MARKS + 1L) * StoredColumn.MARK_BYTES);
        int last = StoredColumn.MARK_BYTES * (distance <= NEAR_MARKS ? distance : 1);
        if (distance <= NEAR_MARKS) {
            tape.read(position, marks, 0, last + StoredColumn.MARK_BYTES);
        } else {
            tape.read(position, marks, 0, StoredColumn.MARK_BYTES);
            tape.read(position + (long) distance * StoredColumn.MARK_BYTES, marks, last, StoredColumn.MARK_BYTES);
        }
        loadBetween(tape, header, Place.ofMark(marks, 0), Place.ofMark(marks, last), toRow - fromRow, target);
    }

    private void loadBetween(Tape tape, StoredColumn header, Place from, Place to, int rows, Vector target) {
        if (shape.maxRepetition() > 0) {
            header.repetitions().load(tape, from.entry, to.entry - from.entry, target.repetitions(), buffer);
        }
        if (shape.maxDefinition() > 0) {
            header.definitions().load(tape, from.entry, to.entry - from.entry, target.definitions(), buffer);
        }
        int count = to.value - from.value;
        if (count > 0 && header.holdsBytes()) {
            Binaries values = target.binaries();
            int length = to.bytes - from.bytes;
            tape.read(header.bytesPosition() + from.bytes, values.reserve(length), values.start(values.size()), length);
            values.appendReserved(count);
        } else if (count > 0) {
            loadNumbers(tape, header, from.value, count, target);
        }
        target.addRows(rows);
    }

    private void loadNumbers(Tape tape, StoredColumn header, int from, int count, Vector target) {
        StoredIntegers stored = header.numbers();
        Integers numbers = header.coded() ? codesOf(target) : target.integers();
        if (numbers != null) {
            stored.load(tape, from, count, numbers, buffer);
            return;
        }
        try (Arena arena = scratch.open()) {
            Integers codes = new Integers(count, arena);
            stored.load(tape, from, count, codes, buffer);
            target.appendValues(new Coded(codes, Objects.requireNonNull(dictionary)), 0, count);
        }
    }

    /** Where a vector takes codes; null if it already holds the values themselves. */
    private @Nullable Integers codesOf(Vector vector) {
        return vector.codes(Objects.requireNonNull(dictionary));
    }

    /** Where a row starts. */
    private record Place(int entry, int value, int bytes) {
        static Place ofMark(byte[] marks, int offset) {
            return new Place(
                    Bytes.getInt(marks, offset),
                    Bytes.getInt(marks, offset + Integer.BYTES),
                    Bytes.getInt(marks, offset + 2 * Integer.BYTES));
        }
    }
}
