package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import java.util.List;

/**
 * The sizes and encodings of the chunk that a {@link FooterOutline} is passing. One object serves all chunks, so that
 * nothing is allocated for them. Its figures are only kept within range; {@link Footer#chunk} checks them.
 */
public final class ChunkOutline {
    private static final int DICTIONARY_ENCODINGS =
            1 << Encoding.PLAIN_DICTIONARY.id() | 1 << Encoding.RLE_DICTIONARY.id();

    /** Above any real count or size, and low enough that sums and small multiples do not overflow. */
    private static final long LARGEST = 1L << 40;

    private final ThriftReader in;
    private final byte[] footer;
    private final int end;
    private int codecId;
    private int encodingMask;
    private long valueCount;
    private long uncompressedSize;
    private long compressedSize;
    private long dataPageOffset;
    private long dictionaryPageOffset;
    private long unencodedBytes;
    private int statisticsPosition;
    private int encodingStatsPosition;
    private boolean bloomFilter;
    private List<KeyValue> keyValues = List.of();

    ChunkOutline(ThriftReader in, byte[] footer) {
        this.in = in;
        this.footer = footer;
        this.end = in.position() + in.remaining();
    }

    public int codecId() {
        return codecId;
    }

    /** One bit for each {@link Encoding#id}. */
    public int encodingMask() {
        return encodingMask;
    }

    public long valueCount() {
        return valueCount;
    }

    public long uncompressedSize() {
        return uncompressedSize;
    }

    public long compressedSize() {
        return compressedSize;
    }

    /** The total length of the BYTE_ARRAY values, or -1. */
    public long unencodedBytes() {
        return unencodedBytes;
    }

    /** Whether it has a dictionary, and declares no data page that does without. Parsed when it is asked for. */
    public boolean isAllDictionary() {
        boolean dictionary = (encodingMask & DICTIONARY_ENCODINGS) != 0;
        if (dictionary && encodingStatsPosition >= 0) {
            ThriftReader counts = readerAt(encodingStatsPosition);
            for (int left = counts.readListSize(); left > 0; left--) {
                PageEncodingCount count = PageEncodingCount.read(counts);
                dictionary &= count.dictionaryPage() || (1 << count.encoding().id() & DICTIONARY_ENCODINGS) != 0;
            }
        }
        return dictionary;
    }

    public long dictionaryPageOffset() {
        return dictionaryPageOffset;
    }

    /** The dictionary page as stored, or 0 where the footer does not tell. */
    public long dictionaryPageSize() {
        return dictionaryPageOffset < FooterBytes.MAGIC_LENGTH ? 0 : Math.max(0, dataPageOffset - dictionaryPageOffset);
    }

    /** The nulls, or 0 where the footer does not tell. Parsed when it is asked for. */
    public long nullCount() {
        if (statisticsPosition < 0) {
            return 0;
        }

        return Math.min(valueCount, Math.max(0, readField(readerAt(statisticsPosition), Tags.Statistics.NULL_COUNT)));
    }

    public boolean hasBloomFilter() {
        return bloomFilter;
    }

    public List<KeyValue> keyValues() {
        return keyValues;
    }

    /** Moves to the next ColumnChunk structure. */
    void read() {
        codecId = -1;
        encodingMask = 0;
        valueCount = 0;
        uncompressedSize = 0;
        compressedSize = 0;
        dataPageOffset = 0;
        dictionaryPageOffset = 0;
        unencodedBytes = -1;
        statisticsPosition = -1;
        encodingStatsPosition = -1;
        bloomFilter = false;
        keyValues = List.of();
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == Tags.ColumnChunk.META_DATA) {
                readMetadata();
            } else {
                ChunkParser.refuseOrSkip(tag, in);
            }
        }
    }

    private void readMetadata() {
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.ColumnMetaData.ENCODINGS -> {
                    for (int left = in.readListSize(); left > 0; left--) {
                        encodingMask |= 1 << in.readInt();
                    }
                }
                case Tags.ColumnMetaData.CODEC -> codecId = in.readInt();
                case Tags.ColumnMetaData.NUM_VALUES -> valueCount = readSize();
                case Tags.ColumnMetaData.UNCOMPRESSED_SIZE -> uncompressedSize = readSize();
                case Tags.ColumnMetaData.COMPRESSED_SIZE -> compressedSize = readSize();
                case Tags.ColumnMetaData.KEY_VALUES -> keyValues = KeyValue.readList(in);
                case Tags.ColumnMetaData.DATA_PAGE_OFFSET -> dataPageOffset = readSize();
                case Tags.ColumnMetaData.DICTIONARY_PAGE_OFFSET -> dictionaryPageOffset = readSize();
                case Tags.ColumnMetaData.STATISTICS -> {
                    statisticsPosition = in.position();
                    in.skip(tag);
                }
                case Tags.ColumnMetaData.ENCODING_STATS -> {
                    encodingStatsPosition = in.position();
                    in.skip(tag);
                }
                case Tags.ColumnMetaData.BLOOM_FILTER_OFFSET -> bloomFilter = in.readLong() > 0;
                case Tags.ColumnMetaData.SIZE_STATISTICS ->
                    unencodedBytes = Math.min(LARGEST, readField(in, Tags.SizeStatistics.UNENCODED_BYTES));
                default -> in.skip(tag);
            }
        }
    }

    private ThriftReader readerAt(int position) {
        return new ThriftReader(footer, position, end - position);
    }

    private long readSize() {
        return Math.max(0, Math.min(LARGEST, in.readLong()));
    }

    /** Passes a structure, and returns one number in it, or -1. */
    private static long readField(ThriftReader in, int wanted) {
        long value = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == wanted) {
                value = Math.max(-1, in.readLong());
            } else {
                in.skip(tag);
            }
        }
        return value;
    }
}
