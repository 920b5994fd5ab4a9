package dev.marquetry.internal.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesReader;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayReader;
import org.apache.parquet.column.values.plain.BinaryPlainValuesReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeltaEncoderTest {
    static IntStream counts() {
        return IntStream.of(0, 1, 2, 8, 9, 32, 33, 34, 128, 129, 130, 700);
    }

    @ParameterizedTest
    @MethodSource("counts")
    void parquetJavaReadsIntegersOfEveryWidth(int count) throws IOException {
        Random random = new Random(count);
        for (int bits = 1; bits <= 64; bits++) {
            int shift = 64 - bits;
            long[] values = random.longs(count).map(value -> value >> shift).toArray();
            checkIntegers(values, false);
            if (bits <= 32) {
                checkIntegers(values, true);
            }
        }
    }

    @Test
    void extremeDeltasWrapAtTheColumnsWidth() throws IOException {
        checkIntegers(new long[] {Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, 0, Long.MAX_VALUE, -1}, false);
        long[] values = {0, Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, 0, Integer.MAX_VALUE};
        // Strict readers refuse an INT32 minimum or miniblock that needs a 33rd bit.
        assertThat(checkIntegers(values, true)).startsWith(Pages.hex("8001 04 06 00 ffffffff0f 20000000"));
    }

    @Test
    void evenStepsTakeNoBits() throws IOException {
        assertThat(checkIntegers(LongStream.rangeClosed(1, 100).toArray(), false))
                .isEqualTo(Pages.hex("8001 04 64 02 02 00000000"));
    }

    @ParameterizedTest
    @MethodSource("counts")
    void parquetJavaReadsByteArrays(int count) throws IOException {
        ByteSource plain = Pages.source(ReferencePage.of(Encoding.PLAIN, PhysicalType.BYTE_ARRAY, count));
        byte[] lengths = Pages.written(out -> DeltaEncoder.encodeLengths(plain, count, Pages.arena(), out));
        byte[] prefixes = Pages.written(out -> DeltaEncoder.encodePrefixes(plain, count, Pages.arena(), out));
        checkByteArrays(new DeltaLengthByteArrayValuesReader(), lengths, plain, count);
        checkByteArrays(new DeltaByteArrayReader(), prefixes, plain, count);
        assertThat(prefixes).hasSameSizeAs(ReferencePage.of(Encoding.DELTA_BYTE_ARRAY, PhysicalType.BYTE_ARRAY, count));
    }

    private static byte[] checkIntegers(long[] values, boolean int32) throws IOException {
        byte[] page = Pages.written(out -> DeltaEncoder.encodeIntegers(values, values.length, int32, out));
        ByteBufferInputStream in = Pages.stream(page);
        ValuesReader reader = new DeltaBinaryPackingValuesReader();
        reader.initFromPage(values.length, in);
        long[] read = new long[values.length];
        for (int i = 0; i < read.length; i++) {
            read[i] = int32 ? reader.readInteger() : reader.readLong();
        }
        assertThat(read).isEqualTo(values);
        assertThat(in.available()).isZero();
        return page;
    }

    private static void checkByteArrays(ValuesReader reader, byte[] page, ByteSource plain, int count)
            throws IOException {
        ValuesReader expected = new BinaryPlainValuesReader();
        expected.initFromPage(count, Pages.stream(Pages.bytes(plain)));
        reader.initFromPage(count, Pages.stream(page));
        for (int i = 0; i < count; i++) {
            assertThat(reader.readBytes().getBytes())
                    .isEqualTo(expected.readBytes().getBytes());
        }
    }
}
