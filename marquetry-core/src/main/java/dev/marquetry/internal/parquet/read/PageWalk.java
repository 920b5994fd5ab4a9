package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import org.jspecify.annotations.Nullable;

/** Finds a chunk's data pages from their headers alone, without trusting an offset index. */
public final class PageWalk {
    private final PageReader pages;
    private final long end;

    /**
     * Where a data page lies.
     *
     * @param size the stored bytes, header included
     */
    public record Place(long offset, long size, int entries) {}

    public PageWalk(Chunk chunk, Codecs codecs, Arena arena) {
        this.pages = new PageReader(chunk, codecs, arena);
        this.end = chunk.metadata().start() + chunk.metadata().compressedSize();
    }

    /** The next data page, or null at the chunk's end. */
    public @Nullable Place next() {
        for (long offset = pages.position(); offset < end; offset = pages.position()) {
            PageHeader header = pages.next();
            if (header.type() != PageType.DICTIONARY && header.type() != PageType.OTHER) {
                return new Place(offset, pages.position() - offset, header.valueCount());
            }
        }
        return null;
    }
}
