package dev.marquetry.internal.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.Finding;
import dev.marquetry.Marquetry;
import dev.marquetry.SortKey;
import dev.marquetry.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file by parquet-java, whose metadata is then made to lie in one way at a time. */
class MetadataAuditTest {
    private static final int ID = 0;
    private static final int TEXT = 1;
    private static final int CODE = 2;
    private static final int RATIO = 3;
    private static final int PRICE = 4;
    private static final int LIST = 5;

    @TempDir
    static Path folder;

    private static Path original;

    private byte[] bytes;
    private FileMetaData footer;
    private RowGroup rowGroup;
    private final ByteArrayOutputStream forged = new ByteArrayOutputStream();

    @BeforeAll
    static void writeOriginal() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m {
                  required int64 id; optional binary text (STRING); required binary code (STRING);
                  required double ratio; required fixed_len_byte_array(2) price (DECIMAL(4, 0)); repeated int32 list;
                }
                """);
        original = folder.resolve("original.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(original))
                .withType(schema)
                .withPageRowCountLimit(100)
                .withBloomFilterEnabled(true)
                .withMaxBloomFilterBytes(2048)
                .build()) {
            for (int i = 0; i < 1000; i++) {
                Group row = new SimpleGroup(schema).append("id", (long) i).append("code", "c" + i / 50 % 10);
                row.append("ratio", i / 4.0).append("price", Binary.fromConstantByteArray(price(i - 500)));
                if (i % 10 > 0) {
                    row.append("text", "a long common prefix " + (1000 + i));
                    row.append("list", i).append("list", -i);
                }
                writer.write(row);
            }
        }
    }

    @BeforeEach
    void readFooter() throws IOException {
        load(original);
    }

    private void load(Path file) throws IOException {
        bytes = Files.readAllBytes(file);
        footer = Util.readFileMetaData(from(bytes.length - 8 - little(bytes).getInt(bytes.length - 8)));
        rowGroup = footer.row_groups.get(0);
        forged.reset();
        forged.writeBytes(bytes);
    }

    @Test
    void trueClaimsAndLooseBoundsPass() throws IOException {
        statistics(ID).setMin_value(number(-5)).setMax_value(number(5000));
        statistics(TEXT).setMin_value(text("a")).setMax_value(text("b"));
        rowGroup.setSorting_columns(List.of(new SortingColumn(ID, false, false), new SortingColumn(CODE, true, true)));
        assertThat(findings()).isEmpty();
    }

    @Test
    void ourOwnOutputPasses() {
        Path sorted = folder.resolve("sorted.parquet");
        List<SortKey> keys = SortKey.parse("code:desc,text:nulls-first");
        Marquetry.read(original).sortBy(keys).writeTo(sorted);
        assertThat(Marquetry.read(original).sortBy(keys).verifyAgainst(sorted).findings())
                .isEmpty();
    }

    @Test
    void boundsThatLeaveOutAValue() throws IOException {
        statistics(ID).setMax_value(number(998));
        statistics(TEXT).setMin_value(text("a long common prefix 1002"));
        statistics(CODE).setMax_value(text("c8"));
        statistics(RATIO).setMin_value(number(Double.doubleToLongBits(0.25)));
        statistics(PRICE).setMin_value(price(-499));
        statistics(LIST).setMin_value(new byte[4]);
        assertThat(findings()).hasSize(6).allMatch(finding -> finding.endsWith("a value outside the bounds"));
    }

    @Test
    void aWrongCountOfNulls() throws IOException {
        statistics(TEXT).setNull_count(0);
        assertFinds("column text has statistics that do not fit: it holds 100 nulls, not the 0 that are counted");
    }

    @Test
    void aPageBoundThatLeavesOutAValueOfAnEarlierPage() throws IOException {
        changeColumnIndex(CODE, index -> index.max_values.set(7, ByteBuffer.wrap(text("c4"))));
        assertFinds("column code has a column index that does not fit: page 7 holds a value outside the bounds");
    }

    @Test
    void aPageWronglyCalledNull() throws IOException {
        changeColumnIndex(ID, index -> index.null_pages.set(2, true));
        assertFinds("page 2 holds values, but is marked as all null");
    }

    @Test
    void aWrongBoundaryOrder() throws IOException {
        changeColumnIndex(CODE, index -> index.setBoundary_order(BoundaryOrder.ASCENDING));
        assertFinds("bounds leave their declared order at page 5");
    }

    @Test
    void aWrongFirstRow() throws IOException {
        changeOffsetIndex(LIST, index -> index.page_locations.get(3).first_row_index++);
        assertFinds("column list has an offset index that gives page 2 the wrong place or rows");
    }

    @Test
    void aWrongPageOffset() throws IOException {
        changeOffsetIndex(ID, index -> index.page_locations.get(9).offset++);
        assertFinds("column id has an offset index that gives page 9 the wrong place or rows");
    }

    @ParameterizedTest
    @ValueSource(ints = {ID, TEXT, PRICE})
    void aBloomFilterThatLacksAValue(int column) throws IOException {
        byte[] damaged = bytes.clone();
        int bitset = (int) rowGroup.columns.get(column).meta_data.bloom_filter_offset + 32;
        Arrays.fill(damaged, bitset, bitset + 64, (byte) 0);
        rowGroup.columns.get(column).meta_data.unsetBloom_filter_length();
        forged.reset();
        forged.writeBytes(damaged);
        assertFinds("has a Bloom filter that lacks one of its values");
    }

    @Test
    void aFalseDeclaredOrder() throws IOException {
        rowGroup.setSorting_columns(List.of(new SortingColumn(CODE, false, false)));
        assertFinds("row group 0: column code breaks the order that sorting_columns declares, at row 500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a long common prefiw", "a long common prefix 1", "a long", "b long common prefix "})
    void boundsWhoseSharedBytesAValueLacks(String prefix) throws IOException {
        statistics(TEXT).setMin_value(text(prefix + "!")).setMax_value(text(prefix + "9"));
        assertFinds("a value outside the bounds");
    }

    @Test
    void aRowGroupThatThreadsShareIsAuditedOnce() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { required int64 id; }");
        Path large = folder.resolve("large.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(large))
                .withType(schema)
                .build()) {
            for (long id = 0; id < 400_000; id++) {
                writer.write(new SimpleGroup(schema).append("id", id));
            }
        }
        load(large);
        statistics(ID).setMax_value(number(399_998));
        assertThat(texts(Marquetry.read(large).threads(4).verifyAgainst(forge())))
                .singleElement()
                .asString()
                .endsWith("a value outside the bounds");
    }

    private void assertFinds(String ending) throws IOException {
        assertThat(findings()).singleElement().asString().startsWith("METADATA").endsWith(ending);
    }

    /** The audit finds the same where it must read chunks for itself, because they are not compared. */
    private List<String> findings() throws IOException {
        Path file = forge();
        List<String> findings = texts(Marquetry.read(original).verifyAgainst(file));
        assertThat(texts(Marquetry.read(original).columns("ratio").verifyAgainst(file)))
                .filteredOn(finding -> !finding.startsWith("SCHEMA"))
                .isEqualTo(findings);
        return findings;
    }

    private static List<String> texts(Verdict verdict) {
        return verdict.findings().stream().map(Finding::toString).toList();
    }

    private Path forge() throws IOException {
        int start = forged.size();
        Util.writeFileMetaData(footer, forged);
        forged.writeBytes(little(new byte[4]).putInt(forged.size() - start).array());
        forged.writeBytes(text("PAR1"));
        return Files.write(folder.resolve("forged.parquet"), forged.toByteArray());
    }

    private void changeColumnIndex(int column, Consumer<ColumnIndex> change) throws IOException {
        ColumnChunk chunk = rowGroup.columns.get(column);
        ColumnIndex index = Util.readColumnIndex(from(chunk.column_index_offset));
        change.accept(index);
        chunk.setColumn_index_offset(forged.size());
        Util.writeColumnIndex(index, forged);
        chunk.setColumn_index_length(forged.size() - (int) chunk.column_index_offset);
    }

    private void changeOffsetIndex(int column, Consumer<OffsetIndex> change) throws IOException {
        ColumnChunk chunk = rowGroup.columns.get(column);
        OffsetIndex index = Util.readOffsetIndex(from(chunk.offset_index_offset));
        change.accept(index);
        chunk.setOffset_index_offset(forged.size());
        Util.writeOffsetIndex(index, forged);
        chunk.setOffset_index_length(forged.size() - (int) chunk.offset_index_offset);
    }

    private Statistics statistics(int column) {
        return rowGroup.columns.get(column).meta_data.statistics;
    }

    private InputStream from(long offset) {
        return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
    }

    private static ByteBuffer little(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] number(long value) {
        return little(new byte[Long.BYTES]).putLong(value).array();
    }

    private static byte[] price(int value) {
        return new byte[] {(byte) (value >> Byte.SIZE), (byte) value};
    }

    private static byte[] text(String value) {
        return value.getBytes(UTF_8);
    }
}
