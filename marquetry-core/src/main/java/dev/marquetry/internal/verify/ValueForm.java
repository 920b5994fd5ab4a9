package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Floats;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Reduces the values of a column to words, such that a value that means the same has the same word in the column that
 * it is compared with. Columns that store their values alike are compared bit for bit.
 */
interface ValueForm {
    ValueForm EXACT = new ValueForm() {
        @Override
        public void convert(Binaries values, int from, long[] words) {
            Hashes.ofEach(values, from, words);
        }
    };

    /** Turns the first {@code count} numbers into their words. */
    default void convert(long[] numbers, int count) {}

    /** Puts the word of each value from one on at its own index. */
    default void convert(Binaries values, int from, long[] words) {
        for (int i = from; i < values.size(); i++) {
            words[i] = word(values.data(), values.offset(i), values.length(i));
        }
    }

    default long word(byte[] bytes, int offset, int length) {
        return Hashes.of(bytes, offset, length);
    }

    static boolean comparable(Column first, Column second) {
        return family(Meaning.of(first)) == family(Meaning.of(second));
    }

    /** The form of a column that is {@link #comparable} with its partner. */
    static ValueForm of(Column column, Column partner) {
        boolean sameStorage = column.type() == partner.type() && column.typeLength() == partner.typeLength();
        return switch (family(Meaning.of(column))) {
            case DECIMAL -> {
                Rescaled own = Rescaled.of(column, partner);
                yield sameStorage && own.readsAs(Rescaled.of(partner, column)) ? EXACT : own;
            }
            case FLOAT -> sameStorage ? EXACT : new Widened(column.typeLength());
            case TIME, TIMESTAMP -> {
                Clock clock = Clock.of(column);
                yield sameStorage && clock.nanosPerUnit() == Clock.of(partner).nanosPerUnit()
                        ? EXACT
                        : new Timed(clock);
            }
            default -> EXACT;
        };
    }

    /** The form that gives a value the {@link #EXACT} word of whatever its text spells in the partner. */
    static ValueForm respelled(Column column, Column partner) {
        return new Respelled(ValueText.of(column), ValueText.of(partner));
    }

    private static Meaning family(Meaning meaning) {
        return switch (meaning) {
            case INTEGER -> Meaning.DECIMAL;
            case TEXT, UUID -> Meaning.BYTES;
            default -> meaning;
        };
    }

    /** Integers and decimals at the larger scale of the two: the number itself if it fits a word, else its hash. */
    record Rescaled(int digits, boolean unsigned, int width) implements ValueForm {
        static Rescaled of(Column column, Column partner) {
            int digits = Math.max(0, scale(partner) - scale(column));
            return new Rescaled(digits, column.order() == SortOrder.UNSIGNED, column.typeLength());
        }

        boolean readsAs(Rescaled other) {
            return digits == other.digits && unsigned == other.unsigned;
        }

        @Override
        public void convert(long[] numbers, int count) {
            for (int i = 0; (digits > 0 || unsigned) && i < count; i++) {
                long number = unsigned && width == Integer.BYTES ? numbers[i] & 0xFFFF_FFFFL : numbers[i];
                numbers[i] = unsigned && number < 0
                        ? word(BigInteger.valueOf(number).add(BigInteger.ONE.shiftLeft(Long.SIZE)))
                        : word(number);
            }
        }

        @Override
        public long word(byte[] bytes, int offset, int length) {
            long number = length == 0 ? 0 : bytes[offset];
            for (int i = 1; i < length; i++) {
                if (number << Byte.SIZE >> Byte.SIZE != number) {
                    return word(new BigInteger(bytes, offset, length));
                }
                number = number << Byte.SIZE | (bytes[offset + i] & 0xFF);
            }
            return word(number);
        }

        private long word(long number) {
            long scaled = number;
            for (int i = 0; i < digits; i++) {
                if (scaled > Long.MAX_VALUE / 10 || scaled < Long.MIN_VALUE / 10) {
                    return word(BigInteger.valueOf(number));
                }
                scaled *= 10;
            }
            return scaled;
        }

        /** Only for a number that passes a word once it is scaled. */
        private long word(BigInteger number) {
            byte[] bytes = number.multiply(BigInteger.TEN.pow(digits)).toByteArray();
            return Hashes.of(bytes, 0, bytes.length);
        }

        private static int scale(Column column) {
            return Meaning.of(column) == Meaning.DECIMAL
                    ? ((LogicalType.Decimal) column.element().logicalType()).scale()
                    : 0;
        }
    }

    /** Floating-point numbers as doubles, with one NaN. */
    record Widened(int width) implements ValueForm {
        @Override
        public void convert(long[] numbers, int count) {
            for (int i = 0; i < count; i++) {
                numbers[i] = Double.doubleToLongBits(Floats.toDouble(numbers[i], width));
            }
        }
    }

    /** Times and timestamps as a day and its nanoseconds, which no unit overflows. */
    record Timed(Clock clock) implements ValueForm {
        @Override
        public void convert(long[] numbers, int count) {
            long unitsPerDay = clock.unitsPerDay();
            for (int i = 0; i < count; i++) {
                long day = Math.floorDiv(numbers[i], unitsPerDay);
                numbers[i] = Hashes.mix(day) + (numbers[i] - day * unitsPerDay) * clock.nanosPerUnit();
            }
        }

        @Override
        public long word(byte[] bytes, int offset, int length) {
            return Hashes.mix(Clock.int96Day(bytes, offset)) + Clock.int96NanoOfDay(bytes, offset);
        }
    }

    /** Slow for each value, which is bearable because a partition's key comes as one run. */
    record Respelled(ValueText own, ValueText partner) implements ValueForm {
        @Override
        public void convert(long[] numbers, int count) {
            for (int i = 0; i < count; i++) {
                numbers[i] = word(new Scalar.Word(numbers[i]));
            }
        }

        @Override
        public long word(byte[] bytes, int offset, int length) {
            return word(new Scalar.Binary(Arrays.copyOfRange(bytes, offset, offset + length)));
        }

        private long word(Scalar value) {
            Scalar respelled = partner.tryParse(own.format(value));
            if (respelled instanceof Scalar.Binary binary) {
                return Hashes.of(binary.bytes(), 0, binary.bytes().length);
            }
            return respelled instanceof Scalar.Word number ? number.bits() : Hashes.arbitrary(value.hashCode());
        }
    }
}
