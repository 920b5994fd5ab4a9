package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;
import dev.marquetry.internal.schema.Column;

/**
 * Applies one test to the pages of a flat column, without building vectors. It is given a bitmap of candidates, looks
 * only at those where they are few, and clears the ones that fail or are null. Used by one thread.
 */
public final class Sieve {
    /** The most rows of one call. */
    public static final int MOST_ROWS = 16_384;

    /** Numbers are picked one by one while the candidates are at most this part of them. */
    private static final int SPARSE_PART = 3;

    private final ValueTest test;
    private final Verdicts highestLevel;
    private final Bitmap defined;
    private final Bitmap values;
    private final long[] numbers;
    private final int[] distances;
    private final byte[] flags;

    public Sieve(ValueTest test, Column column, Arena arena) {
        this.test = test;
        this.highestLevel = new Verdicts(column.maxDefinition() + 1, arena);
        this.defined = new Bitmap(MOST_ROWS, arena);
        this.values = new Bitmap(MOST_ROWS, arena);
        this.numbers = arena.longs(Values.BATCH);
        this.distances = arena.ints(Values.BATCH);
        this.flags = arena.bytes(Values.BATCH);
        for (int level = 0; level <= column.maxDefinition(); level++) {
            highestLevel.set(level, level == column.maxDefinition());
        }
    }

    Verdicts judge(Binaries entries, Arena arena) {
        Verdicts verdicts = new Verdicts(entries.size(), arena);
        for (int i = 0; i < entries.size(); i++) {
            verdicts.set(i, test.passes(entries.data(), entries.offset(i), entries.length(i)));
        }
        return verdicts;
    }

    Verdicts judge(long[] entries, int size, Arena arena) {
        Verdicts verdicts = new Verdicts(size, arena);
        for (int from = 0; from < size; from += Values.BATCH) {
            int count = Math.min(Values.BATCH, size - from);
            System.arraycopy(entries, from, numbers, 0, count);
            test.testNumbers(numbers, count, flags);
            for (int i = 0; i < count; i++) {
                verdicts.set(from + i, flags[i] != 0);
            }
        }
        return verdicts;
    }

    /** Takes the nulls' bits out of the candidates, sifts the values, and puts the outcome back in the rows' places. */
    void siftAmongNulls(HybridDecoder levels, SelectiveDecoder decoder, Bitmap candidates, int from, int count) {
        defined.fill(count);
        highestLevel.sift(levels, defined, 0, count);
        values.fill(count);
        int present = 0;
        for (int done = 0; done < count; done += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - done);
            long kept = defined.get(done, length);
            values.clear(present, closeUp(~candidates.get(from + done, length) & kept, kept));
            present += Long.bitCount(kept);
        }
        decoder.sift(this, values, 0, present);
        for (int done = 0, value = 0; done < count; done += Long.SIZE) {
            int length = Math.min(Long.SIZE, count - done);
            long kept = defined.get(done, length);
            candidates.clear(from + done, ~spread(values.get(value, Long.SIZE), kept) & Bytes.mask(length));
            value += Long.bitCount(kept);
        }
    }

    /** Moves the bits that lie in some places, as all of them do, to the low end. */
    private static long closeUp(long bits, long places) {
        long closed = 0;
        for (long left = bits; left != 0; left &= left - 1) {
            closed |= 1L << Long.bitCount(places & ((left & -left) - 1));
        }
        return closed;
    }

    /** Moves the lowest bits to some places. */
    private static long spread(long bits, long places) {
        long spread = bits & Bytes.mask(Long.bitCount(places));
        for (long gaps = spread == 0 ? 0 : ~places; gaps != 0; gaps &= gaps - 1) {
            spread += spread & -(gaps & -gaps);
        }
        return spread;
    }

    void siftNumbers(PlainDecoder page, Bitmap candidates, int from, int count) {
        for (int at = from; at < from + count; at += Values.BATCH) {
            int length = Math.min(Values.BATCH, from + count - at);
            int open = candidates.count(at, length);
            if (open == 0) {
                page.skip(length);
            } else if (open * SPARSE_PART > length) {
                page.readNumbers(length, numbers);
                test.testNumbers(numbers, length, flags);
                candidates.retain(at, length, flags);
            } else {
                candidates.list(at, length, distances);
                page.pickNumbers(distances, open, numbers);
                page.skip(length - distances[open - 1] - 1);
                test.testNumbers(numbers, open, flags);
                for (int i = 0; i < open; i++) {
                    candidates.clear(at + distances[i], flags[i] ^ 1);
                }
            }
        }
    }

    /** Tests PLAIN values where they lie. Each has its length before it, unless they have a fixed {@code width}. */
    void siftBytes(ByteSource page, int width, Bitmap candidates, int from, int count) {
        for (int at = from; at < from + count; at += Long.SIZE) {
            int values = Math.min(Long.SIZE, from + count - at);
            candidates.clear(at, failingAmong(candidates.get(at, values), page, width, values));
        }
    }

    private long failingAmong(long open, ByteSource page, int width, int count) {
        long failing = 0;
        for (int i = 0; i < count; i++) {
            long length = width == 0 ? page.readLittleEndian(Integer.BYTES) : width;
            int offset = page.skip(length);
            if ((open >>> i & 1) != 0 && !test.passes(page.array(), offset, (int) length)) {
                failing |= 1L << i;
            }
        }
        return failing;
    }
}
