package dev.marquetry.rewrite;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.marquetry.oracle.Plain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** A file of one column, {@code c}, whose page bodies are given in hexadecimal. */
final class HandBuiltFile {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    private final SchemaElement leaf;
    private final CompressionCodec codec;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private int chunkStart = MAGIC.length;
    private int entries;

    HandBuiltFile(FieldRepetitionType repetition, Type type, CompressionCodec codec) {
        this.leaf = new SchemaElement("c").setType(type).setRepetition_type(repetition);
        this.codec = codec;
        bytes.writeBytes(MAGIC);
    }

    HandBuiltFile dictionary(int count, String body) throws IOException {
        PageHeader header = new PageHeader().setType(PageType.DICTIONARY_PAGE);
        return add(header.setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN)), 0, body);
    }

    HandBuiltFile page(int count, Encoding levels, Encoding values, String body) throws IOException {
        PageHeader header = new PageHeader().setType(PageType.DATA_PAGE);
        return add(header.setData_page_header(new DataPageHeader(count, values, levels, levels)), count, body);
    }

    HandBuiltFile page(DataPageHeaderV2 second, String body) throws IOException {
        PageHeader header = new PageHeader().setType(PageType.DATA_PAGE_V2);
        return add(header.setData_page_header_v2(second), second.num_values, body);
    }

    HandBuiltFile endRowGroup(int rows) {
        int size = bytes.size() - chunkStart;
        ColumnMetaData chunk = new ColumnMetaData(
                leaf.type, List.of(Encoding.PLAIN), List.of("c"), codec, entries, size, size, chunkStart);
        rowGroups.add(new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), size, rows));
        chunkStart = bytes.size();
        entries = 0;
        return this;
    }

    Path write(String createdBy, Path file) throws IOException {
        long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
        List<SchemaElement> schema = List.of(new SchemaElement("table").setNum_children(1), leaf);
        Util.writeFileMetaData(new FileMetaData(1, schema, rows, rowGroups).setCreated_by(createdBy), bytes);
        bytes.writeBytes(Plain.int32(bytes.size() - chunkStart));
        bytes.writeBytes(MAGIC);
        return Files.write(file, bytes.toByteArray());
    }

    private HandBuiltFile add(PageHeader header, int count, String hex) throws IOException {
        byte[] body = HexFormat.of().parseHex(hex.replace(" ", ""));
        Util.writePageHeader(header.setCompressed_page_size(body.length).setUncompressed_page_size(body.length), bytes);
        bytes.writeBytes(body);
        entries += count;
        return this;
    }
}
