package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The fewest digits that read back as the same number, laid out as Java and Spark do: {@code 1.0}, {@code 1.0E20},
 * {@code NaN}, {@code -Infinity}. {@link Double#toString} will not do, because its digits changed in Java 19.
 */
final class FloatText extends ValueText {
    private static final int MIN_PLAIN_EXPONENT = -3;
    private static final int MAX_PLAIN_EXPONENT = 6;

    private final int width;

    FloatText(Column column) {
        super(column);
        this.width = column.typeLength();
    }

    @Override
    public String format(Scalar value) {
        double number = Floats.toDouble(bits(value), width);
        if (number == 0 || !Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal exact = new BigDecimal(number);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (nearest(rounded.toString()) == bits(value)) {
                return layOut(rounded.stripTrailingZeros());
            }
        }
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        if (ExactText.number(text) != null) {
            long bits = nearest(text);
            return Double.isFinite(Floats.toDouble(bits, width)) ? new Scalar.Word(bits) : null;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> word(Double.NaN);
            case "inf", "+inf", "infinity", "+infinity" -> word(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> word(Double.NEGATIVE_INFINITY);
            default -> null;
        };
    }

    @Override
    String expected() {
        return width * Byte.SIZE + "-bit floating-point numbers";
    }

    private Scalar word(double value) {
        return new Scalar.Word(Floats.toBits(value, width));
    }

    private long nearest(String number) {
        return Floats.toBits(width == Float.BYTES ? Float.parseFloat(number) : Double.parseDouble(number), width);
    }

    private static String layOut(BigDecimal number) {
        int exponent = number.precision() - number.scale() - 1;
        boolean plain = exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT;
        BigDecimal shown = plain ? number : number.scaleByPowerOfTen(-exponent);
        return shown.setScale(Math.max(1, shown.scale())).toPlainString() + (plain ? "" : "E" + exponent);
    }
}
