package dev.marquetry.oracle;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** Writes and reads tables through parquet-java's column API, which keeps levels and raw values. */
public final class ParquetJava {
    /** Shared, because each one parses Hadoop's defaults. */
    private static final Configuration HADOOP = new Configuration();

    private ParquetJava() {}

    public static Path write(Table table, Path file) {
        return write(table, Layout.DEFAULT, file);
    }

    public static Path write(Table table, Layout layout, Path file) {
        // The factory of encoders is a singleton, which follows whichever properties were built last.
        layout.properties().getValuesWriterFactory().initialize(layout.properties());
        CodecFactory codecs = new CodecFactory(HADOOP, 1 << 12);
        try (ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(file),
                table.schema(),
                ParquetFileWriter.Mode.OVERWRITE,
                Long.MAX_VALUE,
                0,
                null,
                layout.properties())) {
            writer.start();
            for (int from = 0, rows; from < table.rows(); from += rows) {
                rows = Math.min(table.rows() - from, layout.rowGroupRows());
                writeRowGroup(table.slice(from, from + rows), layout, codecs, writer);
            }
            writer.end(layout.properties().getExtraMetaData());
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            codecs.release();
        }
    }

    /** All rows of a file, with page checksums verified. */
    public static Table read(Path file) {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new CodecFactory(HADOOP, 0))
                .usePageChecksumVerification()
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<ColumnDescriptor> leaves = schema.getColumns();
            List<List<List<Entry>>> columns = new ArrayList<>();
            leaves.forEach(leaf -> columns.add(new ArrayList<>()));
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        pages,
                        new DummyRecordConverter(schema).getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
                for (int i = 0; i < leaves.size(); i++) {
                    long entries = pages.getPageReader(leaves.get(i)).getTotalValueCount();
                    readChunk(store.getColumnReader(leaves.get(i)), entries, columns.get(i));
                }
            }
            return new Table(schema, columns);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The footer as it is stored, with nothing interpreted. */
    public static FileMetaData footer(Path file) {
        byte[] bytes = bytesOf(file);
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(bytes, footerStart(bytes), bytes.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] bytesOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int footerStart(byte[] file) {
        return file.length - 8 - Plain.view(file).getInt(file.length - 8);
    }

    private static void writeRowGroup(
            Table table, Layout layout, CompressionCodecFactory codecs, ParquetFileWriter writer) throws IOException {
        BytesInputCompressor compressor = codecs.getCompressor(layout.codec());
        ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                compressor,
                table.schema(),
                HeapByteBufferAllocator.getInstance(),
                64,
                layout.properties().getPageWriteChecksumEnabled());
        try (ColumnWriteStore store = layout.properties().newColumnWriteStore(table.schema(), pages, pages)) {
            List<ColumnDescriptor> leaves = table.schema().getColumns();
            List<ColumnWriter> writers =
                    leaves.stream().map(store::getColumnWriter).toList();
            for (int row = 0; row < table.rows(); row++) {
                for (int i = 0; i < leaves.size(); i++) {
                    for (Entry entry : table.columns().get(i).get(row)) {
                        writeEntry(entry, leaves.get(i), writers.get(i));
                    }
                }
                store.endRecord();
            }
            writer.startBlock(table.rows());
            store.flush();
            pages.flushToFileWriter(writer);
            writer.endBlock();
        }
    }

    private static void writeEntry(Entry entry, ColumnDescriptor leaf, ColumnWriter writer) {
        int repetition = entry.repetition();
        int definition = entry.definition();
        byte[] value = entry.value();
        if (value == null) {
            writer.writeNull(repetition, definition);
            return;
        }
        switch (leaf.getPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> writer.write(value[0] != 0, repetition, definition);
            case INT32 -> writer.write(Plain.view(value).getInt(), repetition, definition);
            case INT64 -> writer.write(Plain.view(value).getLong(), repetition, definition);
            case FLOAT -> writer.write(Plain.view(value).getFloat(), repetition, definition);
            case DOUBLE -> writer.write(Plain.view(value).getDouble(), repetition, definition);
            default -> writer.write(Binary.fromConstantByteArray(value), repetition, definition);
        }
    }

    private static void readChunk(ColumnReader reader, long entries, List<List<Entry>> rows) {
        List<Entry> row = null;
        for (long i = 0; i < entries; i++, reader.consume()) {
            int definition = reader.getCurrentDefinitionLevel();
            if (reader.getCurrentRepetitionLevel() == 0) {
                row = new ArrayList<>(1);
                rows.add(row);
            }
            byte[] value = definition == reader.getDescriptor().getMaxDefinitionLevel() ? readValue(reader) : null;
            row.add(new Entry(reader.getCurrentRepetitionLevel(), definition, value));
        }
    }

    private static byte[] readValue(ColumnReader reader) {
        return switch (reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> Plain.number(reader.getBoolean() ? 1 : 0, 1);
            case INT32 -> Plain.int32(reader.getInteger());
            case INT64 -> Plain.int64(reader.getLong());
            case FLOAT -> Plain.int32(Float.floatToRawIntBits(reader.getFloat()));
            case DOUBLE -> Plain.float64(reader.getDouble());
            case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> reader.getBinary().getBytes();
        };
    }
}
