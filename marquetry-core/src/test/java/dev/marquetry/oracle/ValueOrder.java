package dev.marquetry.oracle;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeographyLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeometryLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** How PLAIN values order, by what they mean. The two zeros are equal; all NaNs are equal and greatest. */
enum ValueOrder implements Comparator<byte[]> {
    SIGNED,
    UNSIGNED,
    FLOATING,
    DECIMAL,
    INT96,
    BYTES,
    NONE;

    static ValueOrder of(PrimitiveType type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof IntervalLogicalTypeAnnotation
                || meaning instanceof GeometryLogicalTypeAnnotation
                || meaning instanceof GeographyLogicalTypeAnnotation) {
            return NONE;
        }
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN, INT32, INT64 ->
                meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned() ? UNSIGNED : SIGNED;
            case FLOAT, DOUBLE -> FLOATING;
            case INT96 -> INT96;
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                meaning instanceof DecimalLogicalTypeAnnotation
                        ? DECIMAL
                        : meaning instanceof Float16LogicalTypeAnnotation ? FLOATING : BYTES;
        };
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        return switch (this) {
            case SIGNED -> Long.compare(Plain.signed(left), Plain.signed(right));
            case UNSIGNED -> Long.compareUnsigned(Plain.signed(left), Plain.signed(right));
            // Adding zero turns -0.0 into 0.0.
            case FLOATING -> Double.compare(toDouble(left) + 0.0, toDouble(right) + 0.0);
            case DECIMAL -> new BigInteger(left).compareTo(new BigInteger(right));
            case INT96 ->
                Comparator.<byte[]>comparingInt(value -> Plain.view(value).getInt(8))
                        .thenComparingLong(value -> Plain.view(value).getLong(0))
                        .compare(left, right);
            case BYTES -> Arrays.compareUnsigned(left, right);
            case NONE -> throw new IllegalStateException("these values have no order");
        };
    }

    boolean isNan(byte[] value) {
        return this == FLOATING && Double.isNaN(toDouble(value));
    }

    static double toDouble(byte[] value) {
        if (value.length > 2) {
            return value.length == Float.BYTES
                    ? Plain.view(value).getFloat()
                    : Plain.view(value).getDouble();
        }
        int bits = Plain.view(value).getShort();
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }
}
