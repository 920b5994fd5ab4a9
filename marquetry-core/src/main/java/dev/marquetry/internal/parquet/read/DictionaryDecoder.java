package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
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
    private final long[] batch;
    private final int[] indexBatch;
    private final @Nullable SharedDictionary shared;
    private final @Nullable Entries entries;

    /** Each entry's number or shared code. */
    private final long @Nullable [] words;

    private long minWord = Long.MAX_VALUE;
    private long maxWord = Long.MIN_VALUE;

    /** The values of a binary dictionary. */
    interface Entries {
        /** Appends the values at some indexes, at least one, which it may overwrite. */
        void append(int[] indexes, int count, Binaries target);
    }

    DictionaryDecoder(LargeDictionary entries, int size, long[] batch, Arena arena) {
        this.size = size;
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
        this.batch = batch;
        this.shared = shared;
        Shape shape = Shape.of(column);
        if (shape.binary()) {
            indexBatch = arena.ints(Values.BATCH);
            Binaries held = new Binaries(shape.width(), 0, arena);
            held.appendPlain(page, size);
            entries = (indexes, count, target) -> target.append(held, indexes, 0, count);
            words = shared == null ? null : shared.merge(held, arena);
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
        HybridDecoder indexes = new HybridDecoder(page, page.remaining() == 0 ? 0 : page.readUnsignedByte());
        return (count, target) -> {
            Integers numbers =
                    entries == null ? target.integers() : words == null || shared == null ? null : target.codes(shared);
            if (numbers != null) {
                readWords(indexes, count, Objects.requireNonNull(words), numbers);
            } else {
                readBytes(indexes, count, Objects.requireNonNull(entries), target.binaries());
            }
        };
    }

    private void readWords(HybridDecoder indexes, int count, long[] table, Integers target) {
        target.admit(minWord, maxWord);
        for (int left = count; left > 0; ) {
            int length = Math.min(left, indexes.nextRun());
            if (indexes.isRepeat() && length >= LONG_RUN) {
                target.appendRun(table[checked(indexes.repeatedValue())], length);
                indexes.skip(length);
            } else {
                length = Math.min(left, Values.BATCH);
                indexes.read(batch, 0, length);
                lookUp(table, length);
                target.appendAdmitted(batch, length);
            }
            left -= length;
        }
    }

    private void lookUp(long[] table, int count) {
        for (int i = 0; i < count; i++) {
            batch[i] = table[checked(batch[i])];
        }
    }

    private void readBytes(HybridDecoder indexes, int count, Entries source, Binaries target) {
        for (int done = 0; done < count; done += Values.BATCH) {
            int length = Math.min(Values.BATCH, count - done);
            indexes.read(batch, 0, length);
            for (int i = 0; i < length; i++) {
                indexBatch[i] = checked(batch[i]);
            }
            source.append(indexBatch, length, target);
        }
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
