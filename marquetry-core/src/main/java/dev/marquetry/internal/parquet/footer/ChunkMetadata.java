package dev.marquetry.internal.parquet.footer;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says of one column chunk. Its pages, indexes and filter lie inside the file: an index or filter that
 * does not is reported as absent, because the values can be read without it.
 *
 * @param valueCount level entries, nulls included; when it is 0 there is nothing to read
 * @param start the offset of the first page, which may be a dictionary page whatever the footer says
 * @param compressedSize the bytes of all pages with their headers, but see {@link
 *     WriterVersion#omitsDictionaryHeaderFromChunkSize}
 * @param unencodedBytes the total length of the BYTE_ARRAY values, or -1
 * @param encodingStats empty if the footer has none
 */
public record ChunkMetadata(
        Codec codec,
        Set<Encoding> encodings,
        long valueCount,
        long start,
        long compressedSize,
        long uncompressedSize,
        long unencodedBytes,
        @Nullable Statistics statistics,
        List<PageEncodingCount> encodingStats,
        List<KeyValue> keyValues,
        @Nullable FileRange offsetIndex,
        @Nullable FileRange columnIndex,
        @Nullable FileRange bloomFilter) {}
