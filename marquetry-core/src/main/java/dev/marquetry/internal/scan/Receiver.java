package dev.marquetry.internal.scan;

/** Where the batches of a scan go. Threads call it at once, but each stripe's batches come in order. */
interface Receiver {
    /** Begins a pass, in which {@code lanes} stripes are read at once and each may have so many batches waiting. */
    default void begin(int lanes, int waitingBatches) {}

    /** Waits until a stripe may have another batch decoded, or {@link #halt} is called. */
    default void awaitRoom(int stripe) {}

    /** Takes a batch, and closes it sooner or later. */
    void accept(int stripe, Decoded batch);

    /** Says that a stripe has no more batches. */
    default void finish(int stripe) {}

    /** Ends all waiting until the next pass. */
    default void halt() {}

    /** Frees the batches of a stripe that still wait, which must be read again, and returns their rows. */
    default long takeBack(int stripe) {
        return 0;
    }
}
