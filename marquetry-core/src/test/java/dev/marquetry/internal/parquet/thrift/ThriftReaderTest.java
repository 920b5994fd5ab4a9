package dev.marquetry.internal.parquet.thrift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThriftReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "11 12 00", // true and false
                "13 ff 14 80 01 16 ff ff ff ff ff ff ff ff ff 01 00", // i8, i16 and i64
                "17 00 00 00 00 00 00 f0 3f 00", // a double
                "1d 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 00", // a UUID
                "19 31 01 02 00 1a 18 01 61 19 00 00", // a list of booleans, a set, and an empty list with no type
                "1b 00 1b 01 8c 01 61 15 02 00 00", // an empty map, and one from text to a structure
                "08 fe ff 03 02 00 00 00" // field 32767
            })
    void skipsEveryTypeAndNoticesEveryTruncation(String structure) {
        byte[] bytes = HexFormat.ofDelimiter(" ").parseHex(structure);
        ThriftReader whole = new ThriftReader(bytes, 0, bytes.length);
        whole.skip(Tags.STRUCT);
        assertThat(whole.remaining()).isZero();

        for (int length = 0; length < bytes.length; length++) {
            ThriftReader cut = new ThriftReader(bytes, 0, length);
            assertThatThrownBy(() -> cut.skip(Tags.STRUCT)).isInstanceOf(Failure.class);
            assertThat(cut.exhausted()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(bytes = {0x1C, 0x19})
    void boundsNesting(byte opening) {
        byte[] bytes = new byte[100_000];
        Arrays.fill(bytes, opening);
        assertThatThrownBy(() -> new ThriftReader(bytes, 0, bytes.length).skip(Tags.STRUCT))
                .hasMessageContaining("nest more than");
    }

    @Test
    void refusesAListLongerThanItsBytes() {
        byte[] bytes = HexFormat.of().parseHex("fcffffffff070000");
        assertThatThrownBy(new ThriftReader(bytes, 0, bytes.length)::readListSize)
                .isInstanceOf(Failure.class);
    }
}
