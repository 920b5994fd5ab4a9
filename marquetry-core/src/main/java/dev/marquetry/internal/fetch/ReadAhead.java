package dev.marquetry.internal.fetch;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.storage.Requests;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the chunks that one task will read, in coalesced and parallel requests, within the task's share of the
 * budget. Nothing is fetched before the first read. If all fits the share, all is then requested at once; otherwise a
 * window moves along the order of the plan. A segment that a reader is in the middle of is never dropped, so readers
 * cannot take turns to evict each other; one that finds no room reads for itself. Thread-safe.
 */
public final class ReadAhead implements AutoCloseable {
    /** All tasks together hold at most this part of the budget. */
    private static final int BUDGET_PART = 6;

    /** The engine lets no more threads work than have this much each. */
    private static final long THREAD_BYTES = 16 << 20;

    private static final long LARGEST_SHARE = 256 << 20;
    private static final long SHORTEST_SEGMENT = 128 << 10;

    /** Long enough that the round trip is the smaller cost, and short enough that the first arrives soon. */
    private static final long LONGEST_SEGMENT = 4 << 20;

    private final Arena arena;
    private final long share;
    private final long horizon;
    private final List<Segment> segments = new ArrayList<>();
    private final Map<RemoteFile, NavigableMap<Long, Segment.Part>> parts = new HashMap<>();
    private final NavigableSet<Segment> held = new TreeSet<>((a, b) -> Integer.compare(a.place, b.place));
    private long heldBytes;

    /** Takes each column's chunks, with the columns in the order that they are likely to be read in. */
    public ReadAhead(List<List<Wanted>> columns, Resources resources) {
        long limit = resources.budget().limit();
        long threads = Math.max(1, Math.min(resources.workers().threads(), limit / THREAD_BYTES));
        arena = resources.budget().open();
        share = Math.min(LARGEST_SHARE, limit / BUDGET_PART / threads);
        long total = 0;
        for (List<Wanted> column : columns) {
            total += bytes(column);
        }
        boolean fits = total <= share;
        horizon = fits ? share : share / 2;
        // Some readers take all columns in step, and then each needs a segment at once.
        long longest = fits ? LONGEST_SEGMENT : share / Math.max(8, Math.min(columns.size() + 2, 64));
        cover(columns, fits ? share : share / 4, Math.min(LONGEST_SEGMENT, Math.max(SHORTEST_SEGMENT, longest)));
        for (Segment segment : segments) {
            for (Segment.Part part : segment.parts) {
                parts.computeIfAbsent(segment.file, file -> new TreeMap<>()).put(part.start, part);
            }
        }
        parts.keySet().forEach(file -> file.readThrough(this));
    }

    /** Coalesces only within a band of columns, so that a segment is spent soon after it is first read. */
    private void cover(List<List<Wanted>> columns, long bandBytes, long longest) {
        // A length that the pool has, so that no array is longer than its segment.
        long pooled = longest & -(Long.highestOneBit(longest) / 4);
        List<Wanted> band = new ArrayList<>();
        long bytes = 0;
        for (List<Wanted> column : columns) {
            if (bytes + bytes(column) > bandBytes) {
                Segment.cover(band, pooled, segments);
                band.clear();
                bytes = 0;
            }
            band.addAll(column);
            bytes += bytes(column);
        }
        Segment.cover(band, pooled, segments);
    }

    private static long bytes(List<Wanted> column) {
        long bytes = 0;
        for (Wanted chunk : column) {
            bytes += chunk.bytes();
        }
        return bytes;
    }

    /** Serves what it can of a read that began at {@code origin} and has come to {@code position}, and counts it. */
    int read(RemoteFile file, long origin, long position, byte[] target, int offset, int length) {
        Segment.Part part;
        Requests.Request request;
        byte[] bytes;
        int count;
        synchronized (this) {
            Map.Entry<Long, Segment.Part> found =
                    Objects.requireNonNull(parts.get(file)).floorEntry(position);
            if (found == null || found.getValue().end <= position) {
                return 0;
            }
            part = found.getValue();
            // A reader goes back a little, from a page's header to its body, but never to before its last read.
            Segment.Part passed = origin == position ? part.previous : null;
            while (passed != null && passed.mark(true)) {
                passed = passed.previous;
            }
            Segment segment = part.segment;
            if (segment.request == null && !tryFetch(segment, true)) {
                return 0;
            }
            count = (int) Math.min(length, part.end - position);
            part.mark(part.last && position + count == part.end);
            request = Objects.requireNonNull(segment.request);
            bytes = segment.bytes;
            segment.readers++;
            if (!segment.touched) {
                segment.touched = true;
                fetchAfter(segment);
            }
        }
        try {
            request.await();
            System.arraycopy(bytes, (int) (position - part.segment.start), target, offset, count);
            return count;
        } finally {
            synchronized (this) {
                part.segment.readers--;
            }
        }
    }

    synchronized void finished(RemoteFile file, long start, long end) {
        for (Segment.Part part :
                Objects.requireNonNull(parts.get(file)).subMap(start, end).values()) {
            part.mark(true);
        }
    }

    /** Goes round to the first columns too, as a sort starts with its keys. */
    private void fetchAfter(Segment current) {
        long distance = 0;
        for (int step = 1; step < segments.size() && distance < horizon; step++) {
            Segment next = segments.get((current.place + step) % segments.size());
            if (next.unread > 0) {
                distance += next.length();
                if (!next.fetched && !tryFetch(next, false)) {
                    return;
                }
            }
        }
    }

    private boolean tryFetch(Segment segment, boolean needed) {
        while (heldBytes > 0 && heldBytes + segment.length() > share) {
            Segment victim = victim(needed);
            if (victim == null) {
                return false;
            }
            drop(victim);
        }
        try {
            segment.bytes = arena.bytes(segment.length());
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.MEMORY) {
                return false;
            }
            throw failure;
        }
        segment.request = segment.file.request(segment.start, segment.bytes, segment.length());
        segment.fetched = true;
        segment.touched = false;
        held.add(segment);
        heldBytes += segment.length();
        return true;
    }

    /** A spent segment or, for one that is needed now, the last that was only fetched ahead. */
    private @Nullable Segment victim(boolean needed) {
        Segment untouched = null;
        for (Segment segment : held) {
            if (segment.readers == 0 && segment.unread == 0) {
                return segment;
            }
            untouched = needed && !segment.touched ? segment : untouched;
        }
        return untouched;
    }

    private void drop(Segment segment) {
        Objects.requireNonNull(segment.request).cancel();
        segment.request = null;
        segment.fetched = segment.touched;
        arena.release(segment.bytes);
        segment.bytes = new byte[0];
        held.remove(segment);
        heldBytes -= segment.length();
    }

    /** No read may be under way. */
    @Override
    public synchronized void close() {
        parts.keySet().forEach(file -> file.readThrough(null));
        // From the last, so that no queued request starts while an earlier one is waited for.
        while (!held.isEmpty()) {
            drop(held.last());
        }
    }
}
