package dev.marquetry.internal.parquet.footer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.parquet.page.PageHeader;
import dev.marquetry.internal.parquet.page.PageType;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares all that we read from the footers of apache/parquet-testing with what parquet-java reads. */
class FooterCorpusTest {
    private static final Path CORPUS = Path.of("../../shared/parquet-testing");

    @TestFactory
    List<DynamicTest> agreesWithParquetJava() throws IOException {
        return files(".parquet").stream()
                .map(file -> DynamicTest.dynamicTest(file.toString(), () -> compare(Files.readAllBytes(file))))
                .toList();
    }

    @TestFactory
    List<DynamicTest> refusesEncryptedFiles() throws IOException {
        return files(".encrypted").stream()
                .map(file -> DynamicTest.dynamicTest(
                        file.toString(),
                        () -> assertThatThrownBy(() -> FooterFixtures.read(Files.readAllBytes(file)))
                                .hasMessageContaining("is encrypted")))
                .toList();
    }

    private static List<Path> files(String suffix) throws IOException {
        assumeTrue(Files.isDirectory(CORPUS));
        try (Stream<Path> paths = Files.walk(CORPUS.toRealPath())) {
            return paths.filter(path -> path.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    private static void compare(byte[] file) throws IOException {
        int start = file.length - 8 - Bytes.getInt(file, file.length - 8);
        FileMetaData expected = Util.readFileMetaData(streamAt(file, start));
        Footer footer = FooterFixtures.read(file);

        byte[] rewritten = FooterFixtures.written(out -> {
            FooterWriter.head(footer.schema(), 0, 0, out);
            FooterWriter.tail(footer.schema(), footer.keyValues(), out);
        });
        assertThat(schemaBytes(rewritten, 0)).isEqualTo(schemaBytes(file, start));
        assertThat(Util.readFileMetaData(streamAt(rewritten, 0)).key_value_metadata)
                .isEqualTo(expected.getKey_value_metadataSize() == 0 ? null : expected.key_value_metadata);
        assertThat(footer.rowGroupCount()).isEqualTo(expected.row_groups.size());
        for (int i = 0; i < footer.rowGroupCount(); i++) {
            RowGroup rowGroup = expected.row_groups.get(i);
            assertThat(footer.rowCount(i)).isEqualTo(rowGroup.num_rows);
            assertThat(footer.sortingColumns(i)).hasSize(rowGroup.getSorting_columnsSize());
            for (Column column : footer.schema().columns()) {
                ChunkMetadata chunk = footer.chunk(i, column.index());
                compareChunk(chunk, rowGroup.columns.get(column.index()));
                comparePages(chunk, file);
                compareIndexes(chunk, file);
            }
        }
    }

    private static void compareChunk(ChunkMetadata chunk, ColumnChunk expected) {
        assertThat(chunk.codec()).hasToString(expected.meta_data.codec.name());
        assertThat(chunk.encodings())
                .map(Encoding::name)
                .hasSameElementsAs(expected.meta_data.encodings.stream()
                        .map(Object::toString)
                        .toList());
        assertThat(chunk.valueCount()).isEqualTo(expected.meta_data.num_values);
        assertThat(chunk.compressedSize()).isEqualTo(expected.meta_data.total_compressed_size);
        assertThat(chunk.uncompressedSize()).isEqualTo(expected.meta_data.total_uncompressed_size);
        assertThat(chunk.encodingStats()).hasSize(expected.meta_data.getEncoding_statsSize());
        assertThat(chunk.keyValues()).hasSize(expected.meta_data.getKey_value_metadataSize());
        assertThat(chunk.statistics() != null).isEqualTo(expected.meta_data.isSetStatistics());
        assertThat(chunk.bloomFilter() != null).isEqualTo(expected.meta_data.isSetBloom_filter_offset());
        assertThat(chunk.offsetIndex() != null).isEqualTo(expected.isSetOffset_index_offset());
        assertThat(chunk.columnIndex() != null).isEqualTo(expected.isSetColumn_index_offset());
    }

    private static void comparePages(ChunkMetadata chunk, byte[] file) throws IOException {
        int position = (int) chunk.start();
        long values = 0;
        while (values < chunk.valueCount()) {
            PageHeader header = PageHeader.read(file, position, file.length - position);
            InputStream stream = streamAt(file, position);
            int size = Util.readPageHeader(stream).compressed_page_size;
            position += header.headerSize() + header.compressedSize();
            assertThat(position).isEqualTo(file.length - stream.available() + size);
            values += header.type() == PageType.DICTIONARY ? 0 : header.valueCount();
        }
        assertThat(values).isEqualTo(chunk.valueCount());
    }

    private static void compareIndexes(ChunkMetadata chunk, byte[] file) throws IOException {
        if (chunk.offsetIndex() != null) {
            var expected =
                    Util.readOffsetIndex(streamAt(file, chunk.offsetIndex().offset())).page_locations;
            OffsetIndex index = OffsetIndex.read(source(file, chunk.offsetIndex()));
            assertThat(index.pageCount()).isEqualTo(expected.size());
            for (int page = 0; page < index.pageCount(); page++) {
                assertThat(new org.apache.parquet.format.PageLocation(
                                index.offset(page), index.size(page), index.firstRow(page)))
                        .isEqualTo(expected.get(page));
            }
        }
        if (chunk.columnIndex() != null) {
            var expected =
                    Util.readColumnIndex(streamAt(file, chunk.columnIndex().offset()));
            ColumnIndex index = ColumnIndex.read(source(file, chunk.columnIndex()));
            assertThat(index.boundaryOrder()).hasToString(expected.boundary_order.name());
            for (int page = 0; page < expected.null_pages.size(); page++) {
                assertThat(index.nullPage(page)).isEqualTo(expected.null_pages.get(page));
                assertThat(ByteBuffer.wrap(index.min(page))).isEqualTo(expected.min_values.get(page));
                assertThat(ByteBuffer.wrap(index.max(page))).isEqualTo(expected.max_values.get(page));
                assertThat(index.nullCount(page))
                        .isEqualTo(expected.isSetNull_counts() ? expected.null_counts.get(page) : -1);
            }
        }
    }

    /** The schema follows the version in every footer. */
    private static byte[] schemaBytes(byte[] bytes, int footerStart) {
        ThriftReader in = new ThriftReader(bytes, footerStart, bytes.length - footerStart);
        int version = in.firstField();
        in.skip(version);
        int start = in.position();
        in.skip(in.nextField(version));
        return in.copySince(start);
    }

    private static ByteSource source(byte[] file, FileRange range) {
        return new ByteSource(file, (int) range.offset(), range.length());
    }

    private static InputStream streamAt(byte[] file, long offset) {
        return new ByteArrayInputStream(file, (int) offset, file.length - (int) offset);
    }
}
