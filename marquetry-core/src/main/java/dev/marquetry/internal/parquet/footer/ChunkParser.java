package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and checks one ColumnChunk structure. A required number stays negative while it is missing. */
final class ChunkParser {
    private final ThriftReader in;
    private final BoundRules rules;
    private final long fileLength;

    private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
    private int typeId = -1;
    private int codecId = -1;
    private long valueCount = -1;
    private long uncompressedSize = -1;
    private long compressedSize = -1;
    private long dataPageOffset = -1;
    private long dictionaryPageOffset = -1;
    private long unencodedBytes = -1;
    private @Nullable Statistics statistics;
    private List<PageEncodingCount> encodingStats = List.of();
    private List<KeyValue> keyValues = List.of();
    private long offsetIndexOffset = -1;
    private int offsetIndexLength = -1;
    private long columnIndexOffset = -1;
    private int columnIndexLength = -1;
    private long bloomFilterOffset = -1;
    private int bloomFilterLength = -1;

    ChunkParser(ThriftReader in, BoundRules rules, long fileLength) {
        this.in = in;
        this.rules = rules;
        this.fileLength = fileLength;
    }

    /** Skips the chunk's field with this tag, unless it shows that we cannot read the file at all. */
    static void refuseOrSkip(int tag, ThriftReader in) {
        if (tag == Tags.ColumnChunk.CRYPTO_METADATA) {
            throw FooterBytes.encrypted();
        }
        if (tag != Tags.ColumnChunk.FILE_PATH) {
            in.skip(tag);
        } else if (in.readBinary().length > 0) {
            throw Failure.unsupported("this is a summary file, whose rows are in other files; give those instead");
        }
    }

    ChunkMetadata parse(Column column, long rowCount) {
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.ColumnChunk.META_DATA -> readMetadata();
                case Tags.ColumnChunk.OFFSET_INDEX_OFFSET -> offsetIndexOffset = in.readLong();
                case Tags.ColumnChunk.OFFSET_INDEX_LENGTH -> offsetIndexLength = in.readInt();
                case Tags.ColumnChunk.COLUMN_INDEX_OFFSET -> columnIndexOffset = in.readLong();
                case Tags.ColumnChunk.COLUMN_INDEX_LENGTH -> columnIndexLength = in.readInt();
                default -> refuseOrSkip(tag, in);
            }
        }
        checkCounts(column, rowCount);
        return new ChunkMetadata(
                Codec.of(codecId),
                Collections.unmodifiableSet(encodings),
                valueCount,
                start(),
                compressedSize,
                uncompressedSize,
                unencodedBytes,
                statistics,
                encodingStats,
                keyValues,
                range(offsetIndexOffset, offsetIndexLength),
                range(columnIndexOffset, columnIndexLength),
                bloomFilter());
    }

    private void readMetadata() {
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.ColumnMetaData.TYPE -> typeId = in.readInt();
                case Tags.ColumnMetaData.ENCODINGS -> readEncodings();
                case Tags.ColumnMetaData.CODEC -> codecId = in.readInt();
                case Tags.ColumnMetaData.NUM_VALUES -> valueCount = in.readLong();
                case Tags.ColumnMetaData.UNCOMPRESSED_SIZE -> uncompressedSize = in.readLong();
                case Tags.ColumnMetaData.COMPRESSED_SIZE -> compressedSize = in.readLong();
                case Tags.ColumnMetaData.KEY_VALUES -> keyValues = KeyValue.readList(in);
                case Tags.ColumnMetaData.DATA_PAGE_OFFSET -> dataPageOffset = in.readLong();
                case Tags.ColumnMetaData.DICTIONARY_PAGE_OFFSET -> dictionaryPageOffset = in.readLong();
                case Tags.ColumnMetaData.STATISTICS -> statistics = Statistics.read(in, rules);
                case Tags.ColumnMetaData.ENCODING_STATS -> readEncodingStats();
                case Tags.ColumnMetaData.BLOOM_FILTER_OFFSET -> bloomFilterOffset = in.readLong();
                case Tags.ColumnMetaData.BLOOM_FILTER_LENGTH -> bloomFilterLength = in.readInt();
                case Tags.ColumnMetaData.SIZE_STATISTICS ->
                    unencodedBytes = in.readCountIn(Tags.SizeStatistics.UNENCODED_BYTES);
                default -> in.skip(tag);
            }
        }
    }

    private void readEncodings() {
        for (int left = in.readListSize(); left > 0; left--) {
            encodings.add(Encoding.of(in.readInt()));
        }
    }

    private void readEncodingStats() {
        PageEncodingCount[] counts = new PageEncodingCount[in.readListSize(PageEncodingCount.SHORTEST)];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = PageEncodingCount.read(in);
        }
        encodingStats = List.of(counts);
    }

    private void checkCounts(Column column, long rowCount) {
        if (codecId < 0 || valueCount < 0 || uncompressedSize < 0 || compressedSize < 0) {
            throw Failure.corrupt("the chunk has a missing or negative codec, count or size");
        }
        if (typeId != column.type().id()) {
            throw Failure.corrupt(
                    "the chunk holds " + PhysicalType.of(typeId) + " where the schema says " + column.type());
        }
        boolean repeats = column.maxRepetition() > 0 && rowCount > 0;
        if (repeats ? valueCount < rowCount : valueCount != rowCount) {
            throw Failure.corrupt("the chunk declares " + valueCount + " values for " + rowCount + " rows");
        }
    }

    /** Writers put 0 in the dictionary's offset when there is none, and in the data's when there are no values. */
    private long start() {
        boolean dictionaryFirst = dictionaryPageOffset >= FooterBytes.MAGIC_LENGTH
                && (dictionaryPageOffset < dataPageOffset || dataPageOffset == 0);
        long start = dictionaryFirst ? dictionaryPageOffset : dataPageOffset;
        if (isInFile(start, compressedSize)) {
            return start;
        }
        if (valueCount > 0) {
            throw Failure.corrupt("the chunk's " + compressedSize + " bytes at offset " + start
                    + " lie outside the file's " + fileLength + " bytes");
        }
        compressedSize = 0;
        return FooterBytes.MAGIC_LENGTH;
    }

    private @Nullable FileRange bloomFilter() {
        boolean unstatedLength = bloomFilterLength <= 0 && isInFile(bloomFilterOffset, 1);
        return unstatedLength ? new FileRange(bloomFilterOffset, -1) : range(bloomFilterOffset, bloomFilterLength);
    }

    private @Nullable FileRange range(long offset, int length) {
        return length > 0 && isInFile(offset, length) ? new FileRange(offset, length) : null;
    }

    private boolean isInFile(long offset, long length) {
        return offset >= FooterBytes.MAGIC_LENGTH && length <= fileLength - offset;
    }
}
