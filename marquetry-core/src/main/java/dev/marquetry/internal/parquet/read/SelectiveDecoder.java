package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Vector;

/** The values of a page that is held whole, which can be passed over without being decoded. */
interface SelectiveDecoder extends ValueDecoder {
    void skip(int count);

    /**
     * Appends the values at some rising distances from the next one, and stops after the last of them. They are at
     * least one and at most a batch.
     */
    void pick(int[] distances, int count, Vector target);

    default boolean canSift() {
        return true;
    }

    /** Passes over the next values, and clears the bit of each candidate that fails. */
    void sift(Sieve sieve, Bitmap candidates, int from, int count);
}
