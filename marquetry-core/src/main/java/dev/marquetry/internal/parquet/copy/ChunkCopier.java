package dev.marquetry.internal.parquet.copy;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.ColumnIndex;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.FileRange;
import dev.marquetry.internal.parquet.footer.OffsetIndex;
import dev.marquetry.internal.parquet.footer.PageEncodingCount;
import dev.marquetry.internal.parquet.footer.PageSummary;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.footer.WriterVersion;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.storage.OutputFile;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for copying a chunk as bytes. Its type, levels, codec and encodings must be ones that we would write, its
 * writer must have no known quirk, and it must have trusted statistics, indexes that match its pages, and a true
 * checksum on every page. Categories must be in a dictionary, and ordered ones must all be there. Any other chunk is
 * decoded and written again, which is also what reports damage.
 */
public final class ChunkCopier {
    private final Chunk chunk;
    private final ChunkMetadata metadata;
    private final ChunkOptions options;
    private final OutputFile output;
    private final ByteSink buffer;
    private final Map<Encoding, Integer> dataPages = new EnumMap<>(Encoding.class);
    private long position;
    private long uncompressedSize;
    private long valueCount;
    private long nullCount;

    private ChunkCopier(Chunk chunk, ChunkOptions options, OutputFile output, Arena arena) {
        this.chunk = chunk;
        this.metadata = chunk.metadata();
        this.options = options;
        this.output = output;
        this.buffer = new ByteSink(arena);
        this.position = metadata.start();
    }

    /** Whether the footer gives no reason against copying. Only the pages can tell the rest. */
    public static boolean mayCopy(Chunk chunk, ChunkOptions options) {
        ChunkMetadata metadata = chunk.metadata();
        Column from = chunk.column();
        Column to = options.column();
        WriterVersion writer = chunk.writer();
        Statistics statistics = metadata.statistics();
        FileRange filter = metadata.bloomFilter();
        Categories categories = options.categories();
        return from.element().equals(to.element())
                && from.maxDefinition() == to.maxDefinition()
                && from.maxRepetition() == to.maxRepetition()
                && metadata.codec() == options.compression().codec()
                && !writer.omitsDictionaryHeaderFromChunkSize()
                && !writer.mislabelsCompressedV2Pages()
                && !writer.carriesDeltaPrefixAcrossPages()
                && (categories == null || !categories.ordered() || categories.uniform())
                && metadata.offsetIndex() != null
                && (!options.bloomFilter() || (filter != null && filter.length() > 0))
                && statistics != null
                && statistics.nullCount() >= 0
                && (!from.order().isFloatingPoint() || statistics.nanCount() >= 0)
                && (!needsBounds(options, statistics)
                        || (metadata.columnIndex() != null
                                && (statistics.nullCount() == metadata.valueCount()
                                        || (statistics.min() != null && statistics.max() != null))));
    }

    /**
     * Appends a chunk that {@link #mayCopy}, and its Bloom filter if one is wanted. Returns null, having appended
     * something useless, if the pages rule the copy out.
     */
    public static @Nullable WrittenChunk copy(Chunk chunk, ChunkOptions options, OutputFile output, Arena parent) {
        try (Arena arena = parent.open()) {
            return new ChunkCopier(chunk, options, output, arena).copy();
        }
    }

    private static boolean needsBounds(ChunkOptions options, Statistics statistics) {
        return options.hasBounds() && statistics.nanCount() <= 0;
    }

    private @Nullable WrittenChunk copy() {
        Statistics statistics = Objects.requireNonNull(metadata.statistics());
        OffsetIndex offsets = OffsetIndex.read(read(Objects.requireNonNull(metadata.offsetIndex())));
        ColumnIndex bounds = needsBounds(options, statistics)
                ? ColumnIndex.read(read(Objects.requireNonNull(metadata.columnIndex())))
                : null;
        int count = offsets.pageCount();
        if (count == 0 || offsets.firstRow(0) != 0 || (bounds != null && bounds.pageCount() != count)) {
            return null;
        }
        List<PageEncodingCount> pageCounts = new ArrayList<>();
        long dictionarySize = offsets.offset(0) - position;
        if (dictionarySize != 0) {
            PageHeader header = copyPage(dictionarySize, PageType.DICTIONARY);
            if (header == null) {
                return null;
            }
            pageCounts.add(new PageEncodingCount(true, header.encoding(), 1));
        }
        List<PageSummary> pages = new ArrayList<>();
        for (int page = 0; page < count; page++) {
            long rows = (page + 1 < count ? offsets.firstRow(page + 1) : chunk.rows()) - offsets.firstRow(page);
            PageSummary summary = offsets.offset(page) == position ? copyDataPage(page, offsets, bounds, rows) : null;
            if (summary == null) {
                return null;
            }
            pages.add(summary);
        }
        if (valueCount != metadata.valueCount() || (bounds != null && nullCount != statistics.nullCount())) {
            return null;
        }
        if (options.bloomFilter()) {
            ByteSource filter = read(Objects.requireNonNull(metadata.bloomFilter()));
            output.append(filter.array(), 0, filter.remaining());
        }
        dataPages.forEach((encoding, number) -> pageCounts.add(new PageEncodingCount(false, encoding, number)));
        return new WrittenChunk(
                options.column(),
                metadata.codec(),
                pageCounts,
                valueCount,
                uncompressedSize,
                (int) dictionarySize,
                pages,
                bounds == null ? null : bounds.boundaryOrder(),
                bounds == null ? statistics.withoutBounds() : statistics,
                metadata.unencodedBytes(),
                options.keyValues());
    }

    private @Nullable PageSummary copyDataPage(int page, OffsetIndex offsets, @Nullable ColumnIndex bounds, long rows) {
        int size = offsets.size(page);
        PageHeader header = copyPage(size, PageType.DATA);
        Column column = options.column();
        if (header == null
                || rows < 1
                || (options.categories() != null && !header.encoding().indexesDictionary())
                || (column.maxRepetition() == 0 ? rows != header.valueCount() : rows > header.valueCount())
                || (column.maxRepetition() > 0 && header.repetitionEncoding() != Encoding.RLE)
                || (column.maxDefinition() > 0 && header.definitionEncoding() != Encoding.RLE)) {
            return null;
        }
        valueCount += header.valueCount();
        dataPages.merge(header.encoding(), 1, Integer::sum);
        if (bounds == null) {
            return new PageSummary(size, (int) rows, false, -1, -1, null, null);
        }
        long nulls = bounds.nullCount(page);
        if (nulls < 0 || bounds.nullPage(page) != (nulls == header.valueCount())) {
            return null;
        }
        nullCount += nulls;
        return new PageSummary(size, (int) rows, bounds.nullPage(page), nulls, 0, bounds.min(page), bounds.max(page));
    }

    /** Copies the next page, if it is of this size and type, in an encoding of ours, and passes its checksum. */
    private @Nullable PageHeader copyPage(long size, PageType type) {
        if (size < 1 || size > Math.min(Arena.MAX_LENGTH, metadata.start() + metadata.compressedSize() - position)) {
            return null;
        }
        byte[] bytes = read(new FileRange(position, (int) size)).array();
        PageHeader header = PageHeader.read(bytes, 0, (int) size);
        if (header == null
                || header.type() != type
                || !header.hasChecksum()
                || (long) header.headerSize() + header.compressedSize() != size
                || !isOurs(header.encoding())) {
            return null;
        }
        CRC32 checksum = new CRC32();
        checksum.update(bytes, header.headerSize(), header.compressedSize());
        if ((int) checksum.getValue() != header.checksum()) {
            return null;
        }
        output.append(bytes, 0, (int) size);
        position += size;
        uncompressedSize += (long) header.headerSize() + header.uncompressedSize();
        return header;
    }

    private boolean isOurs(Encoding encoding) {
        return encoding == Encoding.PLAIN
                || encoding.indexesDictionary()
                || options.deltaEncodings().contains(encoding);
    }

    private ByteSource read(FileRange range) {
        byte[] bytes = buffer.reserve(range.length());
        chunk.file().read(range.offset(), bytes, 0, range.length());
        return new ByteSource(bytes, 0, range.length());
    }
}
