package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers values in the order they are first seen, in an open-addressed table that is at most half full. A slot is two
 * neighbouring words, so that it costs one cache miss: the number itself or a binary value's hash, and then its
 * <em>place</em>, which holds the code and above it where the entry's bytes start.
 */
public final class DistinctValues {
    /** The place of an empty slot, and the code of an unknown value. */
    static final int NONE = -1;

    /** A table of this many bits and its entries stay in the second-level cache. */
    private static final int CACHED_BITS = 14;

    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** Drawn anew for each table, so that no file can be made to collide. Codes do not depend on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final Arena arena;
    private final Values entries;
    private long[] slots;
    private int bits;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from removing the loads of touch().
    private int touched;

    /** An empty table, which appends each new value to the empty {@code entries}. */
    public DistinctValues(Values entries, int expected, Arena arena) {
        this.arena = arena;
        this.entries = entries;
        this.bits = Bytes.bitWidth(Math.max(expected, 63)) + 1;
        this.slots = emptySlots(bits);
    }

    /** The distinct values, by code. */
    public Values entries() {
        return entries;
    }

    /** Puts the codes of {@code count} values, at most a batch, at the start of {@code target}. */
    public void encode(Values source, int from, int count, long[] target) {
        if (source instanceof Binaries binaries) {
            find(binaries, from, count, target);
            for (int i = 0; i < count; i++) {
                if (target[i] == NONE) {
                    target[i] = codeOf(binaries.data(), binaries.offset(from + i), binaries.length(from + i));
                }
            }
        } else {
            ((Integers) source).read(from, count, target);
            int[] missed = arena.ints(count);
            for (int i = 0, misses = probe(target, count, missed); i < misses; i++) {
                target[missed[i]] = codeOf(target[missed[i]]);
            }
            arena.release(missed);
        }
    }

    /**
     * Like {@link #encode}, but only reads the table, and gives {@link #NONE} for a new value or, rarely, a known one.
     * It works in passes, so that the cache misses of each overlap.
     */
    void find(Binaries source, int from, int count, long[] target) {
        hash(source, from, count, target);
        guess(target, count);
        if (bits > CACHED_BITS) {
            touched += touch(target, count);
        }
        confirm(source, from, count, target);
    }

    public int codeOf(long value) {
        int slot = slotOf(value);
        for (; slots[slot + 1] != NONE; slot = next(slot)) {
            if (slots[slot] == value) {
                return (int) slots[slot + 1];
            }
        }
        ((Integers) entries).appendRun(value, 1);
        return occupy(slot, value, 0);
    }

    /** The code of a binary value, whose array has an arena's padding. */
    public int codeOf(byte[] data, int offset, int length) {
        Binaries known = (Binaries) entries;
        long word = wordOf(data, offset, length);
        int slot = slotOf(word);
        for (; slots[slot + 1] != NONE; slot = next(slot)) {
            if (slots[slot] == word && (length < Long.BYTES || matches(known, slots[slot + 1], data, offset, length))) {
                return (int) slots[slot + 1];
            }
        }
        known.append(data, offset, length);
        return occupy(slot, word, known.offset(known.size() - 1));
    }

    /**
     * Replaces each number that is in its first slot with its code, lists the others, and returns how many those are.
     * There is no branch to mispredict, so the cache misses overlap.
     */
    private int probe(long[] numbers, int count, int[] missed) {
        long[] table = slots;
        int misses = 0;
        for (int i = 0; i < count; i++) {
            long number = numbers[i];
            int slot = slotOf(number);
            long code = table[slot + 1];
            long difference = table[slot] ^ number;
            long miss = (difference | -difference | code) >> 63;
            numbers[i] = code ^ ((code ^ number) & miss);
            missed[misses] = i;
            misses -= (int) miss;
        }
        return misses;
    }

    private void hash(Binaries source, int from, int count, long[] target) {
        byte[] data = source.data();
        for (int i = 0; i < count; i++) {
            target[i] = wordOf(data, source.offset(from + i), source.length(from + i));
        }
    }

    /** Replaces each word with the place of the first slot that has it. */
    private void guess(long[] batch, int count) {
        long[] table = slots;
        for (int i = 0; i < count; i++) {
            int slot = slotOf(batch[i]);
            while (table[slot] != batch[i] && table[slot + 1] != NONE) {
                slot = next(slot);
            }
            batch[i] = table[slot + 1];
        }
    }

    /** Brings the entries at some places into the cache. {@link #NONE} reads the first byte. */
    private int touch(long[] places, int count) {
        byte[] entry = ((Binaries) entries).data();
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += entry[(int) (places[i] >> Integer.SIZE) + 1];
        }
        return sum;
    }

    private void confirm(Binaries source, int from, int count, long[] places) {
        Binaries known = (Binaries) entries;
        byte[] data = source.data();
        for (int i = 0; i < count; i++) {
            long place = places[i];
            int length = source.length(from + i);
            boolean right = place == NONE
                    || length < Long.BYTES
                    || matches(known, place, data, source.offset(from + i), length);
            places[i] = right ? (int) place : NONE;
        }
    }

    /** Compares values of at least a word, the last word overlapping the one before. */
    private static boolean matches(Binaries known, long place, byte[] data, int offset, int length) {
        byte[] entry = known.data();
        int start = (int) (place >>> Integer.SIZE);
        if (known.width() == 0 && Bytes.getInt(entry, start - Integer.BYTES) != length) {
            return false;
        }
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
        long spread = (word ^ seed) * GOLDEN;
        return 2 * (int) (((spread ^ (spread >>> Integer.SIZE)) * GOLDEN) >>> -bits);
    }

    private int next(int slot) {
        return (slot + 2) & ((2 << bits) - 1);
    }

    private int occupy(int slot, long word, int start) {
        int code = entries.size() - 1;
        slots[slot] = word;
        slots[slot + 1] = (long) start << Integer.SIZE | code;
        if (entries.size() > 1 << (bits - 1)) {
            grow();
        }
        return code;
    }

    private void grow() {
        long[] old = slots;
        slots = emptySlots(bits + 1);
        for (int from = 0, end = 2 << bits++; from < end; from += 2) {
            if (old[from + 1] != NONE) {
                int slot = slotOf(old[from]);
                while (slots[slot + 1] != NONE) {
                    slot = next(slot);
                }
                slots[slot] = old[from];
                slots[slot + 1] = old[from + 1];
            }
        }
        arena.release(old);
    }

    private long[] emptySlots(int slotBits) {
        long[] empty = arena.longs(2L << slotBits);
        Arrays.fill(empty, 0, 2 << slotBits, NONE);
        return empty;
    }
}
