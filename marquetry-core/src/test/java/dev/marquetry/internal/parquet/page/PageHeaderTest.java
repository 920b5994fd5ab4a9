package dev.marquetry.internal.parquet.page;

import static org.apache.parquet.format.Encoding.BIT_PACKED;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;
import static org.apache.parquet.format.PageType.DATA_PAGE;
import static org.apache.parquet.format.PageType.DATA_PAGE_V2;
import static org.apache.parquet.format.PageType.DICTIONARY_PAGE;
import static org.apache.parquet.format.PageType.INDEX_PAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.footer.Encoding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;

class PageHeaderTest {
    @Test
    void writesTheBytesThatParquetJavaWrites() throws IOException {
        assertThat(written(PageType.DATA))
                .isEqualTo(bytes(
                        header(DATA_PAGE).setCrc(-5).setData_page_header(new DataPageHeader(30, PLAIN, RLE, RLE))));
        assertThat(written(PageType.DICTIONARY))
                .isEqualTo(bytes(header(DICTIONARY_PAGE)
                        .setCrc(-5)
                        .setDictionary_page_header(new DictionaryPageHeader(30, PLAIN))));
    }

    @Test
    void asksForMoreBytesUntilTheHeaderIsWhole() throws IOException {
        byte[] bytes = bytes(header(DATA_PAGE)
                .setCrc(-5)
                .setData_page_header(new DataPageHeader(30, PLAIN, BIT_PACKED, RLE)
                        .setStatistics(new Statistics().setMin_value(new byte[300]))));
        for (int length = 0; length < bytes.length; length++) {
            assertThat(PageHeader.read(bytes, 0, length)).isNull();
        }
        assertThat(PageHeader.read(bytes, 0, bytes.length))
                .isEqualTo(new PageHeader(
                        PageType.DATA,
                        900,
                        70,
                        true,
                        -5,
                        30,
                        Encoding.PLAIN,
                        Encoding.BIT_PACKED,
                        Encoding.RLE,
                        -1,
                        0,
                        0,
                        true,
                        bytes.length));
    }

    @Test
    void readsVersion2AndUnknownPages() throws IOException {
        assertThat(read(header(DATA_PAGE_V2)
                        .setData_page_header_v2(new DataPageHeaderV2(30, 4, 12, PLAIN, 6, 2).setIs_compressed(false))))
                .usingRecursiveComparison()
                .ignoringFields("headerSize")
                .isEqualTo(new PageHeader(
                        PageType.DATA_V2,
                        900,
                        70,
                        false,
                        0,
                        30,
                        Encoding.PLAIN,
                        Encoding.RLE,
                        Encoding.RLE,
                        12,
                        2,
                        6,
                        false,
                        0));
        assertThat(read(header(INDEX_PAGE)).type()).isEqualTo(PageType.OTHER);
    }

    @Test
    void refusesImpossibleHeaders() {
        assertThatThrownBy(() -> read(header(DATA_PAGE))).hasMessageContaining("does not describe");
        assertThatThrownBy(() -> read(header(INDEX_PAGE).setCompressed_page_size(-1)))
                .hasMessageContaining("negative size");
        assertThatThrownBy(() ->
                        read(header(DICTIONARY_PAGE).setDictionary_page_header(new DictionaryPageHeader(-1, PLAIN))))
                .hasMessageContaining("negative count");
        assertThatThrownBy(() -> read(header(DATA_PAGE_V2)
                        .setData_page_header_v2(new DataPageHeaderV2(30, 4, 12, PLAIN, Integer.MAX_VALUE, 2))))
                .hasMessageContaining("do not fit");
    }

    private static org.apache.parquet.format.PageHeader header(org.apache.parquet.format.PageType type) {
        return new org.apache.parquet.format.PageHeader(type, 900, 70);
    }

    private static PageHeader read(org.apache.parquet.format.PageHeader header) throws IOException {
        byte[] bytes = bytes(header);
        return PageHeader.read(bytes, 0, bytes.length);
    }

    private static byte[] bytes(org.apache.parquet.format.PageHeader header) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Util.writePageHeader(header, out);
        return out.toByteArray();
    }

    private static byte[] written(PageType type) {
        ByteSink out = new ByteSink(new Budget(1 << 20).open());
        PageHeader.write(type, 900, 70, -5, 30, Encoding.PLAIN, out);
        return Arrays.copyOf(out.array(), out.size());
    }
}
