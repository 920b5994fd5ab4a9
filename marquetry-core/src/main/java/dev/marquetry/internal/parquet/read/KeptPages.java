package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decompressed pages of one file, kept so that a column which is filtered and then read is decompressed once. One
 * thread adds pages, up to a number of bytes; once it is sealed, any may look them up.
 */
public final class KeptPages {
    private final Arena arena;
    private final Map<Long, ByteSource> pages = new HashMap<>();
    private final List<Long> unsettled = new ArrayList<>();
    private long room;

    public KeptPages(long mostBytes, Arena arena) {
        this.arena = arena;
        this.room = mostBytes;
    }

    /** Decides on the pages that were added since the last call. */
    public void settle(boolean wanted) {
        for (int i = unsettled.size() - 1; i >= 0 && !wanted; i--) {
            byte[] page = Objects.requireNonNull(pages.remove(unsettled.get(i))).array();
            room += page.length;
            arena.release(page);
        }
        unsettled.clear();
    }

    /** Takes no more pages, and returns the room that was left. */
    public long seal() {
        long left = room;
        room = 0;
        return left;
    }

    /** The body that starts at a position in the file. */
    @Nullable
    ByteSource find(long position) {
        ByteSource page = pages.get(position);
        return page == null ? null : new ByteSource(page.array(), 0, page.remaining());
    }

    /** Where to decompress the body at a position, or null if there is no room. */
    byte @Nullable [] add(long position, int size) {
        if (size >= room) {
            return null;
        }
        byte[] page = arena.bytes(size);
        room -= page.length;
        pages.put(position, new ByteSource(page, 0, size));
        unsettled.add(position);
        return page;
    }
}
