package dev.marquetry.internal.logical;

/** Floating-point numbers of 2, 4 and 8 bytes, between their sign-extended bits and doubles. */
public final class Floats {
    private static final int HALF_SIGN = 0x8000;
    private static final int HALF_INFINITY = 0x7C00;
    private static final int HALF_NAN = 0x7E00;
    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_MIN_EXPONENT = -14;

    private Floats() {}

    /** The number that some bits stand for, exactly. */
    public static double toDouble(long bits, int width) {
        if (width != Short.BYTES) {
            return width == Double.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
        }
        int magnitude = (int) bits & (HALF_SIGN - 1);
        if (magnitude > HALF_INFINITY) {
            return Double.NaN;
        }
        int doublings = Math.max(0, (magnitude >> HALF_FRACTION_BITS) - 1);
        double significand = magnitude - (doublings << HALF_FRACTION_BITS);
        double value = magnitude == HALF_INFINITY
                ? Double.POSITIVE_INFINITY
                : Math.scalb(significand, doublings + HALF_MIN_EXPONENT - HALF_FRACTION_BITS);
        return (bits & HALF_SIGN) == 0 ? value : -value;
    }

    /** The bits of the nearest number of a width. */
    public static long toBits(double value, int width) {
        if (width != Short.BYTES) {
            return width == Double.BYTES ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value);
        }
        if (Double.isNaN(value)) {
            return HALF_NAN;
        }
        int exponent = Math.max(Math.getExponent(value), HALF_MIN_EXPONENT);
        double significand = Math.rint(Math.scalb(Math.abs(value), HALF_FRACTION_BITS - exponent));
        int magnitude =
                (int) Math.min(HALF_INFINITY, significand + ((exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS));
        return Double.doubleToRawLongBits(value) < 0 ? magnitude - HALF_SIGN : magnitude;
    }
}
