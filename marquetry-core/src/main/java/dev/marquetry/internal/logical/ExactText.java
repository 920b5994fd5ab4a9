package dev.marquetry.internal.logical;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Integers, and decimals with all the digits of their scale: {@code 42}, {@code 1.50}. */
final class ExactText extends ValueText {
    /** The digits of the largest unsigned 64-bit integer. */
    private static final int INTEGER_PRECISION = 20;

    private final int precision;
    private final int scale;
    private final boolean unsigned;

    /** How many bits a value may take. */
    private final long width;

    ExactText(Column column) {
        super(column);
        LogicalType type = column.element().logicalType();
        LogicalType.Decimal digits = Meaning.of(column) == Meaning.DECIMAL
                ? (LogicalType.Decimal) type
                : new LogicalType.Decimal(INTEGER_PRECISION, 0);
        long stored = column.typeLength() == 0 ? Long.MAX_VALUE : (long) column.typeLength() * Byte.SIZE;
        this.precision = digits.precision();
        this.scale = digits.scale();
        this.unsigned = column.order() == SortOrder.UNSIGNED;
        this.width = type instanceof LogicalType.Int integer ? Math.min(integer.bits(), stored) : stored;
    }

    @Override
    public String format(Scalar value) {
        if (value instanceof Scalar.Binary binary) {
            BigInteger unscaled = binary.bytes().length == 0 ? BigInteger.ZERO : new BigInteger(binary.bytes());
            return new BigDecimal(unscaled, scale).toPlainString();
        }
        long bits = bits(value);
        if (unsigned) {
            return Long.toUnsignedString(column.typeLength() == Integer.BYTES ? bits & 0xFFFF_FFFFL : bits);
        }
        return scale == 0
                ? Long.toString(bits)
                : BigDecimal.valueOf(bits, scale).toPlainString();
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        BigDecimal number = number(text);
        if (number == null) {
            return null;
        }
        // Judged before rescaling, which would write out every digit of 1e999999999.
        number = number.stripTrailingZeros();
        if (number.signum() != 0
                && (number.scale() > scale || (long) number.precision() - number.scale() > precision - scale)) {
            return null;
        }
        BigInteger unscaled = number.setScale(scale).unscaledValue();
        if (unsigned ? unscaled.signum() < 0 || unscaled.bitLength() > width : unscaled.bitLength() >= width) {
            return null;
        }
        if (!Shape.of(column).binary()) {
            return new Scalar.Word(column.typeLength() == Integer.BYTES ? unscaled.intValue() : unscaled.longValue());
        }
        byte[] shortest = unscaled.toByteArray();
        byte[] padded = new byte[Math.max(shortest.length, column.typeLength())];
        Arrays.fill(padded, (byte) (shortest[0] >> 7));
        System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
        return new Scalar.Binary(padded);
    }

    @Override
    String expected() {
        return Meaning.of(column) == Meaning.DECIMAL
                ? "decimals of " + precision + " digits, " + scale + " of them after the point"
                : (unsigned ? "unsigned " : "") + width + "-bit integers";
    }

    /** A number in ASCII digits with an optional sign, point and exponent, or null. */
    static @Nullable BigDecimal number(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("0123456789+-.eE".indexOf(text.charAt(i)) < 0) {
                return null;
            }
        }
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
