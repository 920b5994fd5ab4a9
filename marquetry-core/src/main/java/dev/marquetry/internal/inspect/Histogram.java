package dev.marquetry.internal.inspect;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The distribution of any number of sizes, in at most sixteen buckets for each doubling. */
public final class Histogram implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int FRACTION_BITS = 4;

    private final TreeMap<Long, Bucket> buckets = new TreeMap<>();
    private long count;
    private long smallest = Long.MAX_VALUE;

    private static final class Bucket implements Serializable {
        private static final long serialVersionUID = 1;

        long count;
        long largest;
    }

    public void add(long size) {
        add(size, 1);
        smallest = Math.min(smallest, size);
    }

    void add(Histogram other) {
        for (Bucket bucket : other.buckets.values()) {
            add(bucket.largest, bucket.count);
        }
        smallest = Math.min(smallest, other.smallest);
    }

    private void add(long size, long times) {
        long floor = size & -Math.max(1, Long.highestOneBit(size) >> FRACTION_BITS);
        Bucket bucket = buckets.get(floor);
        if (bucket == null) {
            bucket = new Bucket();
            buckets.put(floor, bucket);
        }
        bucket.count += times;
        bucket.largest = Math.max(bucket.largest, size);
        count += times;
    }

    public long count() {
        return count;
    }

    public long smallest() {
        return count == 0 ? 0 : smallest;
    }

    public long largest() {
        return count == 0 ? 0 : buckets.lastEntry().getValue().largest;
    }

    /** One of the sizes, at most a sixteenth above the lower median. */
    public long median() {
        long seen = 0;
        for (Bucket bucket : buckets.values()) {
            seen += bucket.count;
            if (2 * seen >= count) {
                return bucket.largest;
            }
        }
        return 0;
    }

    /** The count in each bucket that has any, by the least size that the bucket takes. */
    public Map<Long, Long> counts() {
        Map<Long, Long> counts = new LinkedHashMap<>();
        for (Map.Entry<Long, Bucket> bucket : buckets.entrySet()) {
            counts.put(bucket.getKey(), bucket.getValue().count);
        }
        return counts;
    }
}
