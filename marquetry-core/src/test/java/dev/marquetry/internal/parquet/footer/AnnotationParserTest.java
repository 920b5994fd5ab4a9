package dev.marquetry.internal.parquet.footer;

import static dev.marquetry.internal.parquet.footer.FooterFixtures.file;
import static dev.marquetry.internal.parquet.footer.FooterFixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnnotationParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean c                             | None[]                            | SIGNED    | same
            int96 c                               | None[]                            | INT96     | same
            binary c (STRING)                     | Text[]                            | BYTES     | same
            binary c (ENUM)                       | Enum[]                            | BYTES     | same
            binary c (JSON)                       | Json[]                            | BYTES     | same
            binary c (BSON)                       | Bson[]                            | BYTES     | same
            binary c (DECIMAL(30,2))              | Decimal[precision=30, scale=2]    | DECIMAL   | same
            int32 c (DECIMAL(9,0))                | Decimal[precision=9, scale=0]     | SIGNED    | same
            int32 c (DATE)                        | Date[]                            | SIGNED    | same
            int32 c (INTEGER(16,false))           | Int[bits=16, signed=false]        | UNSIGNED  | same
            int64 c (INTEGER(64,true))            | Int[bits=64, signed=true]         | SIGNED    | same
            int32 c (TIME(MILLIS,true))           | Time[unit=MILLIS, utc=true]       | SIGNED    | same
            int64 c (TIMESTAMP(MICROS,false))     | Timestamp[unit=MICROS, utc=false] | SIGNED    | Timestamp[unit=MICROS, utc=true]
            int64 c (TIMESTAMP(NANOS,true))       | Timestamp[unit=NANOS, utc=true]   | SIGNED    | None[]
            fixed_len_byte_array(16) c (UUID)     | Uuid[]                            | BYTES     | None[]
            fixed_len_byte_array(2) c (FLOAT16)   | Float16[]                         | FLOAT16   | None[]
            fixed_len_byte_array(12) c (INTERVAL) | Interval[]                        | UNDEFINED | same
            binary c (GEOMETRY)                   | Geometry[]                        | UNDEFINED | None[]
            """)
    void interpretsWhatParquetJavaWrites(String declaration, String meaning, SortOrder order, String convertedOnly) {
        var schema = MessageTypeParser.parseMessageType("message m { optional " + declaration + "; }");
        var header = new org.apache.parquet.hadoop.metadata.FileMetaData(schema, Map.of(), "test");
        FileMetaData metadata =
                new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(header, List.of()));

        Column column = read(file(metadata)).schema().column(0);
        assertThat(column.element().logicalType()).hasToString(meaning);
        assertThat(column.order()).isEqualTo(order);

        metadata.schema.get(1).unsetLogicalType();
        assertThat(read(file(metadata)).schema().column(0).element().logicalType())
                .hasToString(convertedOnly.equals("same") ? meaning : convertedOnly);
    }
}
