package dev.marquetry.bench.library;

import org.jspecify.annotations.Nullable;

/** What each value that is not null adds to a scan's checksum. The sum does not depend on the order of rows. */
final class Checksum {
    private Checksum() {}

    static long of(long value) {
        return value + 1;
    }

    static long of(double value) {
        return of(Double.doubleToRawLongBits(value));
    }

    /** Reads both ends of a value, so that its bytes must be there and the sum is not what is timed. */
    static long of(byte[] bytes, int from, int to) {
        return from == to ? 1 : 1 + to - from + bytes[from] + 31 * bytes[to - 1];
    }

    static boolean isPresent(long @Nullable [] validity, int index) {
        return validity == null || (validity[index >>> 6] & (1L << index)) != 0;
    }

    static long of(int[] values, int size, long @Nullable [] validity) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += isPresent(validity, i) ? of(values[i]) : 0;
        }
        return sum;
    }

    static long of(long[] values, int size, long @Nullable [] validity) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += isPresent(validity, i) ? of(values[i]) : 0;
        }
        return sum;
    }

    static long of(double[] values, int size, long @Nullable [] validity) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += isPresent(validity, i) ? of(values[i]) : 0;
        }
        return sum;
    }

    static long of(byte[] bytes, int[] offsets, int size, long @Nullable [] validity) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += isPresent(validity, i) ? of(bytes, offsets[i], offsets[i + 1]) : 0;
        }
        return sum;
    }
}
