package dev.marquetry.internal.parquet.bloom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.encoding.Pages;
import dev.marquetry.internal.parquet.encoding.ReferencePage;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BloomFilterTest {
    private static final String HEADER_OF_1024_BYTES = "15 80 10 1c 1c 00 00 1c 1c 00 00 1c 1c 00 00 00";

    @ParameterizedTest
    @EnumSource(names = {"INT32", "INT64", "DOUBLE", "BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"})
    void foldsToTheBitsThatParquetJavaSets(PhysicalType type) throws IOException {
        ByteSource plain = Pages.source(ReferencePage.of(Encoding.PLAIN, type, 1000));
        BloomFilter filter = BloomFilter.forDistinctValues(50_000, Pages.arena());
        filter.addPlain(Pages.column(type), plain, 1000);
        ByteArrayInputStream written = new ByteArrayInputStream(Pages.written(filter::write));
        BloomFilterHeader header = Util.readBloomFilterHeader(written);
        assertThat(header.numBytes).isIn(1024, 2048);

        BlockSplitBloomFilter reference = new BlockSplitBloomFilter(header.numBytes);
        while (plain.remaining() > 0) {
            int length = type == PhysicalType.BYTE_ARRAY
                    ? (int) plain.readLittleEndian(4)
                    : Pages.column(type).typeLength();
            reference.insertHash(reference.hash(Binary.fromConstantByteArray(Pages.bytes(plain.slice(length)))));
        }
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        reference.writeTo(expected);
        assertThat(written.readAllBytes()).isEqualTo(expected.toByteArray());
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 32", "1, 1000000, 32", "24000, 24000, 32768", "24000, 1000000, 32768", "27000, 1000000, 65536"})
    void takesTheSmallestSizeThatKeepsOnePercent(int distinct, long atMost, int length) throws IOException {
        BloomFilter filter = BloomFilter.forDistinctValues(atMost, Pages.arena());
        byte[] plain = Pages.written(out -> LongStream.range(0, distinct).forEach(i -> out.writeLittleEndian(i, 8)));
        filter.addPlain(Pages.column(PhysicalType.INT64), Pages.source(plain), distinct);
        ByteArrayInputStream written = new ByteArrayInputStream(Pages.written(filter::write));
        assertThat(Util.readBloomFilterHeader(written).numBytes).isEqualTo(length);

        BlockSplitBloomFilter reference = new BlockSplitBloomFilter(written.readAllBytes());
        assertThat(LongStream.range(0, distinct)
                        .filter(i -> reference.findHash(reference.hash(i)))
                        .count())
                .isEqualTo(distinct);
        assertThat(LongStream.range(-50_000, 0)
                        .filter(i -> reference.findHash(reference.hash(i)))
                        .count())
                .isLessThan(550);
    }

    @Test
    void findsThePublishedHashes() throws IOException {
        BlockSplitBloomFilter reference = new BlockSplitBloomFilter(1024);
        reference.insertHash(0xef46db3751d8e999L);
        reference.insertHash(0x26c7827d889f6da3L);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        stored.write(Pages.hex(HEADER_OF_1024_BYTES));
        reference.writeTo(stored);
        ByteSource source = Pages.source(stored.toByteArray());
        BloomFilter filter = BloomFilter.read(source);
        assertThat(source.remaining()).isZero();
        assertThat(List.of("", "hello", "parquet", "hell"))
                .filteredOn(word -> filter.mightContain(("_" + word).getBytes(UTF_8), 1, word.length()))
                .containsExactly("", "hello");
    }

    @ParameterizedTest
    @CsvSource({
        HEADER_OF_1024_BYTES + ", 1024 bytes are declared",
        "15 42 00, cannot have 33 bytes",
        "15 40 1c 2c 00 00 00, unknown algorithm"
    })
    void refusesDamage(String bytes, String message) {
        assertThatThrownBy(() -> BloomFilter.read(Pages.source(Pages.hex(bytes))))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }
}
