package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;
import dev.marquetry.internal.schema.Column;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's dictionary, and the pages that index it. Numbers are looked up. Binary values become codes of the shared
 * dictionary where that has room, and are copied out otherwise. Long repeats stay runs.
 */
final class DictionaryDecoder {
    /** A repeat at least this long is appended as a run. */
    private static final int LONG_RUN = 64;

    private final int size;
    private final Arena arena;
    private final long[] batch;
    private final int[] indexBatch;
    private final @Nullable SharedDictionary shared;
    private final @Nullable Entries entries;

    /** Each entry's number or shared code. */
    private final long @Nullable [] words;

    /** The entries, if they are binary and in memory. */
    private @Nullable Binaries held;

    private @Nullable Verdicts verdicts;
    private long minWord = Long.MAX_VALUE;
    private long maxWord = Long.MIN_VALUE;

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
        this.shared = null;
        this.entries = entries;
        this.words = null;
    }

    DictionaryDecoder(
            Column column, ByteSource page, int size, @Nullable SharedDictionary shared, long[] batch, Arena arena) {
        if (size > (long) page.remaining() * Byte.SIZE / Math.max(1, column.typeLength() * Byte.SIZE)) {
            throw Failure.corrupt("a dictionary of " + size + " values has only " + page.remaining() + " bytes");
        }
        this.size = size;
        this.arena = arena;
        this.batch = batch;
        this.shared = shared;
        Shape shape = Shape.of(column);
        if (shape.binary()) {
            indexBatch = arena.ints(Values.BATCH);
            Binaries values = new Binaries(shape.width(), 0, arena);
            values.appendPlain(page, size);
            held = values;
            entries = (indexes, count, target) -> target.append(values, indexes, 0, count);
            words = shared == null ? null : shared.merge(values, arena);
        } else {
            indexBatch = new int[0];
            entries = null;
            words = arena.longs(size);
            new PlainDecoder(column, page, batch).readNumbers(size, words);
        }
        if (words != null) {
            findBounds(words);
        }
    }

    private void findBounds(long[] table) {
        for (int i = 0; i < size; i++) {
            minWord = Math.min(minWord, table[i]);
            maxWord = Math.max(maxWord, table[i]);
        }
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
            Integers numbers = numbersOf(target);
            if (numbers != null) {
                readWords(indexes, count, numbers);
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
            Integers numbers = numbersOf(target);
            if (numbers != null) {
                appendWords(count, numbers);
            } else {
                appendBytes(count, target.binaries());
            }
        }

        /** Whether the entries are in memory, and the indexes no wider than they need be. */
        @Override
        public boolean canSift() {
            return (words != null || held != null) && indexes.bitWidth() <= Bytes.bitWidth(size);
        }

        @Override
        public void sift(Sieve sieve, Bitmap candidates, int from, int count) {
            if (verdicts == null) {
                verdicts = held != null
                        ? sieve.judge(held, arena)
                        : sieve.judge(Objects.requireNonNull(words), size, arena);
            }
            verdicts.sift(indexes, candidates, from, count);
        }
    }

    /** Where the vector takes numbers or codes, ready for any of them; null if it takes bytes. */
    private @Nullable Integers numbersOf(Vector target) {
        Integers numbers =
                entries == null ? target.integers() : words == null || shared == null ? null : target.codes(shared);
        if (numbers != null) {
            numbers.admit(minWord, maxWord);
        }
        return numbers;
    }

    private void readWords(HybridDecoder indexes, int count, Integers target) {
        long[] table = Objects.requireNonNull(words);
        for (int left = count; left > 0; ) {
            int length = Math.min(left, indexes.nextRun());
            if (indexes.isRepeat() && length >= LONG_RUN) {
                target.appendRun(table[checked(indexes.repeatedValue())], length);
                indexes.skip(length);
            } else {
                length = Math.min(left, Values.BATCH);
                indexes.read(batch, 0, length);
                appendWords(length, target);
            }
            left -= length;
        }
    }

    /** Appends what the indexes in the batch stand for. */
    private void appendWords(int count, Integers target) {
        lookUp(Objects.requireNonNull(words), count);
        target.appendAdmitted(batch, count);
    }

    private void lookUp(long[] table, int count) {
        for (int i = 0; i < count; i++) {
            batch[i] = table[checked(batch[i])];
        }
    }

    private void appendBytes(int count, Binaries target) {
        for (int i = 0; i < count; i++) {
            indexBatch[i] = checked(batch[i]);
        }
        Objects.requireNonNull(entries).append(indexBatch, count, target);
    }

    private int checked(long index) {
        if (index >= size) {
            throw outOfRange(index);
        }
        return (int) index;
    }

    private Failure outOfRange(long index) {
        return Failure.corrupt("a page names entry " + index + " of a dictionary that has " + size);
    }
}
