package dev.marquetry.internal.verify;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.marquetry.internal.column.Binaries;

/** The hashes that digests are made of. They catch accidents; they do not resist someone who builds a collision. */
final class Hashes {
    private static final Hasher64 BYTES = Hashing.wyhashFinal4();

    /** Odd, and the golden ratio's fraction, whose multiples spread evenly. */
    static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

    private Hashes() {}

    static long of(byte[] bytes, int offset, int length) {
        return BYTES.hashBytesToLong(bytes, offset, length);
    }

    /** Hashes the values from one on, each to its own index. */
    static void ofEach(Binaries values, int from, long[] target) {
        byte[] bytes = values.data();
        for (int i = from, size = values.size(); i < size; i++) {
            target[i] = BYTES.hashBytesToLong(bytes, values.offset(i), values.length(i));
        }
    }

    /** SplitMix64's finaliser: one to one, and every bit of the word changes every bit of the result. */
    static long mix(long word) {
        return secondRound(firstRound(word));
    }

    /** Adds a seed to each word of a range, and mixes it. Java 17 vectorises a loop of one round, but not of both. */
    static void mix(long[] words, int from, int to, long seed) {
        for (int i = from; i < to; i++) {
            words[i] = firstRound(words[i] + seed);
        }
        secondRound(words, from, to);
    }

    /** The same, with a seed for each word. */
    static void mix(long[] words, int count, long[] seeds) {
        for (int i = 0; i < count; i++) {
            words[i] = firstRound(words[i] + seeds[i]);
        }
        secondRound(words, 0, count);
    }

    /** A word for each number, which no data has a reason to hold. */
    static long arbitrary(long number) {
        return mix(mix(number ^ GOLDEN) + GOLDEN);
    }

    private static long firstRound(long word) {
        return (word ^ (word >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
    }

    private static long secondRound(long word) {
        long mixed = (word ^ (word >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    private static void secondRound(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            words[i] = secondRound(words[i]);
        }
    }
}
