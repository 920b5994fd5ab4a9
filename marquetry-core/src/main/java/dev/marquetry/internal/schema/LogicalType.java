package dev.marquetry.internal.schema;

/** What the values of a field mean, whether the file says so with a LogicalType or with the older ConvertedType. */
public sealed interface LogicalType {
    /** The unit of a time or timestamp. */
    enum Unit {
        MILLIS,
        MICROS,
        NANOS
    }

    /** No annotation: the physical type, or a plain struct. */
    record None() implements LogicalType {}

    /** UTF-8 text. */
    record Text() implements LogicalType {}

    /** The name of an enum constant, as UTF-8 text. */
    @SuppressWarnings("JavaLangClash") // The format's own noun, always written with its qualifier.
    record Enum() implements LogicalType {}

    /** A JSON document, as UTF-8 text. */
    record Json() implements LogicalType {}

    /** A BSON document. */
    record Bson() implements LogicalType {}

    /** A UUID in 16 big-endian bytes. */
    record Uuid() implements LogicalType {}

    /** An integer divided by ten to the power of {@code scale}. */
    record Decimal(int precision, int scale) implements LogicalType {}

    /** Days since 1970-01-01. */
    record Date() implements LogicalType {}

    /** Units since midnight. */
    record Time(Unit unit, boolean utc) implements LogicalType {}

    /** Units since 1970-01-01T00:00: an instant if {@code utc}, else a wall-clock reading. */
    record Timestamp(Unit unit, boolean utc) implements LogicalType {}

    /** An integer of 8, 16, 32 or 64 bits. */
    record Int(int bits, boolean signed) implements LogicalType {}

    /** A half-precision number in two little-endian bytes. */
    record Float16() implements LogicalType {}

    /** Months, days and milliseconds, as three unsigned little-endian integers. */
    record Interval() implements LogicalType {}

    /** A group that holds a list. */
    record List() implements LogicalType {}

    /** A group that holds a map. Old files also put it on the repeated group inside a map, where it means nothing. */
    record Map() implements LogicalType {}

    /** A group that holds one semi-structured value. */
    record Variant() implements LogicalType {}

    /** A planar shape in WKB. */
    record Geometry() implements LogicalType {}

    /** A shape on the globe in WKB. */
    record Geography() implements LogicalType {}

    /** A group that refers to a file or holds its bytes. */
    record File() implements LogicalType {}

    /** The format's UNKNOWN: a column with no value but null. */
    record AlwaysNull() implements LogicalType {}

    /** An annotation that we carry over without understanding it. */
    record Unrecognised() implements LogicalType {}

    /** A decimal, or an unrecognised type where the format forbids these parameters. */
    static LogicalType decimal(int precision, int scale) {
        return precision > 0 && scale >= 0 && scale <= precision ? new Decimal(precision, scale) : new Unrecognised();
    }
}
