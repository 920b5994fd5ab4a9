package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.memory.Bytes;

/**
 * Reads ALP: vectors of floating-point values as packed integers with a decimal scale, and the values that have no
 * such form as raw exceptions. Only the format's own two multiplications, by these literals, give back the same bits.
 */
final class Alp {
    private static final int SMALLEST_LOG = 3;
    private static final int LARGEST_LOG = 15;

    private static final double[] DOUBLE_POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };
    private static final double[] DOUBLE_INVERSES = {
        1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16,
        1e-17, 1e-18
    };
    private static final float[] FLOAT_POWERS = {1e0f, 1e1f, 1e2f, 1e3f, 1e4f, 1e5f, 1e6f, 1e7f, 1e8f, 1e9f, 1e10f};
    private static final float[] FLOAT_INVERSES = {
        1e0f, 1e-1f, 1e-2f, 1e-3f, 1e-4f, 1e-5f, 1e-6f, 1e-7f, 1e-8f, 1e-9f, 1e-10f
    };

    private Alp() {}

    /** The values as PLAIN, for a {@code width} of 4 (FLOAT) or 8 (DOUBLE). */
    static ByteSource toPlain(ByteSource values, int count, int width, Arena arena) {
        int vectorSize = readHeader(values, count);
        int vectors = (count - 1) / vectorSize + 1;
        int start = values.position();
        int length = values.remaining();
        ByteSource offsets = values.slice((long) vectors * Integer.BYTES);
        byte[] plain = arena.bytes((long) count * width);
        long[] deltas = arena.longs(Math.min(count, vectorSize));
        for (int i = 0; i < vectors; i++) {
            ByteSource vector = new ByteSource(values.array(), start, length);
            vector.skip(offsets.readLittleEndian(Integer.BYTES));
            int first = i * vectorSize;
            readVector(vector, Math.min(vectorSize, count - first), width, deltas, plain, first * width);
        }
        arena.release(deltas);
        return new ByteSource(plain, 0, count * width);
    }

    /** Returns how many values a whole vector has. */
    private static int readHeader(ByteSource values, int count) {
        int mode = values.readUnsignedByte();
        int integerEncoding = values.readUnsignedByte();
        if (mode != 0 || integerEncoding != 0) {
            throw Failure.unsupported("ALP mode " + mode + " with integer encoding " + integerEncoding
                    + " is not supported; write the file with another encoding");
        }
        int log = values.readUnsignedByte();
        if (log < SMALLEST_LOG || log > LARGEST_LOG) {
            throw Failure.corrupt("ALP vectors are said to hold 2^" + log + " values");
        }
        long declaredCount = values.readLittleEndian(Integer.BYTES);
        if (declaredCount != count) {
            throw Failure.corrupt("a page of " + count + " values holds " + declaredCount + " ALP-encoded ones");
        }
        return 1 << log;
    }

    private static void readVector(ByteSource vector, int count, int width, long[] deltas, byte[] plain, int start) {
        int exponent = vector.readUnsignedByte();
        int factor = vector.readUnsignedByte();
        int exceptions = (int) vector.readLittleEndian(Short.BYTES);
        long base = vector.readLittleEndian(width);
        int bitWidth = vector.readUnsignedByte();
        int scales = width == Float.BYTES ? FLOAT_POWERS.length : DOUBLE_POWERS.length;
        if (exponent >= scales || factor > exponent || bitWidth > width * Byte.SIZE || exceptions > count) {
            throw Failure.corrupt("an ALP vector of " + count + " values cannot have exponent " + exponent + ", factor "
                    + factor + ", " + bitWidth + " bits a value and " + exceptions + " exceptions");
        }
        int packed = vector.skip(BitPacking.byteLength(count, bitWidth));
        BitPacking.unpack(vector.array(), packed, 0, bitWidth, deltas, 0, count);
        if (width == Float.BYTES) {
            for (int i = 0; i < count; i++) {
                float value = (float) (int) (base + deltas[i]) * FLOAT_POWERS[factor] * FLOAT_INVERSES[exponent];
                Bytes.putInt(plain, start + i * Float.BYTES, Float.floatToRawIntBits(value));
            }
        } else {
            for (int i = 0; i < count; i++) {
                double value = (double) (base + deltas[i]) * DOUBLE_POWERS[factor] * DOUBLE_INVERSES[exponent];
                Bytes.putLong(plain, start + i * Double.BYTES, Double.doubleToRawLongBits(value));
            }
        }
        ByteSource positions = vector.slice((long) exceptions * Short.BYTES);
        for (int i = 0; i < exceptions; i++) {
            int position = (int) positions.readLittleEndian(Short.BYTES);
            if (position >= count) {
                throw Failure.corrupt("an ALP vector of " + count + " values has an exception at " + position);
            }
            System.arraycopy(vector.array(), vector.skip(width), plain, start + position * width, width);
        }
    }
}
