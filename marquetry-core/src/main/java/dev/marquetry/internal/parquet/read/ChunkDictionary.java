package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import org.jspecify.annotations.Nullable;

/** Reads the dictionary of a BYTE_ARRAY chunk, and of its data pages only the headers. */
public final class ChunkDictionary {
    private ChunkDictionary() {}

    /** The entries, or null if they take more than {@code maxBytes} or the chunk may hold other values too. */
    public static @Nullable Binaries read(Chunk chunk, long maxBytes, Codecs codecs, Arena arena) {
        ChunkMetadata metadata = chunk.metadata();
        Statistics statistics = metadata.statistics();
        boolean onlyNulls = statistics != null && statistics.nullCount() == metadata.valueCount();
        Binaries entries = new Binaries(0, 0, arena);
        PageReader pages = new PageReader(chunk, codecs, arena);
        for (long left = metadata.valueCount(); left > 0; ) {
            PageHeader header = pages.next();
            if (header.type() == PageType.DICTIONARY) {
                if (entries.size() > 0 || header.uncompressedSize() > maxBytes) {
                    return null;
                }
                entries.appendPlain(pages.body(header), header.valueCount());
            } else if (header.type() != PageType.OTHER) {
                if (!header.encoding().indexesDictionary() && !onlyNulls) {
                    return null;
                }
                left -= header.valueCount();
            }
        }
        return entries;
    }
}
