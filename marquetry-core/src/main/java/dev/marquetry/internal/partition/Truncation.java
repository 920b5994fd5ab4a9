package dev.marquetry.internal.partition;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.List;

/** Iceberg's truncate: numbers rounded down to a multiple, text cut to some characters, and bytes to some bytes. */
final class Truncation {
    private Truncation() {}

    static Transform of(int width, Column column) {
        return switch (Meaning.of(column)) {
            case INTEGER, DECIMAL ->
                Shape.of(column).binary() ? ofWideDecimals(width, column) : ofNumbers(width, column);
            case TEXT -> new Transform(List.of(prefixes(width, true)), ValueText.of(column)::format);
            case BYTES ->
                new Transform(
                        List.of(prefixes(width, false)),
                        prefix -> Base64.getEncoder().encodeToString(((Scalar.Binary) prefix).bytes()));
            case BOOLEAN, FLOAT, DATE, TIME, TIMESTAMP, INTERVAL, UUID ->
                throw Transform.wrongType("truncate", column, "an integer, a decimal, text or bytes");
        };
    }

    static BigInteger unscaled(byte[] data, int offset, int length) {
        return length == 0 ? BigInteger.ZERO : new BigInteger(data, offset, length);
    }

    /** The step gives the quotient, because the multiple can lie below what the type holds. */
    private static Transform ofNumbers(int width, Column column) {
        if (column.order() == SortOrder.UNSIGNED) {
            long mask = Bytes.mask(column.typeLength() * Byte.SIZE);
            return new Transform(
                    List.of(Transform.ofNumbers(number -> Long.divideUnsigned(number & mask, width))),
                    quotient -> Long.toUnsignedString(Transform.bits(quotient) * width));
        }
        int scale = Meaning.of(column) == Meaning.DECIMAL
                ? ((LogicalType.Decimal) column.element().logicalType()).scale()
                : 0;
        return new Transform(
                List.of(Transform.ofNumbers(number -> Math.floorDiv(number, width))),
                quotient -> BigDecimal.valueOf(Transform.bits(quotient), scale)
                        .multiply(BigDecimal.valueOf(width))
                        .toPlainString());
    }

    private static Transform ofWideDecimals(int width, Column column) {
        BigInteger divisor = BigInteger.valueOf(width);
        Transform.Step step = (values, arena) -> {
            Binaries decimals = (Binaries) values;
            Binaries multiples = new Binaries(0, decimals.size(), arena);
            for (int i = 0; i < decimals.size(); i++) {
                BigInteger number = unscaled(decimals.data(), decimals.offset(i), decimals.length(i));
                byte[] multiple = number.subtract(number.mod(divisor)).toByteArray();
                multiples.append(multiple, 0, multiple.length);
            }
            return multiples;
        };
        return new Transform(List.of(step), ValueText.of(column)::format);
    }

    private static Transform.Step prefixes(int width, boolean text) {
        return (values, arena) -> {
            Binaries whole = (Binaries) values;
            Binaries prefixes = new Binaries(0, whole.size(), arena);
            for (int i = 0; i < whole.size(); i++) {
                int length = text
                        ? bytesOfCharacters(whole.data(), whole.offset(i), whole.length(i), width)
                        : Math.min(width, whole.length(i));
                prefixes.append(whole.data(), whole.offset(i), length);
            }
            return prefixes;
        };
    }

    private static int bytesOfCharacters(byte[] utf8, int offset, int length, int characters) {
        for (int i = 0, begun = 0; i < length; i++) {
            boolean continues = (utf8[offset + i] & 0xC0) == 0x80;
            if (!continues && begun++ == characters) {
                return i;
            }
        }
        return length;
    }
}
