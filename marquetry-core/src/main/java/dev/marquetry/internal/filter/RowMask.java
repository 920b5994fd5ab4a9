package dev.marquetry.internal.filter;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.read.Bitmap;
import java.util.Arrays;

/** One bit for each of some consecutive rows of a row group. Filled by one thread, then only read. */
public final class RowMask {
    /** So many words without a row end a span: passing over them is cheaper than decoding, and may spare a page. */
    private static final int GAP_WORDS = 16;

    private final long first;
    private final long[] words;
    private final int length;
    private long count;

    /** No row is chosen yet. */
    public RowMask(long first, long rows, Arena arena) {
        this.first = first;
        this.words = arena.longs(rows / Long.SIZE + 2);
        this.length = (int) (rows / Long.SIZE + 2);
        Arrays.fill(words, 0, length, 0);
    }

    /** The chosen rows. */
    public long count() {
        return count;
    }

    /** Gives its memory back early. */
    public void release(Arena arena) {
        arena.release(words);
    }

    /** The first chosen row from {@code row} on, or -1. */
    public long next(long row) {
        long bit = Math.max(0, row - first);
        for (long index = bit / Long.SIZE, kept = -1L << bit; index < length; index++, kept = -1L) {
            long word = words[(int) index] & kept;
            if (word != 0) {
                return first + index * Long.SIZE + Long.numberOfTrailingZeros(word);
            }
        }
        return -1;
    }

    /**
     * Lists the chosen rows that are worth decoding together, as their distances from {@code row}, and returns how many
     * there are. They lie within {@code span} rows and number at most {@code wanted}, which the mask must still have.
     */
    public int list(long row, int span, int wanted, int[] target) {
        long bit = row - first;
        int index = (int) (bit / Long.SIZE);
        long word = words[index] & (-1L << bit);
        int listed = 0;
        for (int base = (int) -(bit % Long.SIZE), empty = 0; ; word = words[++index]) {
            empty = word == 0 ? empty + 1 : 0;
            word &= Bytes.mask(Math.min(Long.SIZE, span - base));
            for (int end = Math.min(wanted, listed + Long.bitCount(word)); listed < end; word &= word - 1) {
                target[listed++] = base + Long.numberOfTrailingZeros(word);
            }
            base += Long.SIZE;
            if (listed == wanted || base >= span || empty == GAP_WORDS) {
                return listed;
            }
        }
    }

    /** Chooses the rows whose bit is set. */
    void choose(long row, int rows, Bitmap chosen) {
        for (int done = 0; done < rows; done += Long.SIZE) {
            choose(row + done, chosen.get(done, Math.min(Long.SIZE, rows - done)));
        }
    }

    private void choose(long row, long bits) {
        long bit = row - first;
        int index = (int) (bit / Long.SIZE);
        words[index] |= bits << bit;
        words[index + 1] |= (bits >>> 1) >>> ~bit;
        count += Long.bitCount(bits);
    }
}
