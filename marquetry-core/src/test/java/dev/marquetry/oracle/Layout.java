package dev.marquetry.oracle;

import static dev.marquetry.oracle.RandomTable.oneOf;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** How parquet-java lays out a file. */
public record Layout(int rowGroupRows, CompressionCodecName codec, ParquetProperties properties) {
    public static final Layout DEFAULT = new Layout(
            Integer.MAX_VALUE,
            CompressionCodecName.SNAPPY,
            ParquetProperties.builder().build());

    /** The codecs that both parquet-java and Marquetry write. */
    public static final List<CompressionCodecName> CODECS = List.of(
            CompressionCodecName.UNCOMPRESSED,
            CompressionCodecName.SNAPPY,
            CompressionCodecName.GZIP,
            CompressionCodecName.ZSTD,
            CompressionCodecName.LZ4_RAW);

    /** A layout with at most some hundreds of pages in each column of {@code rows} rows. */
    public static Layout random(Random random, int rows) {
        boolean streamSplit = random.nextInt(5) == 0;
        return new Layout(
                1 + rows / oneOf(random, List.of(1, 1, 2, 5, 17)),
                oneOf(random, CODECS),
                ParquetProperties.builder()
                        .withWriterVersion(oneOf(random, List.of(WriterVersion.values())))
                        .withPageSize(oneOf(random, List.of(2 << 10, 16 << 10, 64 << 10)))
                        .withPageRowCountLimit(1 + rows / oneOf(random, List.of(1, 3, 20, 150)))
                        .withMinRowCountForPageSizeCheck(1)
                        .withMaxRowCountForPageSizeCheck(10)
                        .withDictionaryEncoding(random.nextInt(4) > 0)
                        .withDictionaryPageSize(oneOf(random, List.of(100, 4 << 10, 64 << 10)))
                        .withByteStreamSplitEncoding(streamSplit)
                        .withPageWriteChecksumEnabled(random.nextBoolean())
                        .withStatisticsEnabled(random.nextInt(4) > 0)
                        .withSizeStatisticsEnabled(random.nextBoolean())
                        .build());
    }

    public Layout rowGroupRows(int rows) {
        return new Layout(rows, codec, properties);
    }

    public Layout codec(CompressionCodecName name) {
        return new Layout(rowGroupRows, name, properties);
    }

    public Layout with(UnaryOperator<ParquetProperties.Builder> change) {
        return new Layout(
                rowGroupRows,
                codec,
                change.apply(ParquetProperties.copy(properties)).build());
    }
}
