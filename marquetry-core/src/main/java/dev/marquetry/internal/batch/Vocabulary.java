package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The values of a binary column while they are few and short, as flags, states and codes are. Such values are looked
 * up where they lie in the caller's arrays, so they are never copied and each is checked once. The first value that
 * does not fit closes the vocabulary for good. One thread adds; any may read the entries.
 */
public final class Vocabulary {
    /** The most heap that one takes, which its owner sets aside. */
    public static final int BYTES = 256 << 10;

    private static final int MOST_ENTRIES = 512;

    /** The table is so empty that a value is nearly always in its first slot. */
    private static final int SLOT_BITS = 12;

    /** A key is a value, zeros, and its length in the last byte. Its fixed size spares a mispredicted branch. */
    private static final int KEY_WORDS = 4;

    private static final int KEY_BYTES = KEY_WORDS * Long.BYTES;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    /** For each length, the bits of each word that belong to the value. */
    private static final long[] MASKS = new long[KEY_BYTES * KEY_WORDS];

    static {
        for (int i = 0; i < MASKS.length; i++) {
            int bytes = i / KEY_WORDS - i % KEY_WORDS * Long.BYTES;
            MASKS[i] = Bytes.mask(Byte.SIZE * Math.max(0, Math.min(Long.BYTES, bytes)));
        }
    }

    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
    private final int width;
    private final SharedDictionary dictionary;

    /** The code of each slot's entry, or -1. */
    private final int[] slots = new int[1 << SLOT_BITS];

    private final long[] keys = new long[MOST_ENTRIES * KEY_WORDS];

    /** Holds a value that lies too near its array's end to be read as a key. */
    private final byte[] padded = new byte[KEY_BYTES];

    private volatile int size;
    private boolean closed;

    /** An empty vocabulary of values that are {@code width} bytes each, or of any length if that is 0. */
    public Vocabulary(int width) {
        this.width = width;
        this.dictionary = SharedDictionary.ofBytes(width, new AtomicLong(Long.MAX_VALUE), new Budget(Long.MAX_VALUE));
        Arrays.fill(slots, -1);
    }

    /** What the codes stand for. */
    public SharedDictionary dictionary() {
        return dictionary;
    }

    /** Adds the entries so far to another dictionary, and returns whether they have the same codes there. */
    public boolean agreesWith(SharedDictionary other, Arena parent) {
        int count = size;
        try (Arena scratch = parent.open()) {
            long[] codes = other.merge(Dictionaries.firstEntries(dictionary, count, scratch), scratch);
            for (int code = 0; codes != null && code < count; code++) {
                if (codes[code] != code) {
                    return false;
                }
            }
            return codes != null;
        }
    }

    /** Gives the code of each chosen value, and returns false if one does not fit. New values must pass the rules. */
    boolean encode(ColumnData.Strings strings, int[] chosen, int count, ValueRules rules, long[] codes, Arena arena) {
        for (int i = 0; !closed; i++) {
            i = findAll(strings.bytes(), strings.offsets(), chosen, i, count, codes);
            if (i == count) {
                return true;
            }
            codes[i] = codeOf(strings, chosen[i], rules, arena);
            closed = codes[i] < 0;
        }
        return false;
    }

    /** Stops at the first value that needs a closer look, so that the compiler sees only the usual case. */
    private int findAll(byte[] bytes, int[] offsets, int[] chosen, int from, int to, long[] codes) {
        for (int i = from; i < to; i++) {
            int start = offsets[chosen[i]];
            int length = offsets[chosen[i] + 1] - start;
            if ((start | length | (KEY_BYTES - 1 - length) | (bytes.length - KEY_BYTES - start)) < 0) {
                return i;
            }
            int code = find(bytes, start, length);
            if (code < 0) {
                return i;
            }
            codes[i] = code;
        }
        return to;
    }

    /** A value's code, or else the complement of the slot that it would take. */
    private int find(byte[] bytes, int start, int length) {
        long first = word(bytes, start, length, 0);
        long second = word(bytes, start, length, 1);
        long third = word(bytes, start, length, 2);
        long last = word(bytes, start, length, 3) | (long) length << LENGTH_SHIFT;
        long folded = first + Long.rotateLeft(second, 13) + Long.rotateLeft(third, 29) + Long.rotateLeft(last, 43);
        for (int slot = (int) ((folded * multiplier) >>> -SLOT_BITS); ; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot];
            if (code < 0) {
                return ~slot;
            }
            int at = code * KEY_WORDS;
            if (((keys[at] ^ first) | (keys[at + 1] ^ second) | (keys[at + 2] ^ third) | (keys[at + 3] ^ last)) == 0) {
                return code;
            }
        }
    }

    private static long word(byte[] bytes, int start, int length, int index) {
        return Bytes.getLong(bytes, start + index * Long.BYTES) & MASKS[length * KEY_WORDS + index];
    }

    /** The code of any value, which is added if it is new; -1 if it does not fit. */
    private int codeOf(ColumnData.Strings strings, int slot, ValueRules rules, Arena arena) {
        int length = Entries.length(strings.offsets(), slot, strings.bytes().length);
        if (length >= KEY_BYTES) {
            return -1;
        }
        System.arraycopy(strings.bytes(), strings.offsets()[slot], padded, 0, length);
        int found = find(padded, 0, length);
        if (found >= 0 || size == MOST_ENTRIES) {
            return Math.max(found, -1);
        }
        int[] only = {slot};
        rules.checkStrings(strings, only, 1, StringRange.of(strings, only, 1));
        return add(length, ~found, arena);
    }

    private int add(int length, int slot, Arena parent) {
        int code = size;
        try (Arena scratch = parent.open()) {
            Binaries value = new Binaries(width, 1, scratch);
            value.append(padded, 0, length);
            Objects.requireNonNull(dictionary.merge(value, scratch));
        }
        for (int index = 0; index < KEY_WORDS; index++) {
            keys[code * KEY_WORDS + index] = word(padded, 0, length, index);
        }
        keys[(code + 1) * KEY_WORDS - 1] |= (long) length << LENGTH_SHIFT;
        slots[slot] = code;
        size = code + 1;
        return code;
    }
}
