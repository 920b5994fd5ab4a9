package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Coded;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.engine.run.Slice;
import dev.marquetry.internal.engine.run.SliceReader;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.order.SortedDictionary;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A slice as a message: a block in the spill format, with the dictionaries that it needs. Codes mean nothing outside
 * their task, so a coded column is stored as numbers into a list of just the values that the slice uses.
 *
 * <pre>
 * position (8)  rows (4)  length of the dictionaries (4)
 * dictionaries: for each column its entries (4; -1 if it is not coded) and their start (4), then all entries as PLAIN
 * the block's tape
 * CRC-32C (4)
 * </pre>
 */
final class SliceFormat {
    private static final int HEADER_BYTES = Long.BYTES + 2 * Integer.BYTES;
    private static final int PLACE_BYTES = 2 * Integer.BYTES;
    private static final int NOT_CODED = -1;

    private final int[] columns;
    private final ColumnGroups groups;

    /** A slice that has arrived. Slices that share a key are in input order if they are in that of {@code position}. */
    record Received(long position, Block block, Tape dictionaries) {
        void close() {
            block.close();
            dictionaries.close();
        }
    }

    /** Takes the columns that slices hold, in ascending order. */
    SliceFormat(int[] columns) {
        this.columns = columns;
        this.groups = ColumnGroups.of(columns, new int[0], new double[columns[columns.length - 1] + 1], 0);
    }

    int columnCount() {
        return columns.length;
    }

    /** The message, or null if it would be longer than {@code mostBytes}. */
    byte @Nullable [] write(Block.Columns source, int rows, long position, long mostBytes, Tapes tapes) {
        try (Arena arena = tapes.budget().open();
                Block block = new Block(rows, groups)) {
            ByteBuffer places = ByteBuffer.allocate((columns.length + 1) * PLACE_BYTES);
            ByteSink entries = new ByteSink(arena);
            block.store(0, (column, target) -> detach(source.get(column, target), places, entries, target), tapes);
            places.putInt(NOT_CODED).putInt(entries.size());
            Tape tape = block.tape(columns[0]);
            int dictionaryBytes = places.capacity() + entries.size();
            long length = HEADER_BYTES + dictionaryBytes + tape.length() + Integer.BYTES;
            if (length > mostBytes) {
                return null;
            }
            if (length > Arena.MAX_LENGTH) {
                throw Failure.unsupported("one row holds more than 2 GiB, which cannot be shuffled. Use one machine");
            }
            ByteBuffer message = ByteBuffer.allocate((int) length)
                    .putLong(position)
                    .putInt(rows)
                    .putInt(dictionaryBytes)
                    .put(places.array())
                    .put(entries.array(), 0, entries.size());
            tape.read(0, message.array(), message.position(), (int) tape.length());
            return message.putInt((int) length - Integer.BYTES, checksum(message.array()))
                    .array();
        }
    }

    /** Moves a message onto tapes, which can spill. */
    Received receive(byte[] message, Tapes tapes) {
        ByteBuffer fields = ByteBuffer.wrap(message);
        int end = message.length - Integer.BYTES;
        if (end < HEADER_BYTES || fields.getInt(end) != checksum(message)) {
            throw Failure.storage("rows were damaged in the shuffle. Check the disks of the cluster's machines", null);
        }
        long position = fields.getLong();
        int rows = fields.getInt();
        int blockStart = HEADER_BYTES + fields.getInt();
        Tape dictionaries = tapeOf(message, HEADER_BYTES, blockStart, tapes);
        return new Received(position, Block.of(rows, groups, tapeOf(message, blockStart, end, tapes)), dictionaries);
    }

    /** Reads one column of received slices. For one thread. */
    final class Reader implements AutoCloseable {
        private final int place;
        private final Shape shape;
        private final @Nullable SharedDictionary dictionary;
        private final Arena arena;
        private final SliceReader values;
        private final SliceReader numbers;

        Reader(int column, Shape shape, @Nullable SharedDictionary dictionary, Arena arena) {
            this.place = Arrays.binarySearch(columns, column);
            this.shape = shape;
            this.dictionary = dictionary;
            this.arena = arena;
            this.values = new SliceReader(column, shape, null, arena);
            this.numbers = new SliceReader(column, asNumbers(shape), null, arena);
        }

        void load(Received received, int from, int to, Vector target) {
            Slice slice = new Slice(received.block, from, to);
            try (Arena scratch = arena.open()) {
                Binaries entries = shape.binary() ? entries(received.dictionaries, scratch) : null;
                if (entries == null) {
                    values.load(slice, target);
                    return;
                }
                Vector coded = new Vector(asNumbers(shape), slice.rows(), scratch);
                numbers.load(slice, coded);
                appendLevels(coded, target);
                if (coded.valueCount() > 0) {
                    attach(coded.integers(), entries, target, scratch);
                }
                target.addRows(slice.rows());
            }
        }

        private @Nullable Binaries entries(Tape tape, Arena scratch) {
            ByteBuffer fields = ByteBuffer.allocate(2 * PLACE_BYTES);
            tape.read((long) place * PLACE_BYTES, fields.array(), 0, fields.capacity());
            int count = fields.getInt(0);
            if (count == NOT_CODED) {
                return null;
            }
            int start = fields.getInt(Integer.BYTES);
            int length = fields.getInt(PLACE_BYTES + Integer.BYTES) - start;
            Binaries entries = new Binaries(shape.width(), count, scratch);
            tape.read((columns.length + 1L) * PLACE_BYTES + start, entries.reserve(length), 0, length);
            entries.appendReserved(count);
            return entries;
        }

        /** Appends the entries at some places: as codes of this task's dictionary while it has room. */
        private void attach(Integers places, Binaries entries, Vector target, Arena scratch) {
            long[] shared = dictionary == null ? null : dictionary.merge(entries, scratch);
            Integers codes = shared == null || dictionary == null ? null : target.codes(dictionary);
            long[] batch = scratch.longs(Values.BATCH);
            int[] indexes = scratch.ints(Values.BATCH);
            for (int i = 0; codes != null && shared != null && i < entries.size(); i++) {
                codes.admit(shared[i], shared[i]);
            }
            for (int from = 0; from < places.size(); from += Values.BATCH) {
                int count = Math.min(Values.BATCH, places.size() - from);
                places.read(from, count, batch);
                if (codes != null && shared != null) {
                    translate(batch, count, shared);
                    codes.appendAdmitted(batch, count);
                } else {
                    for (int i = 0; i < count; i++) {
                        indexes[i] = (int) batch[i];
                    }
                    target.binaries().append(entries, indexes, 0, count);
                }
            }
        }

        @Override
        public void close() {
            values.close();
            numbers.close();
        }
    }

    /** The vector, or where it is coded, its places among the entries that this lists. */
    private static Vector detach(Vector vector, ByteBuffer places, ByteSink entries, Arena arena) {
        if (!(vector.values() instanceof Coded coded)) {
            places.putInt(NOT_CODED).putInt(entries.size());
            return vector;
        }
        Vector numbers = new Vector(asNumbers(vector.shape()), vector.entries(), arena);
        appendLevels(vector, numbers);
        if (coded.size() == 0) {
            places.putInt(0).putInt(entries.size());
        } else {
            SortedDictionary own = SortedDictionary.of(coded, SortOrder.BYTES, arena);
            Binaries used = (Binaries) own.entries();
            places.putInt(used.size()).putInt(entries.size());
            entries.write(used.data(), 0, used.start(used.size()));
            numbers.integers().admit(0, used.size() - 1L);
            long[] batch = arena.longs(Values.BATCH);
            for (int from = 0; from < coded.size(); from += Values.BATCH) {
                int count = Math.min(Values.BATCH, coded.size() - from);
                own.readPlaces(from, count, batch);
                numbers.integers().appendAdmitted(batch, count);
            }
        }
        numbers.addRows(vector.rows());
        return numbers;
    }

    private static void translate(long[] batch, int count, long[] table) {
        for (int i = 0; i < count; i++) {
            batch[i] = table[(int) batch[i]];
        }
    }

    private static void appendLevels(Vector source, Vector target) {
        if (source.shape().maxRepetition() > 0) {
            target.repetitions().append(source.repetitions(), 0, source.entries());
        }
        if (source.shape().maxDefinition() > 0) {
            target.definitions().append(source.definitions(), 0, source.entries());
        }
    }

    private static Shape asNumbers(Shape shape) {
        return new Shape(false, Integer.BYTES, shape.maxDefinition(), shape.maxRepetition());
    }

    private static Tape tapeOf(byte[] message, int from, int to, Tapes tapes) {
        Tape tape = tapes.create();
        tape.append(message, from, to - from);
        tape.seal(false);
        return tape;
    }

    private static int checksum(byte[] message) {
        CRC32C checksum = new CRC32C();
        checksum.update(message, 0, message.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
