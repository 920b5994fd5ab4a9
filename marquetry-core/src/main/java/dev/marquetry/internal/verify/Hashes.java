package dev.marquetry.internal.verify;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** The hashes that digests are made of. They catch accidents; they do not resist someone who builds a collision. */
final class Hashes {
    private static final Hasher64 BYTES = Hashing.wyhashFinal4();

    /** Odd, and the golden ratio's fraction, whose multiples spread evenly. */
    static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

    private Hashes() {}

    static long of(byte[] bytes, int offset, int length) {
        return BYTES.hashBytesToLong(bytes, offset, length);
    }

    /** SplitMix64's finaliser: one to one, and every bit of the word changes every bit of the result. */
    static long mix(long word) {
        long mixed = (word ^ (word >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    /** A word for each number, which no data has a reason to hold. */
    static long arbitrary(long number) {
        return mix(mix(number ^ GOLDEN) + GOLDEN);
    }
}
