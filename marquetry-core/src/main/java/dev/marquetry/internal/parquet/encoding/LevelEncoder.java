package dev.marquetry.internal.parquet.encoding;

import static dev.marquetry.internal.parquet.encoding.BitPacking.GROUP;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.Bytes;

/**
 * Writes levels in the RLE/bit-packed hybrid. They come a byte each, so a word is a whole group, and runs are found and
 * packed a group at a time. {@link HybridEncoder} finds exact runs, which pays only for wider values.
 */
public final class LevelEncoder {
    /** A repeat's header and value, and the header that takes up packed values again. */
    private static final int REPEAT_BYTES = 3;

    private LevelEncoder() {}

    /** Appends a range of a padded array. Unless its length is a multiple of 8, it must be the stream's last. */
    public static void encode(byte[] levels, int from, int to, int bitWidth, ByteSink out) {
        int shortest = shortestRepeat(bitWidth);
        int packedFrom = from;
        for (int start = nextRepeat(levels, from, to, shortest), end; start < to; ) {
            end = endOfRepeat(levels, start, to);
            if (end - start >= shortest) {
                pack(levels, packedFrom, start, bitWidth, out);
                HybridEncoder.repeat(levels[start], end - start, bitWidth, out);
                packedFrom = end;
            }
            start = nextRepeat(levels, end, to, shortest);
        }
        pack(levels, packedFrom, to, bitWidth, out);
    }

    /** Appends whole groups as one packed run, unless some repeat: then it returns false, and has written nothing. */
    public static boolean tryPacking(byte[] values, int count, int bitWidth, ByteSink out) {
        boolean varied = nextRepeat(values, 0, count, shortestRepeat(bitWidth)) == count;
        if (varied) {
            pack(values, 0, count, bitWidth, out);
        }
        return varied;
    }

    private static int shortestRepeat(int bitWidth) {
        return GROUP * (REPEAT_BYTES / bitWidth + 1);
    }

    /** The next group of one level that is also the last of a stretch of {@code length} from there, or else {@code to}. */
    private static int nextRepeat(byte[] levels, int from, int to, int length) {
        for (int at = from; at <= to - length; at += GROUP) {
            long group = Bytes.getLong(levels, at);
            if (((group ^ (group & 0xFF) * Bytes.EACH_BYTE) | (group ^ Bytes.getLong(levels, at + length - GROUP)))
                    == 0) {
                return at;
            }
        }
        return to;
    }

    private static int endOfRepeat(byte[] levels, int start, int to) {
        long group = Bytes.getLong(levels, start);
        int end = start + GROUP;
        while (end <= to - GROUP && Bytes.getLong(levels, end) == group) {
            end += GROUP;
        }
        return end;
    }

    private static void pack(byte[] levels, int from, int to, int bitWidth, ByteSink out) {
        int groups = (to - from + GROUP - 1) / GROUP;
        if (groups == 0) {
            return;
        }
        out.writeVarint((long) groups << 1 | 1);
        byte[] target = out.reserve((long) groups * bitWidth);
        int last = from + (groups - 1) * GROUP;
        int write = out.size();
        for (int at = from; at < last; at += GROUP, write += bitWidth) {
            Bytes.putLong(target, write, squeeze(Bytes.getLong(levels, at), bitWidth));
        }
        Bytes.putLong(
                target, write, squeeze(Bytes.getLong(levels, last) & Bytes.mask((to - last) * Byte.SIZE), bitWidth));
        out.advance(groups * bitWidth);
    }

    /** Joins neighbours three times: bytes into pairs, pairs into fours, and those into the group. */
    private static long squeeze(long group, int bitWidth) {
        long pairs = (group & 0x00FF_00FF_00FF_00FFL) | ((group >>> 8) & 0x00FF_00FF_00FF_00FFL) << bitWidth;
        long fours = (pairs & 0x0000_FFFF_0000_FFFFL) | ((pairs >>> 16) & 0x0000_FFFF_0000_FFFFL) << (2 * bitWidth);
        return (fours & 0xFFFF_FFFFL) | (fours >>> 32) << (4 * bitWidth);
    }
}
