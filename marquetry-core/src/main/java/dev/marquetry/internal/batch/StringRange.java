package dev.marquetry.internal.batch;

/**
 * Where some binary values lie in their array.
 *
 * @param bytes the sum of their lengths
 */
record StringRange(int start, int end, int longest, long bytes) {
    /** Measures the chosen values, and refuses offsets that are not sound. */
    static StringRange of(ColumnData.Strings strings, int[] chosen, int count) {
        int[] offsets = strings.offsets();
        int limit = strings.bytes().length;
        int start = limit;
        int end = 0;
        int longest = 0;
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            int length = Entries.length(offsets, chosen[i], limit);
            start = Math.min(start, offsets[chosen[i]]);
            end = Math.max(end, offsets[chosen[i] + 1]);
            longest = Math.max(longest, length);
            bytes += length;
        }
        return new StringRange(start, end, longest, bytes);
    }
}
