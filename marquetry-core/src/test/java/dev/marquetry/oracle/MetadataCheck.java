package dev.marquetry.oracle;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;

/** Holds all that a written file says of itself against its pages and values, and accounts for each of its bytes. */
public final class MetadataCheck {
    private interface Parser<T> {
        T parse(ByteArrayInputStream bytes) throws IOException;
    }

    private final byte[] file;
    private final FileMetaData footer;

    /** The end of each structure that was read, by its start. */
    private final TreeMap<Long, Long> extents = new TreeMap<>();

    private final boolean copies;

    private MetadataCheck(Path path, boolean copies) {
        this.copies = copies;
        this.file = ParquetJava.bytesOf(path);
        this.footer = ParquetJava.footer(path);
    }

    /** Checks a file that was sorted by {@code keys}, and returns its rows as parquet-java reads them. */
    public static Table readChecked(Path path, List<OrderBy> keys) {
        return readChecked(path, keys, false);
    }

    /** With {@code copies}, chunks may be parquet-java's, whose bounds are shorter and not known to be exact. */
    public static Table readChecked(Path path, List<OrderBy> keys, boolean copies) {
        Table table = ParquetJava.read(path);
        new MetadataCheck(path, copies).checkFile(table, keys);
        return table;
    }

    private void checkFile(Table table, List<OrderBy> keys) {
        assertThat(new String(file, 0, 4, US_ASCII)).isEqualTo("PAR1");
        assertThat(footer.created_by).matches("marquetry version \\S+ \\(build \\S+\\)");
        assertThat(footer.num_rows).isEqualTo(table.rows());
        assertThat(footer.column_orders).hasSameSizeAs(table.columns()).allMatch(ColumnOrder::isSetTYPE_ORDER);
        int row = 0;
        for (RowGroup rowGroup : footer.row_groups) {
            assertThat(rowGroup.num_rows).isPositive();
            checkRowGroup(rowGroup, table.slice(row, row + (int) rowGroup.num_rows), keys);
            row += (int) rowGroup.num_rows;
        }
        assertThat(row).isEqualTo(table.rows());
        long position = 4;
        for (Map.Entry<Long, Long> extent : extents.entrySet()) {
            assertThat(extent.getKey()).as("no gap and no overlap").isEqualTo(position);
            position = extent.getValue();
        }
        assertThat(position).isEqualTo(ParquetJava.footerStart(file));
    }

    private void checkRowGroup(RowGroup rowGroup, Table rows, List<OrderBy> keys) {
        List<SchemaElement> elements = footer.schema.stream()
                .filter(element -> element.type != null && element.num_children == 0)
                .toList();
        List<ColumnDescriptor> leaves = rows.schema().getColumns();
        assertThat(rowGroup.columns).hasSameSizeAs(leaves);
        long compressed = 0;
        long uncompressed = 0;
        for (int i = 0; i < leaves.size(); i++) {
            ColumnChunk chunk = rowGroup.columns.get(i);
            assertThat(chunk.meta_data.type).isEqualTo(elements.get(i).type);
            try {
                checkChunk(
                        chunk,
                        leaves.get(i),
                        new StatisticsCheck(leaves.get(i), elements.get(i), copies),
                        rows.columns().get(i));
            } catch (AssertionError e) {
                throw new AssertionError("in " + leaves.get(i) + ": " + e.getMessage(), e);
            }
            compressed += chunk.meta_data.total_compressed_size;
            uncompressed += chunk.meta_data.total_uncompressed_size;
        }
        assertThat(rowGroup.file_offset).isEqualTo(startOf(rowGroup.columns.get(0).meta_data));
        assertThat(rowGroup.total_compressed_size).isEqualTo(compressed);
        assertThat(rowGroup.total_byte_size).isEqualTo(uncompressed);
        checkSortingColumns(rowGroup, rows, keys);
    }

    /** The claim is true, and names each key once, up to the first that the format cannot order. */
    private static void checkSortingColumns(RowGroup rowGroup, Table rows, List<OrderBy> keys) {
        List<OrderBy> claimed = new ArrayList<>();
        for (SortingColumn key :
                rowGroup.isSetSorting_columns() ? rowGroup.sorting_columns : List.<SortingColumn>of()) {
            claimed.add(new OrderBy(key.column_idx, key.descending, key.nulls_first));
        }
        List<ColumnDescriptor> leaves = rows.schema().getColumns();
        assertThat(claimed)
                .as("sorting_columns")
                .isEqualTo(keys.stream()
                        .takeWhile(key -> ValueOrder.of(leaves.get(key.column()).getPrimitiveType()) != ValueOrder.INT96
                                && rowGroup.columns.get(key.column()).meta_data.statistics.nan_count == 0)
                        .toList());
        assertThat(rows.order(claimed)
                        .equals(IntStream.range(0, rows.rows()).boxed().toList()))
                .as("the rows follow %s", claimed)
                .isTrue();
    }

    private void checkChunk(ColumnChunk chunk, ColumnDescriptor leaf, StatisticsCheck check, List<List<Entry>> rows) {
        ColumnMetaData metadata = chunk.meta_data;
        List<Entry> entries = flatten(rows);
        assertThat(metadata.path_in_schema).containsExactly(leaf.getPath());
        assertThat(metadata.num_values).isEqualTo(entries.size());
        OffsetIndex offsets = parse(chunk.offset_index_offset, chunk.offset_index_length, Util::readOffsetIndex);
        List<List<Entry>> pages = new ArrayList<>();
        for (int i = 0; i < offsets.page_locations.size(); i++) {
            long end = i + 1 < offsets.page_locations.size()
                    ? offsets.page_locations.get(i + 1).first_row_index
                    : rows.size();
            pages.add(flatten(rows.subList((int) offsets.page_locations.get(i).first_row_index, (int) end)));
        }
        assertThat(offsets.page_locations.get(0).first_row_index).isZero();
        checkPages(metadata, leaf, offsets.page_locations, pages);
        ColumnIndex index = chunk.isSetColumn_index_offset()
                ? parse(chunk.column_index_offset, chunk.column_index_length, Util::readColumnIndex)
                : null;
        check.checkChunk(metadata.statistics, entries);
        check.checkIndex(index, pages);
        assertThat(metadata.isSetGeospatial_statistics()).isFalse();
        if (metadata.type == Type.BYTE_ARRAY && (!copies || metadata.isSetSize_statistics())) {
            assertThat(metadata.size_statistics.unencoded_byte_array_data_bytes)
                    .isEqualTo(values(entries).stream()
                            .mapToLong(value -> value.length)
                            .sum());
        }
        if (metadata.isSetBloom_filter_offset()) {
            checkBloomFilter(metadata, values(entries));
        }
    }

    private void checkPages(
            ColumnMetaData metadata, ColumnDescriptor leaf, List<PageLocation> locations, List<List<Entry>> pages) {
        Map<List<Object>, Integer> counts = new HashMap<>();
        Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
        long position = startOf(metadata);
        long uncompressed = 0;
        for (int page = metadata.isSetDictionary_page_offset() ? -1 : 0; page < pages.size(); page++) {
            ByteArrayInputStream bytes = from(position);
            PageHeader header = parse(bytes, Util::readPageHeader);
            int headerSize = (int) (file.length - bytes.available() - position);
            int size = headerSize + header.compressed_page_size;
            assertThat(header.isSetCrc()).as("checksum").isTrue();
            assertThat(header.type).isEqualTo(page < 0 ? PageType.DICTIONARY_PAGE : PageType.DATA_PAGE);
            Encoding encoding = page < 0 ? header.dictionary_page_header.encoding : header.data_page_header.encoding;
            if (page >= 0) {
                assertThat(header.data_page_header.num_values)
                        .isPositive()
                        .isEqualTo(pages.get(page).size());
                assertThat(locations.get(page).offset).isEqualTo(position);
                assertThat(locations.get(page).compressed_page_size).isEqualTo(size);
            }
            counts.merge(List.of(header.type, encoding), 1, Integer::sum);
            encodings.add(encoding);
            uncompressed += headerSize + header.uncompressed_page_size;
            position += size;
        }
        extents.put(startOf(metadata), position);
        assertThat(metadata.data_page_offset).isEqualTo(locations.get(0).offset);
        assertThat(metadata.total_compressed_size).isEqualTo(position - startOf(metadata));
        assertThat(metadata.total_uncompressed_size).isEqualTo(uncompressed);
        if (leaf.getMaxDefinitionLevel() > 0 || metadata.encodings.contains(Encoding.RLE)) {
            encodings.add(Encoding.RLE);
        }
        assertThat(metadata.encodings).containsExactlyInAnyOrderElementsOf(encodings);
        assertThat(metadata.encoding_stats).hasSize(counts.size());
        for (PageEncodingStats stats : metadata.encoding_stats) {
            assertThat(counts).containsEntry(List.of(stats.page_type, stats.encoding), stats.count);
        }
    }

    private void checkBloomFilter(ColumnMetaData metadata, List<byte[]> values) {
        BlockSplitBloomFilter filter = parse(metadata.bloom_filter_offset, metadata.bloom_filter_length, bytes -> {
            BloomFilterHeader header = Util.readBloomFilterHeader(bytes);
            assertThat(Integer.bitCount(header.numBytes)).isOne();
            return new BlockSplitBloomFilter(bytes.readNBytes(header.numBytes));
        });
        assertThat(values).allMatch(value -> filter.findHash(filter.hash(Binary.fromConstantByteArray(value))));
        assertThat(IntStream.range(0, 200).filter(i -> filter.findHash(filter.hash(Binary.fromString("absent " + i)))))
                .as("false positives in 200")
                .hasSizeLessThan(20);
    }

    static List<byte[]> values(List<Entry> entries) {
        return entries.stream().map(Entry::value).filter(value -> value != null).toList();
    }

    private static List<Entry> flatten(List<List<Entry>> rows) {
        List<Entry> entries = new ArrayList<>();
        rows.forEach(entries::addAll);
        return entries;
    }

    private static long startOf(ColumnMetaData metadata) {
        return metadata.isSetDictionary_page_offset() ? metadata.dictionary_page_offset : metadata.data_page_offset;
    }

    private <T> T parse(long offset, int length, Parser<T> parser) {
        ByteArrayInputStream bytes = from(offset);
        T parsed = parse(bytes, parser);
        assertThat(file.length - bytes.available() - offset)
                .as("declared length")
                .isEqualTo(length);
        assertThat(extents.put(offset, offset + length)).as("shared bytes").isNull();
        return parsed;
    }

    private static <T> T parse(ByteArrayInputStream bytes, Parser<T> parser) {
        try {
            return parser.parse(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteArrayInputStream from(long offset) {
        return new ByteArrayInputStream(file, (int) offset, file.length - (int) offset);
    }
}
