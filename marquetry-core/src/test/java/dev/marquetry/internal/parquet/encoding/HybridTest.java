package dev.marquetry.internal.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HybridTest {
    private static final int[] COUNTS = {0, 1, 7, 8, 9, 31, 32, 33, 127, 128, 129, 2500};
    private static final int[] LONGEST_RUNS = {1, 12, 90};

    private final Random random = new Random(1);

    static IntStream widths() {
        return IntStream.rangeClosed(0, 32);
    }

    @Test
    void packsAndUnpacksEveryWidthBitForBit() {
        for (int width = 0; width <= 64; width++) {
            for (int count : COUNTS) {
                checkPacking(width, runs(count, width, 1));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("widths")
    void readsAndSkipsWhatParquetJavaWrites(int width) throws IOException {
        for (int count : COUNTS) {
            for (int longestRun : LONGEST_RUNS) {
                long[] values = runs(count, width, longestRun);
                HybridDecoder decoder = new HybridDecoder(Pages.source(referenceEncoding(values, width)), width);
                long[] read = new long[count];
                for (int at = 0; at < count; ) {
                    int step = Math.min(count - at, random.nextInt(70));
                    if (random.nextInt(4) == 0) {
                        decoder.skip(step);
                        System.arraycopy(values, at, read, at, step);
                    } else {
                        decoder.read(read, at, step);
                    }
                    at += step;
                }
                assertThat(read).isEqualTo(values);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void readsLevelsAsBytesFromAnyPlace(int width) throws IOException {
        byte[] read = new byte[100];
        for (int longestRun : LONGEST_RUNS) {
            long[] values = runs(2500, width, longestRun);
            HybridDecoder decoder = new HybridDecoder(Pages.source(referenceEncoding(values, width)), width);
            for (int at = 0, step; at < values.length; at += step) {
                step = Math.min(values.length - at, random.nextInt(70));
                decoder.read(read, step);
                assertThat(IntStream.range(0, step).mapToLong(i -> read[i]).toArray())
                        .isEqualTo(Arrays.copyOfRange(values, at, at + step));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("widths")
    void parquetJavaReadsAStreamWrittenInBatches(int width) throws IOException {
        for (int count : COUNTS) {
            for (int longestRun : LONGEST_RUNS) {
                long[] values = runs(count, width, longestRun);
                ByteArrayInputStream in = new ByteArrayInputStream(Pages.written(out -> {
                    for (int at = 0; at < count; ) {
                        int step = Math.min(count - at, 8 * random.nextInt(30));
                        HybridEncoder.encode(Arrays.copyOfRange(values, at, at + step), step, width, out);
                        at += step;
                    }
                }));
                assertThat(referenceDecoding(in, count, width)).isEqualTo(values);
                assertThat(in.available()).isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
    void parquetJavaReadsLevelsOfEveryLengthFromAnyPlace(int width) throws IOException {
        for (int count = 0; count < 300; count++) {
            for (int longestRun : LONGEST_RUNS) {
                int from = random.nextInt(20);
                int to = from + count;
                int middle = from + 8 * random.nextInt(count / 8 + 1);
                long[] values = runs(to + 8, width, longestRun);
                byte[] levels = new byte[values.length + Arena.PADDING];
                IntStream.range(0, values.length).forEach(i -> levels[i] = (byte) values[i]);
                ByteArrayInputStream in = new ByteArrayInputStream(Pages.written(out -> {
                    LevelEncoder.encode(levels, from, middle, width, out);
                    LevelEncoder.encode(levels, middle, to, width, out);
                }));
                assertThat(referenceDecoding(in, count, width)).isEqualTo(Arrays.copyOfRange(values, from, to));
                assertThat(in.available()).isZero();
            }
        }
    }

    @Test
    void levelsThatRepeatTakeOneRun() {
        assertThat(Pages.written(out -> LevelEncoder.encode(new byte[4096 + Arena.PADDING], 0, 4096, 1, out)))
                .isEqualTo(Pages.hex("8040 00"));
    }

    @ParameterizedTest
    @MethodSource("widths")
    void looksUpWordsOfEveryLengthFromAnyPlace(int width) throws IOException {
        long[] table = random.longs(1L << Math.min(width, 16)).toArray();
        for (int bytes = 1; bytes <= Long.BYTES; bytes++) {
            long[] indexes = runs(1000, Math.min(width, 16), LONGEST_RUNS[bytes % 2]);
            HybridDecoder decoder = new HybridDecoder(Pages.source(referenceEncoding(indexes, width)), width);
            byte[] found = new byte[indexes.length * bytes + Arena.PADDING];
            for (int at = 0, step; at < indexes.length; at += step) {
                step = Math.min(indexes.length - at, random.nextInt(70));
                decoder.lookUp(table, table.length, step, found, at, bytes);
            }
            byte[] expected = new byte[indexes.length * bytes];
            for (int i = 0; i < expected.length; i++) {
                expected[i] = (byte) (table[(int) indexes[i / bytes]] >> (8 * (i % bytes)));
            }
            assertThat(Arrays.copyOf(found, expected.length)).isEqualTo(expected);
        }
    }

    /** The table is longer than the dictionary, as a pooled array is. The last place makes the index a repeat. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 14, 15, 16, 31, 32})
    void refusesAnIndexPastTheDictionaryInEveryPlace(int width) throws IOException {
        int size = (int) Math.min(Bytes.mask(width), 3);
        for (long index : new long[] {size, Bytes.mask(width)}) {
            for (int place = 0; place <= 7; place++) {
                long[] indexes = new long[place < 7 ? 7 : 40];
                Arrays.fill(indexes, place % 7, place < 7 ? place + 1 : 40, index);
                HybridDecoder decoder = new HybridDecoder(Pages.source(referenceEncoding(indexes, width)), width);
                assertThatThrownBy(() -> decoder.lookUp(new long[256], size, indexes.length, new byte[256], 0, 2))
                        .isInstanceOf(Failure.class)
                        .hasMessageContaining("entry " + index + " of a dictionary that has " + size);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 8, 13, 20})
    void isAsSmallAsParquetJavaAndNoLargerThanPacking(int width) throws IOException {
        for (int longestRun : new int[] {1, 12, 40, 1000}) {
            long[] values = runs(8192, width, longestRun);
            int size = Pages.written(out -> HybridEncoder.encode(values, values.length, width, out)).length;
            assertThat(size)
                    .isLessThanOrEqualTo(1024 * width + 3)
                    .isLessThanOrEqualTo(referenceEncoding(values, width).length * 11 / 10);
        }
    }

    @Test
    void showsRunsAndToleratesEmptyAndUnpaddedOnes() {
        // No values, 300 sevens, then a group of 3-bit values that is cut after 2 of its 3 bytes.
        HybridDecoder decoder = new HybridDecoder(Pages.source(Pages.hex("00 00 d804 07 03 88c6")), 3);
        assertThat(decoder.nextRun()).isEqualTo(300);
        assertThat(decoder.isRepeat()).isTrue();
        assertThat(decoder.repeatedValue()).isEqualTo(7);
        decoder.skip(301);
        assertThat(decoder.nextRun()).isEqualTo(4);
        assertThat(decoder.isRepeat()).isFalse();
        long[] values = new long[4];
        decoder.read(values, 0, 4);
        assertThat(values).containsExactly(1, 2, 3, 4);
        assertThatThrownBy(decoder::nextRun).hasMessageContaining("ends before its last value");
    }

    @ParameterizedTest
    @CsvSource({"33, 0200, 32 is the most", "2, 0204, wider than 2 bits", "9, 0201, only 1 remain"})
    void refusesDamage(int width, String bytes, String message) {
        assertThatThrownBy(() -> new HybridDecoder(Pages.source(Pages.hex(bytes)), width).nextRun())
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7})
    void convertsDeprecatedLevels(int width) {
        for (int count : COUNTS) {
            long[] levels = runs(count, width, 12);
            ByteBitPackingValuesWriter writer = new ByteBitPackingValuesWriter((1 << width) - 1, Packer.BIG_ENDIAN);
            Arrays.stream(levels).forEach(level -> writer.writeInteger((int) level));
            byte[] packed = Pages.bytes(writer);
            ByteSource page = Pages.source(Arrays.copyOf(packed, packed.length + 5));
            long[] read = new long[count];
            new HybridDecoder(BitPackedLevels.toHybrid(page, count, width, Pages.arena()), width).read(read, 0, count);
            assertThat(read).isEqualTo(levels);
            assertThat(page.remaining()).isEqualTo(5);
        }
    }

    private void checkPacking(int width, long[] values) {
        int first = random.nextInt(Math.min(values.length, 20) + 1);
        int count = values.length - first;
        BitSet bits = new BitSet();
        for (int bit = 0; bit < count * width; bit++) {
            bits.set(bit, (values[first + bit / width] >>> (bit % width) & 1) != 0);
        }
        byte[] expected = Arrays.copyOf(bits.toByteArray(), (count * width + 7) / 8);
        assertThat(Pages.written(out -> BitPacking.pack(values, first, count, width, out)))
                .isEqualTo(expected);

        int skipped = random.nextInt(Math.min(count, 20) + 1);
        ByteSource source = Pages.source(expected);
        long[] read = values.clone();
        Arrays.fill(read, first + skipped, read.length, -1);
        BitPacking.unpack(source.array(), source.position(), skipped, width, read, first + skipped, count - skipped);
        assertThat(read).isEqualTo(values);
    }

    private long[] runs(int count, int width, int longestRun) {
        long[] values = new long[count];
        for (int at = 0; at < count; ) {
            int end = Math.min(count, at + 1 + random.nextInt(longestRun));
            Arrays.fill(values, at, end, random.nextLong() & Bytes.mask(width));
            at = end;
        }
        return values;
    }

    private static long[] referenceDecoding(ByteArrayInputStream in, int count, int width) throws IOException {
        RunLengthBitPackingHybridDecoder reference = new RunLengthBitPackingHybridDecoder(width, in);
        long[] read = new long[count];
        for (int i = 0; i < count; i++) {
            read[i] = Integer.toUnsignedLong(reference.readInt());
        }
        return read;
    }

    private static byte[] referenceEncoding(long[] values, int width) throws IOException {
        try (RunLengthBitPackingHybridEncoder encoder =
                new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, HeapByteBufferAllocator.getInstance())) {
            for (long value : values) {
                encoder.writeInt((int) value);
            }
            return encoder.toBytes().toInputStream().readAllBytes();
        }
    }
}
