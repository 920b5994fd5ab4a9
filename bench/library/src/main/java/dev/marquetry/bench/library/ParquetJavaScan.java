package dev.marquetry.bench.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/**
 * {@code FILE THREADS}: scans with parquet-java's column readers, which assemble no record. The library has no threads
 * of its own, so each thread opens the file and takes its share of the row groups.
 */
final class ParquetJavaScan {
    private ParquetJavaScan() {}

    public static void main(String[] arguments) {
        int threads = Integer.parseInt(arguments[1]);
        System.out.println(IntStream.range(0, threads)
                .parallel()
                .mapToLong(first -> sum(Path.of(arguments[0]), first, threads))
                .sum());
    }

    static ParquetFileReader open(Path path) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(path),
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build());
    }

    private static long sum(Path path, int firstRowGroup, int step) {
        long sum = 0;
        try (ParquetFileReader file = open(path)) {
            MessageType schema = file.getFileMetaData().getSchema();
            for (int rowGroup = firstRowGroup; rowGroup < file.getRowGroups().size(); rowGroup += step) {
                try (PageReadStore pages = file.readRowGroup(rowGroup)) {
                    ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                            pages,
                            new DummyRecordConverter(schema).getRootConverter(),
                            schema,
                            file.getFileMetaData().getCreatedBy());
                    for (ColumnDescriptor column : schema.getColumns()) {
                        sum += sum(
                                store.getColumnReader(column),
                                pages.getPageReader(column).getTotalValueCount());
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sum;
    }

    private static long sum(ColumnReader reader, long entries) {
        int defined = reader.getDescriptor().getMaxDefinitionLevel();
        var type = reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
        long sum = 0;
        for (long entry = 0; entry < entries; entry++) {
            if (reader.getCurrentDefinitionLevel() == defined) {
                sum += switch (type) {
                    case INT32 -> Checksum.of(reader.getInteger());
                    case INT64 -> Checksum.of(reader.getLong());
                    case DOUBLE -> Checksum.of(reader.getDouble());
                    default -> sum(reader.getBinary());
                };
            }
            reader.consume();
        }
        return sum;
    }

    private static long sum(Binary value) {
        ByteBuffer view = value.toByteBuffer();
        return Checksum.of(view.array(), view.arrayOffset() + view.position(), view.arrayOffset() + view.limit());
    }
}
