package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Runs;
import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.bloom.BloomFilter;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.codec.PageCompressor;
import dev.marquetry.internal.parquet.encoding.HybridEncoder;
import dev.marquetry.internal.parquet.encoding.LevelEncoder;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.PageEncodingCount;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.storage.OutputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Writes a vector as one chunk of checksummed v1 pages that begin at rows, followed by its Bloom filter if it has one.
 * The bytes do not depend on where in a file they will lie. Rows are put in order a page at a time, so they are
 * still in cache when they are encoded, and the chunk never stands in memory a second time.
 */
public final class ChunkWriter {
    /** Small enough for readers to skip by, and for a page of numbers to stay in cache until it is compressed. */
    private static final int PAGE_ROWS = 32 * 1024;

    private static final int PAGE_BYTES = 1 << 20;

    /** Rows are gathered for this much of a page, so that longer ones than the average seldom need a second. */
    private static final double USUAL_FILL = 0.9;

    /** Readers unpack a packed run whole, so none is longer than this. */
    private static final int LEVEL_STEP = 4096;

    private final Vector chunk;
    private final Selection order;
    private final ChunkOptions options;
    private final Column column;
    private final Codecs codecs;
    private final OutputFile output;
    private final Arena arena;
    private final ValueEncoder encoder;
    private final PageCompressor dataCompressor;
    private final ByteSink page;
    private final ByteSink compressed;
    private final ByteSink header;
    private final ChunkStatistics statistics;
    private long uncompressedSize;
    private long plainBytes;

    private ChunkWriter(
            Vector chunk, Selection order, ChunkOptions options, Codecs codecs, OutputFile output, Arena arena) {
        this.chunk = chunk;
        this.order = order;
        this.options = options;
        this.column = options.column();
        this.codecs = codecs;
        this.output = output;
        this.arena = arena;
        this.encoder = EncodingChoice.of(chunk, order, options, codecs, arena);
        this.statistics = new ChunkStatistics(column, encoder.bounds());
        this.dataCompressor =
                new PageCompressor(codecs, options.compression(), pageBytes(chunk, encoder.source(), 0, chunk.rows()));
        this.page = new ByteSink(arena);
        this.compressed = new ByteSink(arena);
        this.header = new ByteSink(arena);
    }

    /** Appends the chunk of some selected rows, at least one. Whatever follows the chunk's own size is its Bloom filter. */
    public static WrittenChunk write(
            Vector vector, Selection order, ChunkOptions options, Codecs codecs, OutputFile output, Arena parent) {
        try (Arena arena = parent.open()) {
            // The encoding is chosen by all the values of a vector, so it must hold no others.
            boolean whole = order.size() == vector.rows();
            return new ChunkWriter(
                            whole ? vector : vector.select(order, arena),
                            whole ? order : Selection.range(0, order.size()),
                            options,
                            codecs,
                            output,
                            arena)
                    .write();
        }
    }

    private WrittenChunk write() {
        List<PageEncodingCount> pageCounts = new ArrayList<>(2);
        int dictionarySize = 0;
        if (encoder instanceof DictionaryEncoder dictionary) {
            int entries = dictionary.encodeEntries(page);
            dictionarySize = flush(
                    new PageCompressor(codecs, options.compression(), page.size()),
                    PageType.DICTIONARY,
                    entries,
                    Encoding.PLAIN);
            pageCounts.add(new PageEncodingCount(true, Encoding.PLAIN, 1));
        }
        writeDataPages();
        pageCounts.add(new PageEncodingCount(
                false, encoder.encoding(), statistics.pages().size()));
        if (options.bloomFilter()) {
            writeBloomFilter();
        }
        return new WrittenChunk(
                column,
                options.compression().codec(),
                pageCounts,
                chunk.entries(),
                uncompressedSize,
                dictionarySize,
                statistics.pages(),
                statistics.boundaryOrder(),
                statistics.statistics(),
                column.type() == PhysicalType.BYTE_ARRAY ? plainBytes - (long) Integer.BYTES * chunk.valueCount() : -1,
                options.keyValues());
    }

    private void writeDataPages() {
        // Pages of one repeated value would all have the same bounds, so one page serves readers as well.
        if (chunk.isDense() && encoder instanceof DictionaryEncoder only && only.entryCount() == 1) {
            writeDataPage(chunk, encoder.source(), 0, chunk.rows());
        } else if (order.isIdentity(chunk.rows())) {
            writeDataPages(chunk, encoder.source());
        } else {
            double rowBytes = (double) pageBytes(chunk, encoder.source(), 0, chunk.rows()) / chunk.rows();
            int step = (int) Math.max(1, Math.min(PAGE_ROWS, USUAL_FILL * PAGE_BYTES / rowBytes));
            for (Selection next : order.split(step, arena)) {
                try (Arena scratch = arena.open()) {
                    Vector rows = chunk.select(next, encoder.source(), scratch);
                    writeDataPages(rows, rows.values());
                }
            }
        }
    }

    /** Writes rows that are in order, whose {@code values} are in the encoder's terms. */
    private void writeDataPages(Vector vector, Values values) {
        for (int from = 0, to; from < vector.rows(); from = to) {
            to = pageEnd(vector, values, from);
            writeDataPage(vector, values, from, to);
        }
    }

    private int pageEnd(Vector vector, Values values, int from) {
        int fits = from + 1;
        int tooMany = (int) Math.min(vector.rows(), (long) from + PAGE_ROWS);
        if (pageBytes(vector, values, from, tooMany) <= PAGE_BYTES) {
            return tooMany;
        }
        while (fits + 1 < tooMany) {
            int middle = (fits + tooMany) >>> 1;
            if (pageBytes(vector, values, from, middle) <= PAGE_BYTES) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        return fits;
    }

    private long pageBytes(Vector vector, Values values, int from, int to) {
        return encoder.size(values, vector.valueStart(from), vector.valueStart(to))
                + (vector.entryStart(to) - vector.entryStart(from)) / 4;
    }

    private void writeDataPage(Vector vector, Values values, int fromRow, int toRow) {
        int firstEntry = vector.entryStart(fromRow);
        int entries = vector.entryStart(toRow) - firstEntry;
        int from = vector.valueStart(fromRow);
        int to = vector.valueStart(toRow);
        page.reserve(pageBytes(vector, values, fromRow, toRow));
        writeLevels(vector.repetitions(), column.maxRepetition(), firstEntry, firstEntry + entries);
        writeLevels(vector.definitions(), column.maxDefinition(), firstEntry, firstEntry + entries);
        ValueEncoder.Extremes extremes = encoder.encode(values, from, to, page);
        int size = flush(dataCompressor, PageType.DATA, entries, encoder.encoding());
        statistics.addPage(size, toRow - fromRow, entries, to - from, extremes);
        plainBytes += encoder instanceof DictionaryEncoder dictionary
                ? dictionary.plainBytes()
                : encoder.size(values, from, to);
    }

    private void writeLevels(Integers levels, int max, int from, int to) {
        if (max == 0) {
            return;
        }
        int lengthAt = page.size();
        page.writeLittleEndian(0, Integer.BYTES);
        Runs runs = levels.runs();
        for (int position = from, count; position < to; position += count) {
            if (runs != null) {
                int run = runs.find(position);
                count = Math.min(to, runs.end(run)) - position;
                HybridEncoder.repeat(runs.value(run), count, Bytes.bitWidth(max), page);
            } else {
                count = Math.min(LEVEL_STEP, to - position);
                LevelEncoder.encode(levels.levels(arena), position, position + count, Bytes.bitWidth(max), page);
            }
        }
        Bytes.putInt(page.array(), lengthAt, page.size() - lengthAt - Integer.BYTES);
    }

    /** Compresses the page, appends it under its header, and returns the size of both. */
    private int flush(PageCompressor compressor, PageType type, int valueCount, Encoding encoding) {
        compressed.truncate(0);
        compressor.compress(page, compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array(), 0, compressed.size());
        header.truncate(0);
        PageHeader.write(type, page.size(), compressed.size(), (int) checksum.getValue(), valueCount, encoding, header);
        output.append(header.array(), 0, header.size());
        output.append(compressed.array(), 0, compressed.size());
        uncompressedSize += (long) header.size() + page.size();
        page.truncate(0);
        return header.size() + compressed.size();
    }

    private void writeBloomFilter() {
        Values distinct = encoder instanceof DictionaryEncoder dictionary ? dictionary.entries() : encoder.source();
        BloomFilter filter = BloomFilter.forDistinctValues(distinct.size(), arena);
        for (int from = 0; from < distinct.size(); from += Values.BATCH) {
            int to = Math.min(distinct.size(), from + Values.BATCH);
            EncodingChoice.writePlain(column, distinct, from, to, page, arena);
            filter.addPlain(column, new ByteSource(page.array(), 0, page.size()), to - from);
            page.truncate(0);
        }
        filter.write(page);
        output.append(page.array(), 0, page.size());
    }
}
