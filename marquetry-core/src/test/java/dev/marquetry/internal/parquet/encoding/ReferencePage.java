package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.DoubleByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.FixedLenByteArrayByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.FloatByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.IntegerByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter.LongByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.io.api.Binary;

/** Pages of generated values as parquet-java encodes them. A type and a count always give the same values. */
public final class ReferencePage {
    private static final ByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
    private static final int SLAB = 64;
    private static final int PAGE = 1 << 16;

    private ReferencePage() {}

    public static byte[] of(Encoding encoding, PhysicalType type, int count) {
        return filled(writer(encoding, type), type, count);
    }

    static byte[] filled(ValuesWriter writer, PhysicalType type, int count) {
        Random random = new Random(count);
        byte[] previous = {};
        long number = 0;
        int stepBits = 0;
        for (int i = 0; i < count; i++) {
            // Stretches of steps of one size, from none to those that overflow.
            stepBits = i % 50 == 0 ? Math.max(0, Math.min(64, random.nextInt(96) - 16)) : stepBits;
            number += stepBits == 0 ? 0 : random.nextLong() >> -stepBits;
            switch (type) {
                case BOOLEAN -> writer.writeBoolean((number & 1) != 0);
                case INT32 -> writer.writeInteger((int) number);
                case INT64 -> writer.writeLong(number);
                case FLOAT -> writer.writeFloat((float) random.nextGaussian());
                case DOUBLE -> writer.writeDouble(random.nextGaussian());
                default -> {
                    previous = sharingPrefix(previous, type, random);
                    writer.writeBytes(Binary.fromConstantByteArray(previous));
                }
            }
        }
        return Pages.bytes(writer);
    }

    private static byte[] sharingPrefix(byte[] previous, PhysicalType type, Random random) {
        int length = type == PhysicalType.BYTE_ARRAY ? random.nextInt(48) : Pages.FIXED_LENGTH;
        byte[] value = Arrays.copyOf(previous, length);
        for (int i = random.nextInt(length + 1); i < length; i++) {
            value[i] = (byte) ('a' + random.nextInt(26));
        }
        return value;
    }

    private static ValuesWriter writer(Encoding encoding, PhysicalType type) {
        return switch (encoding) {
            case PLAIN ->
                switch (type) {
                    case BOOLEAN -> new BooleanPlainValuesWriter();
                    case FIXED_LEN_BYTE_ARRAY ->
                        new FixedLenByteArrayPlainValuesWriter(Pages.FIXED_LENGTH, SLAB, PAGE, HEAP);
                    default -> new PlainValuesWriter(SLAB, PAGE, HEAP);
                };
            case RLE -> new RunLengthBitPackingHybridValuesWriter(1, SLAB, PAGE, HEAP);
            case DELTA_BINARY_PACKED ->
                type == PhysicalType.INT32
                        ? new DeltaBinaryPackingValuesWriterForInteger(SLAB, PAGE, HEAP)
                        : new DeltaBinaryPackingValuesWriterForLong(SLAB, PAGE, HEAP);
            case DELTA_LENGTH_BYTE_ARRAY -> new DeltaLengthByteArrayValuesWriter(SLAB, PAGE, HEAP);
            case DELTA_BYTE_ARRAY -> new DeltaByteArrayWriter(SLAB, PAGE, HEAP);
            case BYTE_STREAM_SPLIT ->
                switch (type) {
                    case INT32 -> new IntegerByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
                    case INT64 -> new LongByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
                    case FLOAT -> new FloatByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
                    case DOUBLE -> new DoubleByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
                    default -> new FixedLenByteArrayByteStreamSplitValuesWriter(Pages.FIXED_LENGTH, SLAB, PAGE, HEAP);
                };
            default -> throw new IllegalArgumentException(encoding.name());
        };
    }
}
