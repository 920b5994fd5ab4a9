package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.encoding.HybridDecoder;

/** The repetition or definition levels of one page. */
final class LevelDecoder {
    /** A repeat at least this long is appended as a run. */
    private static final int LONG_RUN = 64;

    private final ByteSource stream;
    private final HybridDecoder levels;
    private final int max;

    LevelDecoder(ByteSource stream, int max) {
        this.stream = stream;
        this.levels = new HybridDecoder(copyOf(stream), Bytes.bitWidth(max));
        this.max = max;
    }

    /** Another decoder, at the start of the same levels. */
    LevelDecoder rewound() {
        return new LevelDecoder(stream, max);
    }

    /** Appends the next levels, and returns how many of them are the maximum. */
    int read(int count, Integers target, long[] batch) {
        int highest = 0;
        for (int left = count; left > 0; ) {
            int length = Math.min(left, levels.nextRun());
            if (levels.isRepeat() && (length >= LONG_RUN || length == left)) {
                long level = levels.repeatedValue();
                check(max - level);
                highest += level == max ? length : 0;
                target.appendRun(level, length);
                levels.skip(length);
            } else {
                length = Math.min(left, Values.BATCH);
                highest += read(length, batch);
                target.admit(0, max);
                target.appendAdmitted(batch, length);
            }
            left -= length;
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

    /** 1 if a level is the maximum, else 0. */
    int countIfHighest(long level) {
        return (int) ((max - 1 - level) >>> 63);
    }

    /** Puts the next levels at the start of {@code batch}, and returns how many of them are the maximum. */
    int read(int count, long[] batch) {
        levels.read(batch, 0, count);
        long headroom = 0;
        long highest = 0;
        for (int i = 0; i < count; i++) {
            headroom |= max - batch[i];
            highest += (max - 1 - batch[i]) >>> 63;
        }
        check(headroom);
        return (int) highest;
    }

    private void check(long headroom) {
        if (headroom < 0) {
            throw Failure.corrupt("a page has a level above " + max + ", the highest that the schema allows");
        }
    }

    private static ByteSource copyOf(ByteSource source) {
        return new ByteSource(source.array(), source.position(), source.remaining());
    }
}
