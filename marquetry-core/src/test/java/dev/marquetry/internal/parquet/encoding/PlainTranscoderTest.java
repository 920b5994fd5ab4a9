package dev.marquetry.internal.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainTranscoderTest {
    private PlainTranscoder transcoder = new PlainTranscoder();

    @ParameterizedTest
    @CsvSource({
        "PLAIN, INT32",
        "RLE, BOOLEAN",
        "DELTA_BINARY_PACKED, INT32",
        "DELTA_BINARY_PACKED, INT64",
        "DELTA_LENGTH_BYTE_ARRAY, BYTE_ARRAY",
        "DELTA_BYTE_ARRAY, BYTE_ARRAY",
        "DELTA_BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY",
        "BYTE_STREAM_SPLIT, INT32",
        "BYTE_STREAM_SPLIT, INT64",
        "BYTE_STREAM_SPLIT, FLOAT",
        "BYTE_STREAM_SPLIT, DOUBLE",
        "BYTE_STREAM_SPLIT, FIXED_LEN_BYTE_ARRAY"
    })
    void agreesWithParquetJava(Encoding encoding, PhysicalType type) {
        for (int count : new int[] {0, 1, 2, 7, 8, 9, 31, 32, 33, 34, 127, 128, 129, 130, 257, 3000}) {
            assertThat(toPlain(encoding, type, ReferencePage.of(encoding, type, count), count))
                    .isEqualTo(ReferencePage.of(Encoding.PLAIN, type, count));
        }
    }

    @ParameterizedTest
    @CsvSource({"256, 4", "2048, 8", "1024, 1"})
    void readsOtherBlockShapes(int blockSize, int miniblocks) {
        var writer = new DeltaBinaryPackingValuesWriterForLong(
                blockSize, miniblocks, 64, 1 << 16, HeapByteBufferAllocator.getInstance());
        byte[] page = ReferencePage.filled(writer, PhysicalType.INT64, 3000);
        assertThat(toPlain(Encoding.DELTA_BINARY_PACKED, PhysicalType.INT64, page, 3000))
                .isEqualTo(ReferencePage.of(Encoding.PLAIN, PhysicalType.INT64, 3000));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        unused miniblocks of any width | DELTA_LENGTH_BYTE_ARRAY | BYTE_ARRAY | 2 \
          | 8001 04 02 02 00 01ffffff 01000000 61 6263 | 01000000 61 02000000 6263
        an unpadded last miniblock | DELTA_BINARY_PACKED | INT32 | 2 | 8001 04 02 02 00 08000000 05 | 01000000 06000000
        INT32 deltas of 33 bits | DELTA_BINARY_PACKED | INT32 | 2 \
          | 8001 04 02 02 00 21000000 0200000001 | 01000000 03000000
        a count that includes nulls | DELTA_BINARY_PACKED | INT32 | 2 | 8001 04 09 02 02 00000000 | 01000000 02000000
        a page of nulls with no header | DELTA_BYTE_ARRAY | BYTE_ARRAY | 0 | '' | ''
        """)
    void toleratesWriters(String quirk, Encoding encoding, PhysicalType type, int count, String page, String plain) {
        assertThat(toPlain(encoding, type, Pages.hex(page), count)).as(quirk).isEqualTo(Pages.hex(plain));
    }

    @Test
    void carriesAPrefixAcrossPagesOnlyWhenAsked() {
        byte[] abc = Pages.hex("8001 04 01 00  8001 04 01 06  616263");
        byte[] twoSharedThenZ = Pages.hex("8001 04 01 04  8001 04 01 02  7a");
        toPlain(Encoding.DELTA_BYTE_ARRAY, PhysicalType.BYTE_ARRAY, abc, 1);
        assertThatThrownBy(() -> toPlain(Encoding.DELTA_BYTE_ARRAY, PhysicalType.BYTE_ARRAY, twoSharedThenZ, 1))
                .hasMessageContaining("share 2 bytes with one of 0");

        transcoder = new PlainTranscoder(true);
        toPlain(Encoding.DELTA_BYTE_ARRAY, PhysicalType.BYTE_ARRAY, abc, 1);
        assertThat(toPlain(Encoding.DELTA_BYTE_ARRAY, PhysicalType.BYTE_ARRAY, twoSharedThenZ, 1))
                .isEqualTo(Pages.hex("03000000 61627a"));
    }

    @Test
    void readsAlpDoubles() {
        ByteBuffer plain = littleEndian(toPlain(Encoding.ALP, PhysicalType.DOUBLE, AlpPages.doubles(), 10));
        for (double expected : new double[] {333.5, 333.6, 333.7, 333.8, 333.9, 334.0, 334.1, 334.2}) {
            double decimal = Math.rint(expected * 10) * 1e3 * 1e-4;
            assertThat(plain.getDouble()).isEqualTo(decimal);
        }
        assertThat(plain.getDouble(0)).isEqualTo(333.5);
        assertThat(plain.getDouble()).isEqualTo(-7.0);
        assertThat(plain.getLong()).as("a NaN keeps its payload").isEqualTo(0x7FF0_0000_0000_0123L);
        assertThat(plain.remaining()).isZero();
    }

    @Test
    void readsAlpFloatsWithWrappingSums() {
        ByteBuffer plain = littleEndian(toPlain(Encoding.ALP, PhysicalType.FLOAT, AlpPages.floats(), 3));
        assertThat(plain.getFloat()).isEqualTo(-1f * 1e1f * 1e-2f);
        assertThat(plain.getFloat()).isEqualTo(123f * 1e1f * 1e-2f);
        assertThat(plain.getInt()).as("negative zero").isEqualTo(Integer.MIN_VALUE);
        assertThat(plain.remaining()).isZero();
    }

    @ParameterizedTest(name = "{5}")
    @CsvSource(delimiter = '|', textBlock = """
        ALP | INT32 | 1 | 00 | CORRUPT | INT32 values cannot have the encoding ALP
        RLE | BOOLEAN | 1 | ffffffff 0201 | CORRUPT | 4294967295 bytes are declared
        BYTE_STREAM_SPLIT | FLOAT | 1 | 0102030405 | CORRUPT | 5 bytes of split streams
        DELTA_BINARY_PACKED | INT64 | 2 | 8001 00 02 00 | CORRUPT | cannot have 0 miniblocks
        DELTA_BINARY_PACKED | INT64 | 3 | 8001 04 02 00 00 00000000 | CORRUPT | holds 2 delta-encoded
        DELTA_BINARY_PACKED | INT64 | 2 | 8001 04 02 00 00 41000000 | CORRUPT | 65 bits wide
        DELTA_BINARY_PACKED | INT64 | 2000000000 | 8001 04 ffffffff07 00 00 | CORRUPT | cannot hold 2000000000 values
        DELTA_LENGTH_BYTE_ARRAY | BYTE_ARRAY | 1 | 8001 04 01 01 61 | CORRUPT | 4294967295 bytes are declared
        DELTA_BYTE_ARRAY | FIXED_LEN_BYTE_ARRAY | 1 | 8001 04 01 00 8001 04 01 02 61 | CORRUPT | the schema says 7
        ALP | FLOAT | 1 | 01 00 03 01000000 | UNSUPPORTED | ALP mode 1
        ALP | FLOAT | 1 | 00 00 10 01000000 | CORRUPT | 2^16 values
        ALP | FLOAT | 1 | 00 00 03 01000000 04000000 0b 00 0000 00000000 00 | CORRUPT | exponent 11
        ALP | FLOAT | 1 | 00 00 03 01000000 04000000 00 00 0100 00000000 00 0100 00000000 | CORRUPT | exception at 1
        """)
    void refusesDamage(
            Encoding encoding, PhysicalType type, int count, String page, Failure.Kind kind, String message) {
        assertThatThrownBy(() -> toPlain(encoding, type, Pages.hex(page), count))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    private byte[] toPlain(Encoding encoding, PhysicalType type, byte[] page, int count) {
        return Pages.bytes(transcoder.toPlain(encoding, Pages.column(type), Pages.source(page), count, Pages.arena()));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
