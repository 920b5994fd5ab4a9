package dev.marquetry.internal.parquet.footer;

import static dev.marquetry.internal.parquet.footer.FooterFixtures.arena;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.file;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.firstChunk;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.footer;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.input;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.leaf;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.metadata;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FooterTest {
    @ParameterizedTest
    @CsvSource({
        "'', is empty",
        "PA, not a Parquet file",
        "id;name;price;quantity, not a Parquet file",
        "ARROW1 and then some batches, an Arrow IPC file",
        "PAR1, truncated",
        "PAR1 and then some pages, truncated",
        "PAR1....zzzzPAR1, declares 2054847098 bytes in a file of 16",
        "PARE........PARE, encrypted"
    })
    void saysWhatAFileIsInstead(String content, String message) {
        assertThatThrownBy(() -> read(content.getBytes(StandardCharsets.US_ASCII)))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesPlaintextFootersOfEncryptedFilesAndSummaryFiles() {
        assertThatThrownBy(() ->
                        footer(file -> file.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1()))))
                .hasMessageContaining("encrypted");
        assertThatThrownBy(() ->
                        footer(file -> file.row_groups.get(0).columns.get(0).setFile_path("part-0")))
                .hasMessageContaining("summary file");
    }

    @Test
    void refusesANameThatIsNotUtf8() {
        byte[] file = file(metadata(leaf(Type.INT32).setName("caf?")));
        file[new String(file, StandardCharsets.ISO_8859_1).indexOf("caf?") + 3] = (byte) 0xE9;
        assertThatThrownBy(() -> read(file)).hasMessageContaining("not UTF-8");
    }

    @Test
    void readsMoreRowGroupsThanAShortCounts() {
        Footer footer = footer(file -> file.setRow_groups(Collections.nCopies(40_000, file.row_groups.get(0))));
        assertThat(footer.rowCount()).isEqualTo(400_000);
        assertThat(footer.chunk(39_999, 0)).isEqualTo(footer.chunk(0, 0));
    }

    @ParameterizedTest
    @CsvSource({"0, 20, 20", "4, 20, 4", "20, 20, 20", "30, 20, 20"})
    void startsAtTheDictionaryOnlyWhenItComesFirst(long dictionary, long data, long start) {
        assertThat(chunk(it -> it.setDictionary_page_offset(dictionary).setData_page_offset(data))
                        .start())
                .isEqualTo(start);
    }

    @Test
    void checksAChunkAgainstTheFileAndTheSchema() {
        assertThatThrownBy(() -> chunk(it -> it.setTotal_compressed_size(Long.MAX_VALUE)))
                .hasMessageStartingWith("row group 0, column c: ")
                .hasMessageContaining("outside the file");
        assertThatThrownBy(() -> chunk(it -> it.setNum_values(11))).hasMessageContaining("11 values for 10 rows");
        assertThatThrownBy(() -> chunk(it -> it.setType(Type.FLOAT)))
                .hasMessageContaining("holds FLOAT where the schema says INT32");
        assertThatThrownBy(() -> footer(file -> file.row_groups.get(0).setColumns(List.of())))
                .hasMessageContaining("0 columns, and the schema 1");
    }

    @Test
    void ignoresAFilterOutsideTheFile() {
        assertThat(chunk(it -> it.setBloom_filter_offset(70)).bloomFilter()).isEqualTo(new FileRange(70, -1));
        assertThat(chunk(it -> it.setBloom_filter_offset(70).setBloom_filter_length(9999))
                        .bloomFilter())
                .isNull();
    }

    @Test
    void sharesSchemasWithTheSameBytes() {
        SchemaCache cache = new SchemaCache();
        List<Schema> schemas = List.of(Type.INT32, Type.INT64, Type.INT32).stream()
                .map(type -> Footer.read(input(file(metadata(leaf(type)))), arena(), cache)
                        .schema())
                .toList();
        assertThat(schemas.get(2)).isSameAs(schemas.get(0)).isNotEqualTo(schemas.get(1));
    }

    @ParameterizedTest
    @CsvSource({
        "parquet-mr, true, false, true",
        "parquet-mr version 1.2.8, true, false, true",
        "parquet-mr version 1.2.9 (build a), false, false, true",
        "parquet-mr version 1.8.0-SNAPSHOT (build a), false, false, true",
        "parquet-mr version 1.8.0 (build a), false, false, false",
        "parquet-mr version 1.10.0, false, false, false",
        "parquet-cpp version 1.5.1-SNAPSHOT, false, true, false",
        "parquet-cpp-arrow version 25.0.0, false, false, false",
        "'', false, false, true"
    })
    void knowsTheFaultsOfWriters(String createdBy, boolean shortChunks, boolean mislabels, boolean carriesPrefix) {
        WriterVersion writer = new WriterVersion(createdBy);
        assertThat(writer.omitsDictionaryHeaderFromChunkSize()).isEqualTo(shortChunks);
        assertThat(writer.mislabelsCompressedV2Pages()).isEqualTo(mislabels);
        assertThat(writer.carriesDeltaPrefixAcrossPages()).isEqualTo(carriesPrefix);
    }

    private static ChunkMetadata chunk(Consumer<ColumnMetaData> change) {
        return footer(file -> change.accept(firstChunk(file))).chunk(0, 0);
    }
}
