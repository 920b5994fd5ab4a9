package dev.marquetry.internal.parquet.fuzz;

import dev.marquetry.internal.parquet.footer.FooterFixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SizeStatistics;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Valid metadata with most optional fields set, written by parquet-java. */
final class MetadataSeeds {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              required int64 a (TIMESTAMP(MICROS, true)) = 1;
              optional fixed_len_byte_array(8) b (DECIMAL(12, 2));
              optional group c (LIST) { repeated group list { optional binary element (STRING); } }
              optional double d;
            }""");
    private static final List<Type> TYPES =
            List.of(Type.INT64, Type.FIXED_LEN_BYTE_ARRAY, Type.BYTE_ARRAY, Type.DOUBLE);

    private interface Writing {
        void to(OutputStream out) throws IOException;
    }

    private MetadataSeeds() {}

    static List<byte[]> pageHeaders() throws IOException {
        PageHeader dictionary = new PageHeader(PageType.DICTIONARY_PAGE, 40, 30)
                .setDictionary_page_header(new DictionaryPageHeader(5, Encoding.PLAIN));
        PageHeader first = new PageHeader(PageType.DATA_PAGE, 40, 30)
                .setCrc(-5)
                .setData_page_header(
                        new DataPageHeader(9, Encoding.PLAIN, Encoding.RLE, Encoding.RLE).setStatistics(statistics()));
        PageHeader second = new PageHeader(PageType.DATA_PAGE_V2, 40, 30)
                .setData_page_header_v2(new DataPageHeaderV2(9, 1, 4, Encoding.PLAIN, 3, 2).setIs_compressed(true));
        return List.of(
                bytes(out -> Util.writePageHeader(dictionary, out)),
                bytes(out -> Util.writePageHeader(first, out)),
                bytes(out -> Util.writePageHeader(second, out)));
    }

    static byte[] offsetIndex() throws IOException {
        OffsetIndex index = new OffsetIndex(List.of(new PageLocation(4, 30, 0), new PageLocation(34, 300, 7)))
                .setUnencoded_byte_array_data_bytes(List.of(5L, 6L));
        return bytes(out -> Util.writeOffsetIndex(index, out));
    }

    static byte[] columnIndex() throws IOException {
        List<ByteBuffer> bounds = List.of(ByteBuffer.allocate(8), ByteBuffer.allocate(0));
        ColumnIndex index = new ColumnIndex(List.of(false, true), bounds, bounds, BoundaryOrder.ASCENDING)
                .setNull_counts(List.of(0L, 7L))
                .setDefinition_level_histograms(List.of(0L, 7L, 7L, 0L));
        return bytes(out -> Util.writeColumnIndex(index, out));
    }

    /** A whole file, whose pages are zeros. */
    static byte[] file() {
        var header = new org.apache.parquet.hadoop.metadata.FileMetaData(
                SCHEMA, Map.of("key", "value"), "parquet-mr version 1.7.0 (build abc)");
        FileMetaData footer =
                new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(header, List.of()));
        RowGroup rowGroup = new RowGroup(
                        TYPES.stream().map(MetadataSeeds::chunk).toList(), 100, 9)
                .setSorting_columns(List.of(new SortingColumn(0, true, false)));
        return FooterFixtures.file(footer.setRow_groups(List.of(rowGroup)).setNum_rows(9));
    }

    private static ColumnChunk chunk(Type type) {
        List<String> path = List.of(SCHEMA.getPaths().get(TYPES.indexOf(type)));
        ColumnMetaData metadata = new ColumnMetaData(
                        type,
                        List.of(Encoding.RLE, Encoding.RLE_DICTIONARY),
                        path,
                        CompressionCodec.ZSTD,
                        9,
                        40,
                        30,
                        14)
                .setDictionary_page_offset(4)
                .setStatistics(statistics())
                .setKey_value_metadata(List.of(new KeyValue("bare")))
                .setEncoding_stats(List.of(new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, 1)))
                .setSize_statistics(new SizeStatistics().setUnencoded_byte_array_data_bytes(20))
                .setBloom_filter_offset(34)
                .setBloom_filter_length(10);
        return new ColumnChunk(0)
                .setMeta_data(metadata)
                .setColumn_index_offset(44)
                .setColumn_index_length(10)
                .setOffset_index_offset(54)
                .setOffset_index_length(10);
    }

    private static Statistics statistics() {
        byte[] bound = new byte[8];
        return new Statistics()
                .setMin(bound)
                .setMax(bound)
                .setMin_value(bound)
                .setMax_value(bound)
                .setNull_count(0);
    }

    private static byte[] bytes(Writing writing) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writing.to(out);
        return out.toByteArray();
    }
}
