package dev.marquetry.internal.parquet.footer;

import static dev.marquetry.internal.parquet.footer.FooterFixtures.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.apache.parquet.VersionParser;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class FooterWriterTest {
    private static final Schema SCHEMA = Schema.of(List.of(
            SchemaElement.group("root", null, 2),
            leaf("number", PhysicalType.FLOAT),
            leaf("text", PhysicalType.BYTE_ARRAY)));
    private static final byte[] ONE = {0, 0, (byte) 0x80, 0x3F};
    private static final byte[] TWO = {0, 0, 0, 0x40};
    private static final List<KeyValue> KEYS = List.of(KeyValue.of("empty", ""), new KeyValue(new byte[] {'k'}, null));
    private static final List<SortingColumn> SORTING = List.of(new SortingColumn(1, true, false));
    private static final WrittenChunk NUMBER = chunk(0, 0, -1);
    private static final WrittenChunk TEXT = chunk(1, 7, 123);

    /** A footer of twenty row groups that uses every field that we write. */
    static byte[] footer(long columnIndexBase, long offsetIndexBase) {
        List<PlacedChunk> chunks = List.of(
                new PlacedChunk(NUMBER, 4, null, new FileRange(0, 5), new FileRange(0, 6)),
                new PlacedChunk(TEXT, 34, new FileRange(71, 9), null, new FileRange(6, 7)));
        byte[] staged = written(out -> {
            for (int i = 0; i < 20; i++) {
                FooterWriter.stageRowGroup(8, chunks, SORTING, out);
            }
        });
        return written(out -> {
            FooterWriter.head(SCHEMA, 160, 20, out);
            ByteSource source = new ByteSource(staged, 0, staged.length);
            while (source.remaining() > 0) {
                FooterWriter.finishRowGroup(source, columnIndexBase, offsetIndexBase, out);
            }
            FooterWriter.tail(SCHEMA, KEYS, out);
        });
    }

    static byte[] columnIndex() {
        return written(out -> FooterWriter.columnIndex(NUMBER, out));
    }

    static byte[] offsetIndex() {
        return written(out -> FooterWriter.offsetIndex(TEXT, 1L << 40, out));
    }

    @Test
    void parquetJavaReadsTheFooter() throws Exception {
        FileMetaData file = Util.readFileMetaData(new ByteArrayInputStream(footer(1L << 33, 1L << 34)));

        assertThat(file.num_rows).isEqualTo(160);
        assertThat(file.column_orders).hasSize(2).allMatch(order -> order.isSetTYPE_ORDER());
        assertThat(file.key_value_metadata).extracting(entry -> entry.value).containsExactly("", null);
        assertThat(VersionParser.parse(file.created_by).hasSemanticVersion()).isTrue();
        assertThat(file.created_by).matches("marquetry version \\S+ \\(build \\w+\\)");
        RowGroup last = file.row_groups.get(19);
        assertThat(List.of(last.file_offset, last.total_compressed_size, last.total_byte_size, last.num_rows))
                .containsExactly(4L, 67L, 180L, 8L);
        assertThat(last.sorting_columns).containsExactly(new org.apache.parquet.format.SortingColumn(1, true, false));
        assertThat(last.isSetOrdinal()).isFalse();

        ColumnChunk number = last.columns.get(0);
        assertThat(number.column_index_offset).isEqualTo(1L << 33);
        assertThat(number.meta_data.isSetDictionary_page_offset()).isFalse();
        assertThat(number.meta_data.statistics.getMin())
                .isEqualTo(ONE)
                .isEqualTo(number.meta_data.statistics.getMin_value());
        assertThat(number.meta_data.statistics.getMax())
                .isEqualTo(TWO)
                .isEqualTo(number.meta_data.statistics.getMax_value());

        assertThat(last.columns.get(1).offset_index_offset).isEqualTo((1L << 34) + 6);
        assertThat(last.columns.get(1).isSetColumn_index_offset()).isFalse();
        ColumnMetaData text = last.columns.get(1).meta_data;
        assertThat(text.path_in_schema).containsExactly("text");
        assertThat(List.of(text.dictionary_page_offset, text.data_page_offset, text.bloom_filter_offset))
                .containsExactly(34L, 41L, 71L);
        assertThat(text.size_statistics.unencoded_byte_array_data_bytes).isEqualTo(123);
        assertThat(text.statistics.isSetMin()).isFalse();
        assertThat(text.statistics.is_min_value_exact).isTrue();
        assertThat(text.statistics.is_max_value_exact).isFalse();
    }

    @Test
    void readsBackWhatItWrote() {
        Footer footer = FooterFixtures.read(FooterFixtures.file(footer(80, 85)));

        assertThat(footer.schema()).isEqualTo(SCHEMA);
        assertThat(footer.keyValues()).isEqualTo(KEYS);
        assertThat(footer.sortingColumns(19)).isEqualTo(SORTING);
        assertThat(footer.chunk(19, 0).statistics()).isEqualTo(NUMBER.statistics());
        assertThat(footer.chunk(19, 1))
                .isEqualTo(new ChunkMetadata(
                        Codec.ZSTD,
                        Set.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY),
                        8,
                        34,
                        37,
                        90,
                        123,
                        new Statistics(ONE, TWO, true, false, 3, -1),
                        TEXT.encodingStats(),
                        KEYS,
                        new FileRange(91, 7),
                        null,
                        new FileRange(71, 9)));
        byte[] bytes = columnIndex();
        ColumnIndex index = ColumnIndex.read(new ByteSource(bytes, 0, bytes.length));
        assertThat(footer.pageStatistics(0, index, 0)).isEqualTo(new Statistics(ONE, TWO, false, false, 0, 0));
        assertThat(footer.pageStatistics(1, index, 1)).isEqualTo(new Statistics(null, null, false, false, 3, 0));
    }

    @Test
    void parquetJavaReadsThePageIndexes() throws IOException {
        var bounds = Util.readColumnIndex(new ByteArrayInputStream(columnIndex()));
        assertThat(bounds.null_pages).containsExactly(false, true);
        assertThat(bounds.min_values).containsExactly(ByteBuffer.wrap(ONE), ByteBuffer.allocate(0));
        assertThat(bounds.max_values).containsExactly(ByteBuffer.wrap(TWO), ByteBuffer.allocate(0));
        assertThat(bounds.null_counts).containsExactly(0L, 3L);
        assertThat(bounds.boundary_order).hasToString("DESCENDING");

        assertThat(Util.readOffsetIndex(new ByteArrayInputStream(offsetIndex())).page_locations)
                .containsExactly(new PageLocation((1L << 40) + 7, 20, 0), new PageLocation((1L << 40) + 27, 10, 5));
    }

    private static SchemaElement leaf(String name, PhysicalType type) {
        return new SchemaElement(type, null, Repetition.OPTIONAL, name, null, null, null, null, -7, null);
    }

    private static WrittenChunk chunk(int column, int dictionarySize, long unencodedBytes) {
        return new WrittenChunk(
                SCHEMA.column(column),
                Codec.ZSTD,
                List.of(
                        new PageEncodingCount(true, Encoding.PLAIN, 1),
                        new PageEncodingCount(false, Encoding.RLE_DICTIONARY, 2)),
                8,
                90,
                dictionarySize,
                List.of(new PageSummary(20, 5, false, 0, 0, ONE, TWO), new PageSummary(10, 3, true, 3, 0, null, null)),
                BoundaryOrder.DESCENDING,
                new Statistics(ONE, TWO, true, false, 3, 0),
                unencodedBytes,
                KEYS);
    }
}
