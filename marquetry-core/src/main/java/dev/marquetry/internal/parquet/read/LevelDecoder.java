package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Levels;
import dev.marquetry.internal.column.Packing;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;

/** The repetition or definition levels of one page. */
final class LevelDecoder {
    /** A repeat at least this long is appended as a run. */
    private static final int LONG_RUN = 64;

    /** So are the levels of a batch that has no more repeats than this. */
    private static final int FEW_RUNS = 8;

    private static final Packing BYTES = new Packing(Byte.BYTES, 0);

    private final ByteSource stream;
    private final HybridDecoder levels;
    private final int max;
    private final Arena arena;

    /** Levels decoded ahead, a byte each. Only the next row's start tells where a row ends. */
    private byte[] ahead = {};

    private int aheadCount;

    LevelDecoder(ByteSource stream, int max, Arena arena) {
        this.arena = arena;
        this.stream = stream;
        this.levels = new HybridDecoder(copyOf(stream), Bytes.bitWidth(max));
        this.max = max;
    }

    /** Another decoder, at the start of the same levels. */
    LevelDecoder rewound() {
        return new LevelDecoder(stream, max, arena);
    }

    /** Appends the next levels, and returns how many of them are the maximum. */
    int read(int count, Integers target) {
        int highest = 0;
        for (int left = count; left > 0; ) {
            int length = Math.min(left, levels.nextRun());
            if (levels.isRepeat() && (length >= LONG_RUN || length == left)) {
                long level = levels.repeatedValue();
                if (level > max) {
                    throw tooHigh();
                }
                highest += level == max ? length : 0;
                target.appendRun(level, length);
                levels.skip(length);
            } else {
                length = lookAhead(left);
                highest += countAhead(max);
                takeAhead(length, target);
            }
            left -= length;
        }
        return highest;
    }

    /** Passes over the next levels, and returns how many of them are the maximum. */
    int skip(int count) {
        if (count == 0 || skipIfHighest(count)) {
            return count;
        }
        int highest = 0;
        for (int left = count, length; left > 0; left -= length) {
            length = lookAhead(left);
            highest += countAhead(max);
            dropAhead(length);
        }
        return highest;
    }

    /** Passes over the next levels if they are one run of the maximum, and says whether it did. */
    boolean skipIfHighest(int count) {
        boolean highest = levels.nextRun() >= count && levels.isRepeat() && levels.repeatedValue() == max;
        if (highest) {
            levels.skip(count);
        }
        return highest;
    }

    /** As {@link SelectiveDecoder#sift}, for entries that these are the definition levels of. */
    void sift(Sieve sieve, SelectiveDecoder values, Bitmap candidates, int from, int count) {
        sieve.siftAmongNulls(levels, values, candidates, from, count);
    }

    /** How many levels lie decoded ahead, after decoding up to {@code most} if there were none. */
    int lookAhead(int most) {
        if (ahead.length == 0) {
            ahead = arena.bytes(Values.BATCH);
        }
        if (aheadCount == 0) {
            aheadCount = Math.min(most, Values.BATCH);
            levels.read(ahead, aheadCount);
            Bytes.putLong(ahead, aheadCount, 0);
            if (countAhead(max + 1) > 0) {
                throw tooHigh();
            }
        }
        return aheadCount;
    }

    /** One of those. */
    int levelAhead(int entry) {
        return ahead[entry];
    }

    /** How many of those reach a level above 0. */
    int countAhead(int level) {
        return Levels.count(ahead, aheadCount, level);
    }

    /** The place among those of the 0 that has so many before it. There must be one. */
    int findZero(int before) {
        int entry = 0;
        for (int zeros = 0; zeros <= before; entry++) {
            zeros += (ahead[entry] - 1) >>> 31;
        }
        return entry - 1;
    }

    /** Appends the first of those. */
    void takeAhead(int count, Integers target) {
        if (target.runs() != null && areFewRuns(count)) {
            for (int from = 0, to; from < count; from = to) {
                to = runEnd(from, count);
                target.appendRun(ahead[from], to - from);
            }
        } else {
            target.admit(0, max);
            target.appendAdmitted(BYTES, ahead, 0, count);
        }
        dropAhead(count);
    }

    /** Passes over the first of those. */
    void dropAhead(int count) {
        aheadCount -= count;
        System.arraycopy(ahead, count, ahead, 0, aheadCount + Long.BYTES);
    }

    private boolean areFewRuns(int count) {
        int end = 0;
        for (int runs = 0; runs < FEW_RUNS && end < count; runs++) {
            end = runEnd(end, count);
        }
        return end == count;
    }

    private int runEnd(int from, int count) {
        int end = from + 1;
        while (end < count && ahead[end] == ahead[from]) {
            end++;
        }
        return end;
    }

    private Failure tooHigh() {
        return Failure.corrupt("a page has a level above " + max + ", the highest that the schema allows");
    }

    private static ByteSource copyOf(ByteSource source) {
        return new ByteSource(source.array(), source.position(), source.remaining());
    }
}
