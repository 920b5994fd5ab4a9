package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;

/** Some slots of an array, in any order. Usually one range; null lists and list views make gaps and repeats. */
final class Ranges {
    private final Arena arena;

    /** The start and the length of each range. */
    private long[] words;

    private int count;
    private int slots;

    Ranges(Arena arena) {
        this.arena = arena;
        this.words = arena.longs(2);
    }

    static Ranges of(long start, int length, Arena arena) {
        Ranges ranges = new Ranges(arena);
        ranges.add(start, length);
        return ranges;
    }

    void add(long start, long length) {
        if (length > Arena.MAX_LENGTH - slots) {
            throw Failure.memory("one row holds more than 2 billion values or bytes, which is the limit; split it");
        }
        slots += (int) length;
        if (count > 0 && start(count - 1) + length(count - 1) == start) {
            words[2 * count - 1] += length;
        } else if (length > 0) {
            if (2L * count + 2 > words.length) {
                long[] larger = arena.longs(4L * count);
                System.arraycopy(words, 0, larger, 0, 2 * count);
                arena.release(words);
                words = larger;
            }
            words[2 * count] = start;
            words[2 * count++ + 1] = length;
        }
    }

    int slots() {
        return slots;
    }

    int count() {
        return count;
    }

    long start(int range) {
        return words[2 * range];
    }

    int length(int range) {
        return (int) words[2 * range + 1];
    }

    /** The values of these slots, from a buffer that is known to hold them. */
    byte[] read(Region buffer, int width) {
        return read(buffer, width, 0);
    }

    /** The same from so many slots further on. */
    byte[] read(Region buffer, int width, int shift) {
        byte[] bytes = arena.bytes((long) slots * width);
        for (int range = 0, at = 0; range < count; at += length(range++) * width) {
            buffer.read((start(range) + shift) * width, bytes, at, length(range) * width);
        }
        return bytes;
    }

    /** The bits of these slots, from a bitmap that is known to hold them. */
    long[] readBits(Region bitmap) {
        long[] bits = arena.longs(Bitmaps.words(slots) + 1L);
        Arrays.fill(bits, 0, Bitmaps.words(slots) + 1, 0);
        byte[] bytes = arena.bytes(Layouts.bitmapBytes(slots) + 1L);
        for (int range = 0, at = 0; range < count; at += length(range++)) {
            int skipped = (int) start(range) & 7;
            bitmap.read(start(range) >>> 3, bytes, 0, Layouts.bitmapBytes(skipped + length(range)));
            // Seven bytes at a time, so that a word holds them whatever bit they start at.
            for (int done = 0; done < length(range); done += 56) {
                long word =
                        Bytes.getLong(bytes, done >>> 3) >>> skipped & Bytes.mask(Math.min(56, length(range) - done));
                int bit = at + done;
                bits[bit >>> 6] |= word << bit;
                bits[(bit >>> 6) + 1] |= word >>> 1 >>> ~bit;
            }
        }
        arena.release(bytes);
        return bits;
    }
}
