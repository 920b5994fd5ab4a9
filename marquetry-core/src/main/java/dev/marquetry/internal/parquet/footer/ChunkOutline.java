package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import java.util.Arrays;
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

    private static final int[] HEAD = {
        Tags.ColumnMetaData.TYPE, Tags.ColumnMetaData.ENCODINGS, Tags.ColumnMetaData.PATH, Tags.ColumnMetaData.CODEC
    };

    private static final long UNPARSED = -1;

    /** What precedes the metadata of a chunk whose file offset is 0, as that of every recent writer is. */
    private static final int ZERO_OFFSET_BYTES = 3;

    private final ThriftReader in;
    private final byte[] footer;
    private final int end;

    /** From a chunk's start up to its codec, unless its file offset is in use; then from its metadata's start. */
    private final Repeats wholeHeads;

    private final Repeats heads;
    private final Repeats encodingStats;

    /** What follows the statistics, if it tells only of encodings and levels. The length of text cuts it in two. */
    private final Repeats tails;

    private final Repeats tailEnds;

    /** The 64-bit fields, by their ids. */
    private final long[] numbers = new long[Tags.ColumnMetaData.BLOOM_FILTER_OFFSET / Tags.ID + 1];

    private int column;
    private int codecId;
    private int encodingMask;
    private long unencodedBytes;
    private int statisticsPosition;
    private int encodingStatsPosition;
    private List<KeyValue> keyValues = List.of();

    ChunkOutline(ThriftReader in, byte[] footer, int columns) {
        this.wholeHeads = new Repeats(in, columns);
        this.heads = new Repeats(in, columns);
        this.tailEnds = new Repeats(in, columns);
        this.encodingStats = new Repeats(in, columns);
        this.tails = new Repeats(in, columns);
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
        return size(Tags.ColumnMetaData.NUM_VALUES);
    }

    public long uncompressedSize() {
        return size(Tags.ColumnMetaData.UNCOMPRESSED_SIZE);
    }

    public long compressedSize() {
        return size(Tags.ColumnMetaData.COMPRESSED_SIZE);
    }

    /** The total length of the BYTE_ARRAY values, or -1. */
    public long unencodedBytes() {
        return unencodedBytes;
    }

    /** Whether it has a dictionary, and declares no data page that does without. Parsed when it is asked for. */
    public boolean isAllDictionary() {
        boolean dictionary = (encodingMask & DICTIONARY_ENCODINGS) != 0;
        if (!dictionary || encodingStatsPosition < 0) {
            return dictionary;
        }
        if (encodingStats.meaning(column) == UNPARSED) {
            encodingStats.setMeaning(column, readDataPageEncodings());
        }
        return (encodingStats.meaning(column) & ~DICTIONARY_ENCODINGS) == 0;
    }

    /** One bit for each. */
    private int readDataPageEncodings() {
        int mask = 0;
        ThriftReader counts = readerAt(encodingStatsPosition);
        for (int left = counts.readListSize(); left > 0; left--) {
            PageEncodingCount count = PageEncodingCount.read(counts);
            mask |= count.dictionaryPage() ? 0 : 1 << count.encoding().id();
        }
        return mask;
    }

    public long dictionaryPageOffset() {
        return size(Tags.ColumnMetaData.DICTIONARY_PAGE_OFFSET);
    }

    /** The dictionary page as stored, or 0 where the footer does not tell. */
    public long dictionaryPageSize() {
        long start = dictionaryPageOffset();
        return start < FooterBytes.MAGIC_LENGTH ? 0 : Math.max(0, size(Tags.ColumnMetaData.DATA_PAGE_OFFSET) - start);
    }

    /** The nulls, or 0 where the footer does not tell. Parsed when it is asked for. */
    public long nullCount() {
        if (statisticsPosition < 0) {
            return 0;
        }

        return Math.min(
                valueCount(), Math.max(0, readerAt(statisticsPosition).readCountIn(Tags.Statistics.NULL_COUNT)));
    }

    public boolean hasBloomFilter() {
        return size(Tags.ColumnMetaData.BLOOM_FILTER_OFFSET) > 0;
    }

    public List<KeyValue> keyValues() {
        return keyValues;
    }

    /** Moves to the next ColumnChunk structure. */
    void read(int nextColumn) {
        column = nextColumn;
        codecId = -1;
        encodingMask = 0;
        unencodedBytes = -1;
        statisticsPosition = -1;
        encodingStatsPosition = -1;
        Arrays.fill(numbers, 0);
        keyValues = List.of();
        int start = in.position();
        int last = Tags.STOP;
        if (skipHead(wholeHeads)) {
            readMetadata(Tags.ColumnMetaData.CODEC);
            last = Tags.ColumnChunk.META_DATA;
        }
        for (int tag = in.nextField(last); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == Tags.ColumnChunk.META_DATA) {
                readMetadata(readHead(start));
            } else {
                ChunkParser.refuseOrSkip(tag, in);
            }
        }
    }

    private void readMetadata(int lastTagOfHead) {
        int tag = in.readLongFields(lastTagOfHead, numbers);
        int tailStart = -1;
        if (tag == Tags.ColumnMetaData.STATISTICS) {
            statisticsPosition = in.position();
            in.skipStruct();
            tailStart = in.position();
            if (skipTail(tailStart)) {
                return;
            }
            tag = in.nextField(tag);
        }
        readRest(tag, tailStart);
    }

    private boolean skipTail(int start) {
        if (!tails.skip(column)) {
            return false;
        }
        if (tailEnds.isKnown(column)) {
            long length = in.readLong();
            if (!tailEnds.skip(column)) {
                in.rewind(start);
                return false;
            }
            unencodedBytes = Math.max(-1, Math.min(LARGEST, length));
        }
        encodingStatsPosition = (int) tails.meaning(column);
        return true;
    }

    private void readRest(int firstTag, int tailStart) {
        // A tail stands for the encoding counts that were seen last.
        tails.forget(column);
        boolean plain = tailStart >= 0;
        int sizes = -1;
        for (int tag = firstTag; tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == Tags.ColumnMetaData.ENCODING_STATS) {
                readEncodingStats();
            } else if (tag == Tags.ColumnMetaData.SIZE_STATISTICS) {
                sizes = in.position();
                unencodedBytes = Math.min(LARGEST, in.readCountIn(Tags.SizeStatistics.UNENCODED_BYTES));
            } else {
                readRareField(tag);
                plain = false;
            }
        }
        if (plain) {
            rememberTail(tailStart, unencodedBytes < 0 ? -1 : sizes);
        }
    }

    /** {@code sizes} is where the size statistics start, if they give the length of text. */
    private void rememberTail(int start, int sizes) {
        int cut = in.position();
        int resumed = cut;
        if (sizes >= 0) {
            ThriftReader statistics = readerAt(sizes);
            if (statistics.firstField() != Tags.SizeStatistics.UNENCODED_BYTES) {
                return;
            }
            cut = statistics.position();
            statistics.skip(Tags.I64);
            resumed = statistics.position();
        }
        tails.remember(column, start, cut, encodingStatsPosition);
        tailEnds.remember(column, resumed, in.position(), 0);
    }

    private boolean skipHead(Repeats known) {
        boolean skipped = known.skip(column);
        if (skipped) {
            codecId = (int) (known.meaning(column) >> Integer.SIZE);
            encodingMask = (int) known.meaning(column);
        }
        return skipped;
    }

    /** Reads the fields up to the codec, where they come first and in order. Returns the tag of the last that it read. */
    private int readHead(int chunkStart) {
        if (skipHead(heads)) {
            return Tags.ColumnMetaData.CODEC;
        }
        int start = in.position();
        int tag = Tags.STOP;
        for (int expected : HEAD) {
            // The header of a field that follows on from the one before holds a step of 1, and its type.
            if (in.remaining() == 0 || footer[in.position()] != Tags.ID + expected % Tags.ID) {
                return tag;
            }
            tag = in.nextField(tag);
            readRareField(tag);
        }
        long meaning = (long) codecId << Integer.SIZE | Integer.toUnsignedLong(encodingMask);
        if (start - chunkStart <= ZERO_OFFSET_BYTES) {
            wholeHeads.remember(column, chunkStart, in.position(), meaning);
        } else {
            heads.remember(column, start, in.position(), meaning);
        }
        return tag;
    }

    private void readRareField(int tag) {
        switch (tag) {
            case Tags.ColumnMetaData.ENCODINGS -> {
                for (int left = in.readListSize(); left > 0; left--) {
                    encodingMask |= 1 << in.readInt();
                }
            }
            case Tags.ColumnMetaData.CODEC -> codecId = in.readInt();
            case Tags.ColumnMetaData.KEY_VALUES -> keyValues = KeyValue.readList(in);
            case Tags.ColumnMetaData.STATISTICS -> {
                statisticsPosition = in.position();
                in.skip(tag);
            }
            default -> in.readLongOrSkip(tag, numbers);
        }
    }

    private void readEncodingStats() {
        encodingStatsPosition = in.position();
        if (!encodingStats.skip(column)) {
            in.skip(Tags.LIST);
            encodingStats.remember(column, encodingStatsPosition, in.position(), UNPARSED);
        }
    }

    private ThriftReader readerAt(int position) {
        return new ThriftReader(footer, position, end - position);
    }

    private long size(int tag) {
        return Math.max(0, Math.min(LARGEST, numbers[tag / Tags.ID]));
    }
}
