package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Floats;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.order.NumberWords;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Places literals among the values of one column. A literal need not be one of them: it may lie between two, or beyond
 * all. Quoted text is first cast to the column's type, which rounds it as DuckDB does.
 */
final class Domain {
    private static final ValueText DOUBLES = ValueText.of(plain(PhysicalType.DOUBLE));
    private static final ValueText BYTES = ValueText.of(plain(PhysicalType.BYTE_ARRAY));

    /** INT96 holds every instant that a literal can spell. */
    private static final ValueText INSTANTS = ValueText.of(plain(PhysicalType.INT96));

    private static final Clock INSTANT_CLOCK = Clock.of(plain(PhysicalType.INT96));
    private static final BigInteger NANOS_PER_DAY = BigInteger.valueOf(Clock.NANOS_PER_DAY);
    private static final long NANOS_PER_MICRO = 1_000;

    /** A number with more digits than this before or after its point is not written out. */
    private static final int MAX_DIGITS = 10_000;

    /** The values that are not below a literal, and those that are above it. */
    record Place(ValueSet atLeast, ValueSet above) {}

    private final Column column;
    private final Meaning meaning;
    private final SortOrder order;

    Domain(Column column) {
        this.column = column;
        this.meaning = Meaning.of(column);
        this.order = column.order();
    }

    /** The literal is not null. */
    Place place(Literal literal) {
        return switch (meaning) {
            case BOOLEAN, INTEGER, DECIMAL -> exact(literal);
            case FLOAT -> floating(literal);
            case DATE, TIME, TIMESTAMP -> temporal(literal);
            case TEXT, BYTES, UUID, INTERVAL -> bytes(literal);
        };
    }

    private Place exact(Literal literal) {
        boolean quoted = literal.type() == Literal.Type.TEXT;
        if (literal.type() == Literal.Type.BOOLEAN || (quoted && meaning == Meaning.BOOLEAN)) {
            return among(
                    parse(ValueText.of(plain(PhysicalType.BOOLEAN)), literal) == 0 ? BigDecimal.ZERO : BigDecimal.ONE);
        }
        double rough = number(literal);
        if (!Double.isFinite(rough)) {
            ValueSet beyond = ValueSet.allOrNone(order, rough < 0);
            return new Place(beyond, beyond);
        }
        BigDecimal number = new BigDecimal(literal.text().strip());
        if (Math.abs((long) number.scale()) > MAX_DIGITS) {
            throw literal.token().fault("the number " + literal.token().shown() + " has too many digits");
        }
        int scale = column.element().logicalType() instanceof LogicalType.Decimal digits ? digits.scale() : 0;
        BigDecimal units = number.scaleByPowerOfTen(scale);
        return among(quoted ? units.setScale(0, RoundingMode.HALF_UP) : units);
    }

    /** A narrow column is compared in single precision, unless the literal is a double. */
    private Place floating(Literal literal) {
        int width = column.typeLength();
        double number = number(literal);
        if (Double.isNaN(number)) {
            return new Place(fromWord(NumberWords.NAN), ValueSet.allOrNone(order, false));
        }
        if (width < Double.BYTES && literal.type() != Literal.Type.DOUBLE && Double.isFinite(number)) {
            float single = Float.parseFloat(literal.text());
            number = Float.isFinite(single) ? single : number;
        }
        long bits = Floats.toBits(number, width);
        double nearest = Floats.toDouble(bits, width);
        long word = NumberWords.of(order, bits);
        return new Place(fromWord(nearest < number ? word + 1 : word), fromWord(nearest > number ? word : word + 1));
    }

    private double number(Literal literal) {
        if (!literal.isNumber() && literal.type() != Literal.Type.TEXT) {
            throw mismatch(literal);
        }
        return Double.longBitsToDouble(parse(DOUBLES, literal));
    }

    private long parse(ValueText syntax, Literal literal) {
        if (syntax.tryParse(literal.text().strip()) instanceof Scalar.Word word) {
            return word.bits();
        }
        throw literal.isNumber()
                ? literal.token().fault(literal.token().shown() + " is not a number, or is too large")
                : mismatch(literal);
    }

    private Place temporal(Literal literal) {
        Literal.Type type = literal.type();
        boolean fits = type == Literal.Type.TEXT
                || (meaning == Meaning.TIME
                        ? type == Literal.Type.TIME
                        : type == Literal.Type.DATE || type == Literal.Type.TIMESTAMP);
        String text =
                (meaning == Meaning.TIME ? "1970-01-01 " : "") + literal.text().strip();
        Scalar instant = fits ? INSTANTS.tryParse(text) : null;
        if (instant == null) {
            throw mismatch(literal);
        }
        Clock clock = meaning == Meaning.DATE ? new Clock(Clock.NANOS_PER_DAY, false, false) : Clock.of(column);
        if (!(clock.utc() && meaning == Meaning.TIMESTAMP) && !instant.equals(INSTANTS.tryParse(withoutOffset(text)))) {
            throw literal.token()
                    .fault(name() + " has no time zone, so leave the offset out of "
                            + literal.token().shown());
        }
        boolean wholeDays = type == Literal.Type.DATE || (type == Literal.Type.TEXT && meaning == Meaning.DATE);
        long step = wholeDays ? Clock.NANOS_PER_DAY : Math.min(clock.nanosPerUnit(), NANOS_PER_MICRO);
        BigInteger nanos = BigInteger.valueOf(INSTANT_CLOCK.day(instant))
                .multiply(NANOS_PER_DAY)
                .add(BigInteger.valueOf(INSTANT_CLOCK.nanoOfDay(instant) / step * step));
        BigDecimal unit = BigDecimal.valueOf(clock.nanosPerUnit());
        return between(
                new BigDecimal(nanos).divide(unit, 0, RoundingMode.FLOOR),
                new BigDecimal(nanos).divide(unit, 0, RoundingMode.CEILING));
    }

    private static String withoutOffset(String timestamp) {
        int sign = Math.max(timestamp.lastIndexOf('+'), timestamp.lastIndexOf('-'));
        int colon = timestamp.indexOf(':');
        return colon >= 0 && sign > colon ? timestamp.substring(0, sign) : timestamp;
    }

    private Place bytes(Literal literal) {
        Scalar value = meaning == Meaning.TEXT
                ? new Scalar.Binary(literal.text().getBytes(StandardCharsets.UTF_8))
                : (meaning == Meaning.BYTES ? BYTES : ValueText.of(column)).tryParse(literal.text());
        if (literal.type() != Literal.Type.TEXT || !(value instanceof Scalar.Binary binary)) {
            throw mismatch(literal);
        }
        Scalar successor = new Scalar.Binary(Arrays.copyOf(binary.bytes(), binary.bytes().length + 1));
        return new Place(ValueSet.from(order, binary), ValueSet.from(order, successor));
    }

    /** The place of a number of the column's smallest units. */
    private Place among(BigDecimal units) {
        return between(units.setScale(0, RoundingMode.FLOOR), units.setScale(0, RoundingMode.CEILING));
    }

    private Place between(BigDecimal floor, BigDecimal ceiling) {
        return new Place(
                fromUnits(ceiling.toBigInteger()),
                fromUnits(floor.toBigInteger().add(BigInteger.ONE)));
    }

    private ValueSet fromUnits(BigInteger units) {
        if (order == SortOrder.INT96) {
            BigInteger[] parts = units.divideAndRemainder(NANOS_PER_DAY);
            Scalar cut = INSTANT_CLOCK.at(parts[0].longValue(), parts[1].longValue());
            return cut == null ? ValueSet.allOrNone(order, units.signum() < 0) : ValueSet.from(order, cut);
        }
        if (Shape.of(column).binary()) {
            return ValueSet.from(order, new Scalar.Binary(units.toByteArray()));
        }
        boolean unsigned = order == SortOrder.UNSIGNED;
        int bits = unsigned ? column.typeLength() * Byte.SIZE : Long.SIZE - 1;
        if (units.bitLength() > bits || (unsigned && units.signum() < 0)) {
            return ValueSet.allOrNone(order, units.signum() < 0);
        }
        return fromWord(NumberWords.of(order, bits == Integer.SIZE ? units.intValue() : units.longValue()));
    }

    private ValueSet fromWord(long word) {
        return ValueSet.from(order, new Scalar.Word(word));
    }

    private Failure mismatch(Literal literal) {
        String example = switch (meaning) {
            case BOOLEAN -> "TRUE or FALSE";
            case INTEGER, DECIMAL, FLOAT -> "a number";
            case DATE -> "a date such as '2024-01-31'";
            case TIME -> "a time such as '13:45:00'";
            case TIMESTAMP -> "a timestamp such as '2024-01-31 13:45:00'";
            case UUID -> "a UUID in single quotes";
            case TEXT, BYTES, INTERVAL -> "text in single quotes";
        };
        return literal.token()
                .fault(name() + " cannot be compared with " + literal.token().shown() + "; write " + example);
    }

    private String name() {
        return "column " + ColumnNames.quote(column.path());
    }

    private static Column plain(PhysicalType type) {
        SchemaElement element =
                new SchemaElement(type, null, Repetition.REQUIRED, "", null, null, null, null, null, null);
        return new Column(0, List.of(""), element, 0, 0);
    }
}
