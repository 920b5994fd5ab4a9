package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file's metadata in pieces, so that no one has to hold a whole footer. As each row group is placed, its page
 * indexes are written and it is {@linkplain #stageRowGroup staged}. At the end, the footer is the {@link #head}, every
 * row group {@linkplain #finishRowGroup finished}, and the {@link #tail}; its length and the magic follow.
 */
public final class FooterWriter {
    private static final int FORMAT_VERSION = 1;
    private static final byte[] NO_BOUND = {};

    private FooterWriter() {}

    /** Writes the column index of a chunk that has a boundary order. */
    public static void columnIndex(WrittenChunk chunk, ByteSink out) {
        List<PageSummary> pages = chunk.pages();
        boolean hasNullCounts = true;
        boolean hasNanCounts = chunk.column().order().isFloatingPoint();
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.beginList(Tags.ColumnIndex.NULL_PAGES, Tags.BOOL, pages.size());
        for (PageSummary page : pages) {
            thrift.writeBooleanElement(page.nullPage());
            hasNullCounts &= page.nullCount() >= 0;
            hasNanCounts &= page.nanCount() >= 0;
        }
        thrift.beginList(Tags.ColumnIndex.MIN_VALUES, Tags.BINARY, pages.size());
        for (PageSummary page : pages) {
            thrift.writeBinaryElement(page.nullPage() ? NO_BOUND : Objects.requireNonNull(page.min()));
        }
        thrift.beginList(Tags.ColumnIndex.MAX_VALUES, Tags.BINARY, pages.size());
        for (PageSummary page : pages) {
            thrift.writeBinaryElement(page.nullPage() ? NO_BOUND : Objects.requireNonNull(page.max()));
        }
        thrift.writeNumber(
                Tags.ColumnIndex.BOUNDARY_ORDER,
                Objects.requireNonNull(chunk.boundaryOrder()).id());
        if (hasNullCounts) {
            thrift.beginList(Tags.ColumnIndex.NULL_COUNTS, Tags.I64, pages.size());
            for (PageSummary page : pages) {
                thrift.writeNumberElement(page.nullCount());
            }
        }
        if (hasNanCounts) {
            thrift.beginList(Tags.ColumnIndex.NAN_COUNTS, Tags.I64, pages.size());
            for (PageSummary page : pages) {
                thrift.writeNumberElement(page.nanCount());
            }
        }
        thrift.endStruct();
    }

    /** Writes the offset index of a chunk whose first page, dictionary or data, is at {@code chunkOffset}. */
    public static void offsetIndex(WrittenChunk chunk, long chunkOffset, ByteSink out) {
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.beginList(
                Tags.OffsetIndex.PAGE_LOCATIONS, Tags.STRUCT, chunk.pages().size());
        long offset = chunkOffset + chunk.dictionaryPageSize();
        long firstRow = 0;
        for (PageSummary page : chunk.pages()) {
            thrift.beginStructElement();
            thrift.writeNumber(Tags.PageLocation.OFFSET, offset);
            thrift.writeNumber(Tags.PageLocation.SIZE, page.size());
            thrift.writeNumber(Tags.PageLocation.FIRST_ROW, firstRow);
            thrift.endStruct();
            offset += page.size();
            firstRow += page.rowCount();
        }
        thrift.endStruct();
    }

    /** Writes a RowGroup structure that is final but for its index offsets, which are still relative. */
    public static void stageRowGroup(long rows, List<PlacedChunk> chunks, List<SortingColumn> sorting, ByteSink out) {
        ThriftWriter thrift = new ThriftWriter(out);
        long uncompressedSize = 0;
        long compressedSize = 0;
        thrift.beginList(Tags.RowGroup.COLUMNS, Tags.STRUCT, chunks.size());
        for (PlacedChunk placed : chunks) {
            writeChunk(placed, thrift);
            uncompressedSize += placed.chunk().uncompressedSize();
            compressedSize += placed.chunk().compressedSize();
        }
        thrift.writeNumber(Tags.RowGroup.TOTAL_BYTE_SIZE, uncompressedSize);
        thrift.writeNumber(Tags.RowGroup.NUM_ROWS, rows);
        if (!sorting.isEmpty()) {
            thrift.beginList(Tags.RowGroup.SORTING_COLUMNS, Tags.STRUCT, sorting.size());
            for (SortingColumn key : sorting) {
                key.write(thrift);
            }
        }
        if (!chunks.isEmpty()) {
            thrift.writeNumber(Tags.RowGroup.FILE_OFFSET, chunks.get(0).offset());
        }
        thrift.writeNumber(Tags.RowGroup.TOTAL_COMPRESSED_SIZE, compressedSize);
        thrift.endStruct();
    }

    /** Moves past one staged row group, and copies it with the sections' positions added to its index offsets. */
    public static void finishRowGroup(ByteSource staged, long columnIndexBase, long offsetIndexBase, ByteSink out) {
        ThriftReader in = new ThriftReader(staged);
        int chunksTag = in.firstField();
        for (int left = in.readListSize(); left > 0; left--) {
            for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
                boolean isColumnIndex = tag == Tags.ColumnChunk.COLUMN_INDEX_OFFSET;
                if (isColumnIndex || tag == Tags.ColumnChunk.OFFSET_INDEX_OFFSET) {
                    copyUpTo(in.position(), staged, out);
                    out.writeZigzag(in.readLong() + (isColumnIndex ? columnIndexBase : offsetIndexBase));
                    staged.skip(in.position() - staged.position());
                } else {
                    in.skip(tag);
                }
            }
        }
        for (int tag = in.nextField(chunksTag); tag != Tags.STOP; tag = in.nextField(tag)) {
            in.skip(tag);
        }
        copyUpTo(in.position(), staged, out);
    }

    /** Writes the footer up to its first row group. */
    public static void head(Schema schema, long rows, int rowGroupCount, ByteSink out) {
        ThriftWriter thrift = new ThriftWriter(out);
        thrift.writeNumber(Tags.FileMetaData.VERSION, FORMAT_VERSION);
        SchemaFormat.write(schema, thrift);
        thrift.writeNumber(Tags.FileMetaData.NUM_ROWS, rows);
        thrift.beginList(Tags.FileMetaData.ROW_GROUPS, Tags.STRUCT, rowGroupCount);
    }

    /** Writes the footer after its last row group. Every column has the type's own order, which all readers know. */
    public static void tail(Schema schema, List<KeyValue> keyValues, ByteSink out) {
        ThriftWriter thrift = new ThriftWriter(out, Tags.FileMetaData.ROW_GROUPS);
        KeyValue.writeList(Tags.FileMetaData.KEY_VALUES, keyValues, thrift);
        thrift.writeBinary(
                Tags.FileMetaData.CREATED_BY, WriterVersion.ours().text().getBytes(StandardCharsets.UTF_8));
        thrift.beginList(
                Tags.FileMetaData.COLUMN_ORDERS, Tags.STRUCT, schema.columns().size());
        for (int left = schema.columns().size(); left > 0; left--) {
            thrift.beginStructElement();
            thrift.writeEmptyStruct(Tags.ColumnOrder.TYPE_ORDER);
            thrift.endStruct();
        }
        thrift.endStruct();
    }

    private static void copyUpTo(int position, ByteSource source, ByteSink out) {
        int length = position - source.position();
        out.write(source.array(), source.skip(length), length);
    }

    private static void writeChunk(PlacedChunk placed, ThriftWriter out) {
        out.beginStructElement();
        out.writeNumber(Tags.ColumnChunk.FILE_OFFSET, 0);
        writeMetadata(placed, out);
        writeRange(
                Tags.ColumnChunk.OFFSET_INDEX_OFFSET, Tags.ColumnChunk.OFFSET_INDEX_LENGTH, placed.offsetIndex(), out);
        writeRange(
                Tags.ColumnChunk.COLUMN_INDEX_OFFSET, Tags.ColumnChunk.COLUMN_INDEX_LENGTH, placed.columnIndex(), out);
        out.endStruct();
    }

    private static void writeMetadata(PlacedChunk placed, ThriftWriter out) {
        WrittenChunk chunk = placed.chunk();
        Column column = chunk.column();
        out.beginStruct(Tags.ColumnChunk.META_DATA);
        out.writeNumber(Tags.ColumnMetaData.TYPE, column.type().id());
        writeEncodings(chunk, out);
        out.beginList(Tags.ColumnMetaData.PATH, Tags.BINARY, column.path().size());
        for (String name : column.path()) {
            out.writeBinaryElement(name.getBytes(StandardCharsets.UTF_8));
        }
        out.writeNumber(Tags.ColumnMetaData.CODEC, chunk.codec().id());
        out.writeNumber(Tags.ColumnMetaData.NUM_VALUES, chunk.valueCount());
        out.writeNumber(Tags.ColumnMetaData.UNCOMPRESSED_SIZE, chunk.uncompressedSize());
        out.writeNumber(Tags.ColumnMetaData.COMPRESSED_SIZE, chunk.compressedSize());
        KeyValue.writeList(Tags.ColumnMetaData.KEY_VALUES, chunk.keyValues(), out);
        out.writeNumber(Tags.ColumnMetaData.DATA_PAGE_OFFSET, placed.offset() + chunk.dictionaryPageSize());
        if (chunk.dictionaryPageSize() > 0) {
            out.writeNumber(Tags.ColumnMetaData.DICTIONARY_PAGE_OFFSET, placed.offset());
        }
        chunk.statistics().write(column, out);
        out.beginList(
                Tags.ColumnMetaData.ENCODING_STATS,
                Tags.STRUCT,
                chunk.encodingStats().size());
        for (PageEncodingCount count : chunk.encodingStats()) {
            count.write(out);
        }
        writeRange(
                Tags.ColumnMetaData.BLOOM_FILTER_OFFSET,
                Tags.ColumnMetaData.BLOOM_FILTER_LENGTH,
                placed.bloomFilter(),
                out);
        if (chunk.unencodedBytes() >= 0) {
            out.beginStruct(Tags.ColumnMetaData.SIZE_STATISTICS);
            out.writeNumber(Tags.SizeStatistics.UNENCODED_BYTES, chunk.unencodedBytes());
            out.endStruct();
        }
        out.endStruct();
    }

    /** RLE is always listed, because every page header names it for the levels. */
    private static void writeEncodings(WrittenChunk chunk, ThriftWriter out) {
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        for (PageEncodingCount count : chunk.encodingStats()) {
            encodings.add(count.encoding());
        }
        out.beginList(Tags.ColumnMetaData.ENCODINGS, Tags.I32, encodings.size());
        for (Encoding encoding : encodings) {
            out.writeNumberElement(encoding.id());
        }
    }

    private static void writeRange(int offsetTag, int lengthTag, @Nullable FileRange range, ThriftWriter out) {
        if (range != null) {
            out.writeNumber(offsetTag, range.offset());
            out.writeNumber(lengthTag, range.length());
        }
    }
}
