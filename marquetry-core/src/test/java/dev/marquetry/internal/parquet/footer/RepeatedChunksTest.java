package dev.marquetry.internal.parquet.footer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.parquet.thrift.ThriftReader;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SizeStatistics;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** An outline skips the bytes that repeat an earlier chunk's, and must still notice each small change. */
class RepeatedChunksTest {
    private final Random random = new Random(1);

    @Test
    void everyChunkReadsAsParquetJavaWroteIt() throws TException {
        List<ColumnMetaData> chunks = Stream.generate(this::chunk).limit(2000).toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (ColumnMetaData chunk : chunks) {
            new ColumnChunk(sometimes() ? number() : 0)
                    .setMeta_data(chunk)
                    .write(new TCompactProtocol(new TIOStreamTransport(out)));
        }
        ThriftReader in = new ThriftReader(out.toByteArray(), 0, out.size());
        ChunkOutline outline = new ChunkOutline(in, out.toByteArray(), 1);

        for (ColumnMetaData chunk : chunks) {
            outline.read(0);

            Encoding encoding = chunk.getEncodings().get(0);
            assertThat(outline.codecId()).isEqualTo(chunk.getCodec().getValue());
            assertThat(outline.encodingMask()).isEqualTo(1 << encoding.getValue());
            assertThat(List.of(outline.valueCount(), outline.uncompressedSize(), outline.compressedSize()))
                    .containsExactly(
                            chunk.getNum_values(),
                            chunk.getTotal_uncompressed_size(),
                            chunk.getTotal_compressed_size());
            assertThat(outline.dictionaryPageOffset()).isEqualTo(chunk.getDictionary_page_offset());
            assertThat(outline.hasBloomFilter()).isEqualTo(chunk.isSetBloom_filter_offset());
            assertThat(outline.unencodedBytes())
                    .isEqualTo(
                            chunk.isSetSize_statistics()
                                    ? chunk.getSize_statistics().getUnencoded_byte_array_data_bytes()
                                    : -1);
            assertThat(outline.isAllDictionary())
                    .isEqualTo(encoding != Encoding.PLAIN
                            && (!chunk.isSetEncoding_stats()
                                    || chunk.getEncoding_stats().get(0).getEncoding() != Encoding.PLAIN));
        }
        assertThat(in.remaining()).isZero();
    }

    private ColumnMetaData chunk() {
        ColumnMetaData chunk = new ColumnMetaData(
                Type.BYTE_ARRAY,
                List.of(encoding()),
                List.of("column"),
                sometimes() ? CompressionCodec.ZSTD : CompressionCodec.SNAPPY,
                number(),
                number(),
                number(),
                number());
        chunk.setDictionary_page_offset(number());
        chunk.setStatistics(sometimes() ? null : new Statistics().setMin_value(new byte[random.nextInt(200)]));
        chunk.setEncoding_stats(sometimes() ? null : List.of(new PageEncodingStats(PageType.DATA_PAGE, encoding(), 1)));
        SizeStatistics sizes = new SizeStatistics().setUnencoded_byte_array_data_bytes(number());
        sizes.setDefinition_level_histogram(sometimes() ? List.of(number(), 1L) : null);
        chunk.setSize_statistics(random.nextBoolean() ? sizes : null);
        return sometimes() ? chunk.setBloom_filter_offset(4) : chunk;
    }

    private Encoding encoding() {
        return sometimes() ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
    }

    private long number() {
        return random.nextLong(1L << random.nextInt(40));
    }

    private boolean sometimes() {
        return random.nextInt(6) == 0;
    }
}
