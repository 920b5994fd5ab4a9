package dev.marquetry.internal.fetch;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.storage.Requests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one request fetches: neighbouring chunks, or a piece of a long one. Guarded by its {@link ReadAhead}. */
final class Segment {
    /** Fewer unwanted bytes than this are cheaper to fetch than to go round. */
    private static final int LONGEST_GAP = 64 << 10;

    final RemoteFile file;
    final long start;
    final int place;
    final List<Part> parts = new ArrayList<>();
    long end;

    /** Parts that are not done. At 0 the segment is spent: it is kept only until its room is wanted. */
    int unread;

    /** Whether it was ever fetched, and whether it was read since. */
    boolean fetched;

    boolean touched;

    /** Threads that wait for it or copy from it. */
    int readers;

    byte[] bytes = {};
    Requests.@Nullable Request request;

    /** The bytes of one chunk in a segment. */
    static final class Part {
        final Segment segment;
        final long start;
        final long end;
        final @Nullable Part previous;
        boolean last;
        private boolean done;

        private Part(Segment segment, long start, long end, @Nullable Part previous) {
            this.segment = segment;
            this.start = start;
            this.end = end;
            this.previous = previous;
        }

        /** Returns whether that is a change. */
        boolean mark(boolean nowDone) {
            boolean change = done != nowDone;
            segment.unread += !change ? 0 : nowDone ? -1 : 1;
            done = nowDone;
            return change;
        }
    }

    private Segment(RemoteFile file, long start, int place) {
        this.file = file;
        this.start = start;
        this.end = start;
        this.place = place;
    }

    int length() {
        return (int) (end - start);
    }

    /** Adds the segments of some chunks, file by file and by position. What a file's tail holds is left out. */
    static void cover(List<Wanted> chunks, long longest, List<Segment> segments) {
        Map<RemoteFile, List<Wanted>> byFile = new LinkedHashMap<>();
        for (Wanted chunk : chunks) {
            byFile.computeIfAbsent(chunk.file(), file -> new ArrayList<>()).add(chunk);
        }
        for (List<Wanted> inFile : byFile.values()) {
            inFile.sort(Comparator.comparingLong(chunk -> chunk.spans().get(0).start()));
            Segment open = null;
            for (Wanted chunk : inFile) {
                open = cover(chunk, open, longest - Arena.PADDING, segments);
            }
        }
    }

    private static @Nullable Segment cover(Wanted chunk, @Nullable Segment open, long longest, List<Segment> segments) {
        Segment segment = open;
        Part part = null;
        for (Wanted.Span span : chunk.spans()) {
            long end = Math.min(span.end(), chunk.file().tailStart());
            for (long at = span.start(); at < end; at = part.end) {
                if (segment == null
                        || at - segment.end > LONGEST_GAP
                        || at - segment.start >= longest
                        || at < segment.start) {
                    segment = new Segment(chunk.file(), at, segments.size());
                    segments.add(segment);
                }
                part = new Part(segment, at, Math.min(end, segment.start + longest), part);
                segment.parts.add(part);
                segment.unread++;
                segment.end = Math.max(segment.end, part.end);
            }
        }
        if (part != null) {
            part.last = true;
        }
        return segment;
    }
}
