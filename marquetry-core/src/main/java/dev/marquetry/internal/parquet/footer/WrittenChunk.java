package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.schema.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The metadata of an encoded column chunk, which does not know its position yet.
 *
 * @param uncompressedSize the bytes of all pages before compression, headers included
 * @param dictionaryPageSize the stored bytes of the dictionary page with its header, or 0 if there is none
 * @param pages the data pages
 * @param boundaryOrder null when the chunk gets no column index; otherwise every page is a null page or has bounds
 * @param unencodedBytes the total length of the BYTE_ARRAY values, or -1 for other types
 */
public record WrittenChunk(
        Column column,
        Codec codec,
        List<PageEncodingCount> encodingStats,
        long valueCount,
        long uncompressedSize,
        int dictionaryPageSize,
        List<PageSummary> pages,
        @Nullable BoundaryOrder boundaryOrder,
        Statistics statistics,
        long unencodedBytes,
        List<KeyValue> keyValues) {

    /** The stored bytes of all pages, headers included. */
    public long compressedSize() {
        long size = dictionaryPageSize;
        for (PageSummary page : pages) {
            size += page.size();
        }
        return size;
    }
}
