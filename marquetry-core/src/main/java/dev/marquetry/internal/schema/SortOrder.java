package dev.marquetry.internal.schema;

/** How the stored values of a column compare, in sort keys and in statistics. */
public enum SortOrder {
    /** Signed integers and what is stored as one: booleans, dates, times and small decimals. */
    SIGNED,
    UNSIGNED,
    FLOAT16,
    FLOAT,
    DOUBLE,
    /** Unsigned bytes, where a prefix sorts first. */
    BYTES,
    /** Big-endian two's complement, of fixed or variable length. */
    DECIMAL,
    /** The Julian day in the last four bytes, then the nanoseconds in the first eight. */
    INT96,
    UNDEFINED;

    public boolean isFloatingPoint() {
        return this == FLOAT16 || this == FLOAT || this == DOUBLE;
    }
}
