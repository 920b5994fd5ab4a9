package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers values in the order they are first seen, in an open-addressed table that is at most half full. A slot holds
 * a word and a code: the word is the number itself, or a binary value's hash.
 */
public final class DistinctValues {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** Drawn anew for each table, so that no file can be made to collide. Codes do not depend on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final Arena arena;
    private final Values entries;
    private long[] words;
    private int[] codes;
    private int bits;

    /** An empty table, which appends each new value to the empty {@code entries}. */
    public DistinctValues(Values entries, int expected, Arena arena) {
        this.arena = arena;
        this.entries = entries;
        this.bits = Bytes.bitWidth(Math.max(expected, 64)) + 1;
        this.words = arena.longs(1 << bits);
        this.codes = emptySlots(bits);
    }

    /** The distinct values, by code. */
    public Values entries() {
        return entries;
    }

    /** Puts the codes of {@code count} values, at most a batch, at the start of {@code target}. */
    public void encode(Values source, int from, int count, long[] target) {
        if (source instanceof Binaries binaries) {
            // In three passes, so that the cache misses of each overlap: hash, find a likely code, confirm it.
            hash(binaries, from, count, target);
            guess(target, count);
            confirm(binaries, from, count, target);
        } else {
            ((Integers) source).read(from, count, target);
            for (int i = 0; i < count; i++) {
                target[i] = codeOf(target[i]);
            }
        }
    }

    public int codeOf(long value) {
        int slot = slotOf(value);
        while (codes[slot] >= 0) {
            if (words[slot] == value) {
                return codes[slot];
            }
            slot = (slot + 1) & ((1 << bits) - 1);
        }
        ((Integers) entries).appendRun(value, 1);
        return occupy(slot, value);
    }

    /** The code of a binary value, whose array has an arena's padding. */
    public int codeOf(byte[] data, int offset, int length) {
        Binaries known = (Binaries) entries;
        long word = wordOf(data, offset, length);
        int slot = slotOf(word);
        while (codes[slot] >= 0) {
            int code = codes[slot];
            if (words[slot] == word && (length < Long.BYTES || matches(known, code, data, offset, length))) {
                return code;
            }
            slot = (slot + 1) & ((1 << bits) - 1);
        }
        known.append(data, offset, length);
        return occupy(slot, word);
    }

    private void hash(Binaries source, int from, int count, long[] target) {
        byte[] data = source.data();
        for (int i = 0; i < count; i++) {
            target[i] = wordOf(data, source.offset(from + i), source.length(from + i));
        }
    }

    /** Replaces each word with the code of the first slot that has it, or -1. */
    private void guess(long[] batch, int count) {
        for (int i = 0; i < count; i++) {
            int slot = slotOf(batch[i]);
            while (words[slot] != batch[i] && codes[slot] >= 0) {
                slot = (slot + 1) & ((1 << bits) - 1);
            }
            batch[i] = codes[slot];
        }
    }

    private void confirm(Binaries source, int from, int count, long[] guesses) {
        Binaries known = (Binaries) entries;
        byte[] data = source.data();
        for (int i = 0; i < count; i++) {
            int offset = source.offset(from + i);
            int length = source.length(from + i);
            if (guesses[i] < 0 || (length >= Long.BYTES && !matches(known, (int) guesses[i], data, offset, length))) {
                guesses[i] = codeOf(data, offset, length);
            }
        }
    }

    /** Compares values of at least a word, the last word overlapping the one before. */
    private static boolean matches(Binaries known, int code, byte[] data, int offset, int length) {
        int start = known.offset(code);
        if (known.length(code) != length) {
            return false;
        }
        byte[] entry = known.data();
        int last = length - Long.BYTES;
        long difference = Bytes.getLong(entry, start + last) ^ Bytes.getLong(data, offset + last);
        for (int i = 0; i < last; i += Long.BYTES) {
            difference |= Bytes.getLong(entry, start + i) ^ Bytes.getLong(data, offset + i);
        }
        return difference == 0;
    }

    /** A short value and its length are their own word, which is never negative. A longer one has a negative hash. */
    private long wordOf(byte[] data, int offset, int length) {
        if (length < Long.BYTES) {
            return (Bytes.getLong(data, offset) & ((1L << (length * Byte.SIZE)) - 1)) | ((long) length << 56);
        }
        long hash = seed + length;
        int last = offset + length - Long.BYTES;
        for (int position = offset; position < last; position += Long.BYTES) {
            hash = mix(hash ^ Bytes.getLong(data, position));
        }
        return mix(hash ^ Bytes.getLong(data, last)) | Long.MIN_VALUE;
    }

    private static long mix(long word) {
        return (word * GOLDEN) ^ Math.multiplyHigh(word, GOLDEN);
    }

    private int slotOf(long word) {
        return (int) ((mix(word ^ seed) * GOLDEN) >>> -bits);
    }

    private int occupy(int slot, long word) {
        int code = entries.size() - 1;
        words[slot] = word;
        codes[slot] = code;
        if (entries.size() > 1 << (bits - 1)) {
            grow();
        }
        return code;
    }

    private void grow() {
        long[] oldWords = words;
        int[] oldCodes = codes;
        long[] newWords = arena.longs(2L << bits);
        codes = emptySlots(bits + 1);
        words = newWords;
        int oldSlots = 1 << bits++;
        for (int old = 0; old < oldSlots; old++) {
            if (oldCodes[old] >= 0) {
                int slot = slotOf(oldWords[old]);
                while (codes[slot] >= 0) {
                    slot = (slot + 1) & ((1 << bits) - 1);
                }
                words[slot] = oldWords[old];
                codes[slot] = oldCodes[old];
            }
        }
        arena.release(oldWords);
        arena.release(oldCodes);
    }

    private int[] emptySlots(int slotBits) {
        int[] slots = arena.ints(1L << slotBits);
        Arrays.fill(slots, 0, 1 << slotBits, -1);
        return slots;
    }
}
