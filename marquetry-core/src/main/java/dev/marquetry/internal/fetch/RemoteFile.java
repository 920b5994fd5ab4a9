package dev.marquetry.internal.fetch;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Requests;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A file on slow storage. A read is served from the file's tail, from the ranges of a {@link ReadAhead}, or from what
 * was fetched beside an earlier small read; only what is left makes a request of its own.
 */
public final class RemoteFile implements InputFile {
    /** Indexes and Bloom filters of the same kind lie together, so a small read brings its neighbours. */
    private static final int NEIGHBOURHOOD_BYTES = (128 << 10) - Arena.PADDING;

    /** One for each kind, and one for page headers. */
    private static final int NEIGHBOURHOODS = 4;

    private final FileEntry entry;
    private final Resources resources;
    private final int concurrency;
    private final AtomicLong longestFooter;
    private final Arena arena;
    private final Fetched tail;
    private final Requests.@Nullable Request tailRequest;
    private final Deque<Fetched> neighbourhoods = new ArrayDeque<>();
    private volatile @Nullable ReadAhead readAhead;
    private @Nullable InputFile source;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Fetched(long start, long end, byte[] bytes) {
        int copy(long position, byte[] target, int offset, int length) {
            int count = (int) Math.min(length, end - position);
            System.arraycopy(bytes, (int) (position - start), target, offset, count);
            return count;
        }
    }

    /** Starts to fetch the last {@code tailBytes}. That request leaves nothing open. */
    RemoteFile(FileEntry entry, long tailBytes, AtomicLong longestFooter, Resources resources) {
        this.longestFooter = longestFooter;
        this.entry = entry;
        this.resources = resources;
        this.concurrency = resources.storage().concurrency(entry.location());
        this.arena = resources.budget().open();
        int length = (int) Math.min(tailBytes, entry.length());
        long start = entry.length() - length;
        byte[] bytes = length == 0 ? new byte[0] : arena.bytes(length);
        this.tail = new Fetched(start, entry.length(), bytes);
        this.tailRequest = length == 0
                ? null
                : resources.storage().requests().submit(concurrency, () -> {
                    try (InputFile file = resources.storage().open(entry)) {
                        file.read(start, bytes, 0, length);
                    }
                });
    }

    @Override
    public long length() {
        return entry.length();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** Where the tail starts. It is 0 for a file that is held whole. */
    public long tailStart() {
        return tail.start;
    }

    void readThrough(@Nullable ReadAhead plan) {
        readAhead = plan;
    }

    /** Is told that a reader is done with a range, although it may not have read it all. */
    public void finished(long start, long end) {
        ReadAhead plan = readAhead;
        if (plan != null) {
            plan.finished(this, start, end);
        }
    }

    /** Starts to fetch a range to the start of a buffer. */
    Requests.Request request(long position, byte[] target, int length) {
        return resources.storage().requests().submit(concurrency, () -> source().read(position, target, 0, length));
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        ReadAhead plan = readAhead;
        // Only the rest of a long footer ends where its reader's first read began.
        if (position + length == entry.length() - Footer.FIRST_READ) {
            longestFooter.accumulateAndGet(entry.length() - position, Math::max);
        }
        for (int done = 0; done < length; ) {
            long at = position + done;
            if (at >= tail.start && tailRequest != null) {
                tailRequest.await();
                done += tail.copy(at, target, offset + done, length - done);
                continue;
            }
            int wanted = (int) Math.min(length - done, tail.start - at);
            int count = plan == null ? 0 : plan.read(this, position, at, target, offset + done, wanted);
            done += count > 0 ? count : readUnplanned(at, target, offset + done, wanted);
        }
    }

    private int readUnplanned(long position, byte[] target, int offset, int length) {
        synchronized (neighbourhoods) {
            for (Fetched near : neighbourhoods) {
                if (near.start <= position && position < near.end) {
                    neighbourhoods.remove(near);
                    neighbourhoods.addLast(near);
                    return near.copy(position, target, offset, length);
                }
            }
            // Others wait meanwhile, as they most likely want the same bytes.
            if (length <= NEIGHBOURHOOD_BYTES / 4) {
                return fetchNeighbourhood(position).copy(position, target, offset, length);
            }
        }
        source().read(position, target, offset, length);
        return length;
    }

    private Fetched fetchNeighbourhood(long position) {
        byte[] bytes = neighbourhoods.size() < NEIGHBOURHOODS
                ? arena.bytes(NEIGHBOURHOOD_BYTES)
                : neighbourhoods.removeFirst().bytes;
        // Threads come to neighbouring columns out of order.
        long start = Math.max(0, position - NEIGHBOURHOOD_BYTES / 4);
        Fetched near = new Fetched(start, Math.min(tail.start, start + NEIGHBOURHOOD_BYTES), bytes);
        source().read(start, bytes, 0, (int) (near.end - start));
        neighbourhoods.addLast(near);
        return near;
    }

    private synchronized InputFile source() {
        if (source == null) {
            source = resources.storage().open(entry);
        }
        return source;
    }

    /** Any {@link ReadAhead} of it is closed first. */
    @Override
    public void close() {
        if (tailRequest != null) {
            tailRequest.cancel();
        }
        arena.close();
        InputFile open;
        synchronized (this) {
            open = source;
            source = null;
        }
        if (open != null) {
            open.close();
        }
    }
}
