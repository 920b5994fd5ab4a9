package dev.marquetry.internal.column;

/** The least and the greatest of some words. */
public record Extent(long min, long max) {
    /** The extent of no words. */
    public static final Extent NONE = new Extent(Long.MAX_VALUE, Long.MIN_VALUE);

    public boolean isEmpty() {
        return min > max;
    }

    /** This with other bounds taken in. */
    public Extent including(long low, long high) {
        return new Extent(Math.min(min, low), Math.max(max, high));
    }

    /**
     * This with a range of words taken in. The branches are seldom taken, which makes them faster than {@code Math.min};
     * the last word goes first, so that this holds of ordered words too.
     */
    public Extent including(long[] words, int from, int to) {
        long low = from < to ? Math.min(min, words[to - 1]) : min;
        long high = from < to ? Math.max(max, words[to - 1]) : max;
        for (int i = from; i < to; i++) {
            long word = words[i];
            if (word < low) {
                low = word;
            }
            if (word > high) {
                high = word;
            }
        }
        return new Extent(low, high);
    }
}
