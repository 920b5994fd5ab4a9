package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Extent;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.ByteTable;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;
import dev.marquetry.internal.schema.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's dictionary, and the pages that index it. Values become codes of the shared dictionary where that takes
 * them, and are looked up otherwise. Long repeats stay runs.
 */
final class DictionaryDecoder {
    /** A repeat at least this long is appended as a run. */
    private static final int LONG_RUN = 64;

    private final int size;
    private final boolean longChunk;
    private final Arena arena;
    private final long[] batch;
    private final int[] indexBatch;
    private final @Nullable SharedDictionary shared;
    private final @Nullable Entries entries;

    /** The entries, if they are numbers. */
    private final @Nullable Words numbers;

    /** Each entry's code in the shared dictionary, if they all have one. */
    private final @Nullable Words codes;

    /** The entries, if they are binary and in memory. */
    private @Nullable Binaries held;

    private @Nullable Verdicts verdicts;
    private byte[] byteBatch = {};

    /** A word for each entry. */
    private static final class Words {
        final long[] table;
        final Extent extent;

        @Nullable
        ByteTable lowestBytes;

        Words(long[] table, int size) {
            this.table = table;
            this.extent = Extent.NONE.including(table, 0, size);
        }
    }

    /** The values of a binary dictionary. */
    interface Entries {
        /** Appends the values at some indexes, at least one, which it may overwrite. */
        void append(int[] indexes, int count, Binaries target);
    }

    DictionaryDecoder(LargeDictionary entries, int size, long[] batch, Arena arena) {
        this.size = size;
        this.arena = arena;
        this.batch = batch;
        this.indexBatch = arena.ints(Values.BATCH);
        this.longChunk = false;
        this.shared = null;
        this.entries = entries;
        this.numbers = null;
        this.codes = null;
    }

    DictionaryDecoder(
            Chunk chunk, ByteSource page, int size, @Nullable SharedDictionary shared, long[] batch, Arena arena) {
        Column column = chunk.column();
        if (size > (long) page.remaining() * Byte.SIZE / Math.max(1, column.typeLength() * Byte.SIZE)) {
            throw Failure.corrupt("a dictionary of " + size + " values has only " + page.remaining() + " bytes");
        }
        this.size = size;
        this.arena = arena;
        this.batch = batch;
        this.longChunk = chunk.metadata().valueCount() >= ByteTable.LEAST_USES;
        this.shared = shared;
        Shape shape = Shape.of(column);
        long[] merged;
        if (shape.binary()) {
            indexBatch = arena.ints(Values.BATCH);
            Binaries values = new Binaries(shape.width(), 0, arena);
            values.appendPlain(page, size);
            held = values;
            entries = (indexes, count, target) -> target.append(values, indexes, 0, count);
            numbers = null;
            merged = shared == null ? null : shared.merge(values, arena);
        } else {
            indexBatch = new int[0];
            entries = null;
            long[] table = arena.longs(size);
            new PlainDecoder(column, page, batch).readNumbers(size, table);
            numbers = new Words(table, size);
            merged = shared == null
                    ? null
                    : shared.mergeNumbers(
                            table, size, numbers.extent, chunk.metadata().valueCount(), arena);
        }
        codes = merged == null ? null : new Words(merged, size);
    }

    ValueDecoder page(ByteSource page) {
        // A page of nulls may leave out even the width.
        return new Page(page, page.remaining() == 0 ? 0 : page.readUnsignedByte());
    }

    /** The indexes of one page. */
    final class Page implements SelectiveDecoder {
        private final HybridDecoder indexes;

        private Page(ByteSource page, int bitWidth) {
            this.indexes = new HybridDecoder(page, bitWidth);
        }

        @Override
        public void read(int count, Vector target) {
            Words words = wordsFor(target);
            if (words != null) {
                readWords(indexes, count, words, admit(words, target));
                return;
            }
            for (int done = 0; done < count; done += Values.BATCH) {
                int length = Math.min(Values.BATCH, count - done);
                indexes.read(batch, 0, length);
                appendBytes(length, target.binaries());
            }
        }

        @Override
        public void skip(int count) {
            indexes.skip(count);
        }

        @Override
        public void pick(int[] distances, int count, Vector target) {
            indexes.pick(distances, count, batch);
            Words words = wordsFor(target);
            if (words != null) {
                appendWords(count, words.table, admit(words, target));
            } else {
                appendBytes(count, target.binaries());
            }
        }

        /** Whether the entries are in memory, and the indexes no wider than they need be. */
        @Override
        public boolean canSift() {
            return (numbers != null || held != null) && indexes.bitWidth() <= Bytes.bitWidth(size);
        }

        @Override
        public void sift(Sieve sieve, Bitmap candidates, int from, int count) {
            if (verdicts == null) {
                verdicts = held != null
                        ? sieve.judge(held, arena)
                        : sieve.judge(Objects.requireNonNull(numbers).table, size, arena);
            }
            verdicts.sift(indexes, candidates, from, count);
        }
    }

    /** The codes if the vector takes them, else the numbers; null if it takes bytes. */
    private @Nullable Words wordsFor(Vector target) {
        if (codes != null && shared != null && target.codes(shared) != null) {
            return codes;
        }
        if (numbers != null) {
            target.integers();
        }
        return numbers;
    }

    /** Where the vector takes those words, ready for any of them. */
    private static Integers admit(Words words, Vector target) {
        Integers integers = target.integersOrCodes();
        integers.admit(words.extent.min(), words.extent.max());
        return integers;
    }

    private void readWords(HybridDecoder indexes, int count, Words words, Integers target) {
        long[] table = words.table;
        for (int left = count; left > 0; ) {
            int length = Math.min(left, indexes.nextRun());
            if (indexes.isRepeat() && length >= LONG_RUN) {
                target.appendRun(table[checked(indexes.repeatedValue())], length);
                indexes.skip(length);
            } else if (target.runs() != null) {
                length = Math.min(left, Values.BATCH);
                indexes.read(batch, 0, length);
                appendWords(length, table, target);
            } else {
                length = Math.min(left, Values.BATCH);
                byte[] data = target.reservePacked(length);
                int width = target.packing().width();
                if (longChunk && width == Byte.BYTES && indexes.bitWidth() < Byte.SIZE) {
                    readBytes(indexes, length, words, data, target.size());
                } else {
                    indexes.lookUp(table, size, length, data, target.size(), width);
                }
                target.appendReserved(length);
            }
            left -= length;
        }
    }

    /** For indexes and words that take a byte each. An index past the dictionary has a weight. */
    private void readBytes(HybridDecoder indexes, int count, Words words, byte[] target, int at) {
        if (words.lowestBytes == null) {
            words.lowestBytes = new ByteTable();
            for (int index = 0; index < ByteTable.SIZE; index++) {
                words.lowestBytes.put(index, index < size ? words.table[index] : 0, index < size ? 0 : 1);
            }
            byteBatch = arena.bytes(Values.BATCH);
        }
        indexes.read(byteBatch, count);
        if (words.lowestBytes.replace(byteBatch, 0, count, target, at) > 0) {
            for (int i = 0; i < count; i++) {
                checked(byteBatch[i]);
            }
        }
    }

    /** Appends what the indexes in the batch stand for. */
    private void appendWords(int count, long[] table, Integers target) {
        for (int i = 0; i < count; i++) {
            batch[i] = table[checked(batch[i])];
        }
        target.appendAdmitted(batch, count);
    }

    private void appendBytes(int count, Binaries target) {
        for (int i = 0; i < count; i++) {
            indexBatch[i] = checked(batch[i]);
        }
        Objects.requireNonNull(entries).append(indexBatch, count, target);
    }

    private int checked(long index) {
        return HybridDecoder.checkIndex(index, size);
    }
}
