package dev.marquetry.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Values in their PLAIN form. */
public final class Plain {
    private Plain() {}

    /** The low {@code width} bytes of a number, least significant first. */
    public static byte[] number(long bits, int width) {
        byte[] bytes = new byte[width];
        for (int i = 0; i < width; i++) {
            bytes[i] = (byte) (bits >> (8 * i));
        }
        return bytes;
    }

    public static byte[] int32(int value) {
        return number(value, Integer.BYTES);
    }

    public static byte[] int64(long value) {
        return number(value, Long.BYTES);
    }

    public static byte[] float64(double value) {
        return int64(Double.doubleToRawLongBits(value));
    }

    public static byte[] int96(int day, long nanoseconds) {
        return view(new byte[12]).putLong(nanoseconds).putInt(day).array();
    }

    public static byte[] text(String text) {
        return text.getBytes(UTF_8);
    }

    /** The signed number in up to eight bytes. */
    public static long signed(byte[] bytes) {
        long value = bytes[bytes.length - 1];
        for (int i = bytes.length - 2; i >= 0; i--) {
            value = value << 8 | (bytes[i] & 0xFF);
        }
        return value;
    }

    static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
