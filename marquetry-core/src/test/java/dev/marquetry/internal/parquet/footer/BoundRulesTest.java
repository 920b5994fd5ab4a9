package dev.marquetry.internal.parquet.footer;

import static dev.marquetry.internal.parquet.footer.FooterFixtures.file;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.firstChunk;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.leaf;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.metadata;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundRulesTest {
    private static final HexFormat HEX = HexFormat.of();

    @ParameterizedTest
    @CsvSource(textBlock = """
            # type,     converted, writer,                  fields,     min,      max,      believed
            INT32,      ,         parquet-mr version 1.6.0,  deprecated, 01000000, 02000000, 01000000..02000000
            INT32,      UINT_32,  parquet-mr version 1.15.0, deprecated, 01000000, 02000000,
            INT32,      UINT_32,  parquet-mr version 1.15.0, ordered,    01000000, 02000000, 01000000..02000000
            INT32,      ,         parquet-mr version 1.15.0, unordered,  01000000, 02000000,
            INT32,      ,         parquet-mr version 1.15.0, ordered,    01,       02,
            BYTE_ARRAY, UTF8,     parquet-mr version 1.15.0, deprecated, 61,       62,
            BYTE_ARRAY, UTF8,     parquet-mr version 1.15.0, ordered,    '',       62,       ..62
            BYTE_ARRAY, UTF8,     parquet-mr version 1.9.0,  ordered,    61,       62,
            INT32,      UINT_32,  parquet-cpp version 1.2.0, ordered,    01000000, 02000000,
            BYTE_ARRAY, INTERVAL, parquet-mr version 1.15.0, ordered,    61,       62,
            INT96,      ,         parquet-mr version 1.15.0, ordered,    000000000000000000000000, 000000000000000000000001,
            FLOAT,      ,         parquet-cpp version 1.3.2, ordered,    0000803f, 00000040,
            FLOAT,      ,         parquet-mr version 1.15.0, ordered,    0000803f, 0000c07f,
            FLOAT,      ,         parquet-mr version 1.15.0, ordered,    000080ff, 0000807f, 000080ff..0000807f
            FLOAT,      ,         parquet-mr version 1.15.0, ordered,    00000000, 00000080, 00000080..00000000
            """)
    void believesOnlySoundBounds(
            Type type, ConvertedType converted, String writer, String fields, String min, String max, String believed) {
        FileMetaData metadata =
                metadata(leaf(type).setConverted_type(converted)).setCreated_by(writer);
        var stored = new org.apache.parquet.format.Statistics().setNull_count(3);
        firstChunk(metadata)
                .setStatistics(
                        fields.equals("deprecated")
                                ? stored.setMin(HEX.parseHex(min)).setMax(HEX.parseHex(max))
                                : stored.setMin_value(HEX.parseHex(min)).setMax_value(HEX.parseHex(max)));
        if (!fields.equals("ordered")) {
            metadata.unsetColumn_orders();
        }

        Statistics statistics = read(file(metadata)).chunk(0, 0).statistics();

        boolean none = statistics.min() == null && statistics.max() == null;
        assertThat(none ? null : HEX.formatHex(statistics.min()) + ".." + HEX.formatHex(statistics.max()))
                .isEqualTo(believed);
        assertThat(statistics.nullCount()).isEqualTo(3);
        assertThat(statistics.nanCount()).isEqualTo(-1);
    }

    @ParameterizedTest
    @CsvSource({
        "BYTE_ARRAY, UTF8, parquet-cpp version 1.5.1-SNAPSHOT, false, -1",
        "BYTE_ARRAY, UTF8, parquet-cpp-arrow version 11.0.0, false, -1",
        "BYTE_ARRAY, UTF8, parquet-cpp-arrow version 12.0.0, true, 0",
        "FIXED_LEN_BYTE_ARRAY, DECIMAL, parquet-cpp version 1.5.1-SNAPSHOT, false, 0",
        "FIXED_LEN_BYTE_ARRAY, DECIMAL, parquet-cpp-arrow version 4.0.0, true, 0"
    })
    void oldArrowWritersAreNotBelievedOfBytesOrDecimals(
            Type type, ConvertedType converted, String writer, boolean bounded, long nulls) {
        FileMetaData metadata = metadata(leaf(type)
                        .setConverted_type(converted)
                        .setType_length(1)
                        .setPrecision(2)
                        .setScale(0))
                .setCreated_by(writer);
        firstChunk(metadata)
                .setStatistics(new org.apache.parquet.format.Statistics()
                        .setNull_count(0)
                        .setMin_value(new byte[] {1})
                        .setMax_value(new byte[] {2}));

        Statistics statistics = read(file(metadata)).chunk(0, 0).statistics();

        assertThat(statistics.min() != null).isEqualTo(bounded);
        assertThat(statistics.nullCount()).isEqualTo(nulls);
    }
}
