package dev.marquetry.internal.inspect;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.logical.Floats;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.parquet.read.StoredBound;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;

/**
 * A row group's least or greatest value, as a point on a number line. Points compare across files whose types differ
 * only in width or scale, and there are points between them, which stand for the values that statistics do not give.
 */
final class Bound implements Serializable {
    private static final long serialVersionUID = 1;

    /** Longer values are told apart by this many bytes. */
    private static final int MOST_BYTES = 128;

    private static final MathContext DOUBLE_DIGITS = new MathContext(17);
    private static final BigInteger NANOS_IN_DAY = BigInteger.valueOf(86_400_000_000_000L);

    private final Column column;
    private final byte[] plain;
    private final BigDecimal point;

    /** {@code plain} is a bound that {@link dev.marquetry.internal.parquet.footer.Footer#chunk} has checked. */
    Bound(Column column, byte[] plain) {
        this.column = column;
        this.plain = plain.length > MOST_BYTES ? Arrays.copyOf(plain, MOST_BYTES) : plain;
        this.point = locate();
    }

    BigDecimal point() {
        return point;
    }

    String text() {
        return ValueText.of(column)
                .format(Shape.of(column).binary() ? new Scalar.Binary(plain) : new Scalar.Word(word()));
    }

    private BigDecimal locate() {
        int scale = Meaning.of(column) == Meaning.DECIMAL
                ? ((LogicalType.Decimal) column.element().logicalType()).scale()
                : 0;
        return switch (column.order()) {
            case SIGNED -> BigDecimal.valueOf(word(), scale);
            case UNSIGNED -> new BigDecimal(new BigInteger(1, bigEndian(0, plain.length)));
            case FLOAT16, FLOAT, DOUBLE -> {
                double value = Floats.toDouble(word(), plain.length);
                yield new BigDecimal(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value)), DOUBLE_DIGITS);
            }
            case DECIMAL -> new BigDecimal(new BigInteger(plain), scale);
            case INT96 ->
                new BigDecimal(new BigInteger(bigEndian(Long.BYTES, plain.length))
                        .multiply(NANOS_IN_DAY)
                        .add(new BigInteger(bigEndian(0, Long.BYTES))));
            case BYTES, UNDEFINED -> new BigDecimal(new BigInteger(1, Arrays.copyOf(plain, MOST_BYTES)));
        };
    }

    private long word() {
        return StoredBound.number(column, plain);
    }

    private byte[] bigEndian(int from, int to) {
        byte[] reversed = new byte[to - from];
        for (int i = from; i < to; i++) {
            reversed[to - 1 - i] = plain[i];
        }
        return reversed;
    }
}
