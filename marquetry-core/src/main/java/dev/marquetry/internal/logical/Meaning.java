package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;

/** What a column's values are, whatever stores them. An annotation that does not fit its type counts for nothing. */
public enum Meaning {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    DATE,
    TIME,
    TIMESTAMP,
    INTERVAL,
    UUID,
    TEXT,
    BYTES;

    /** No writer comes near this; past it, the text of one number would be a way to exhaust memory. */
    private static final int MAX_PRECISION = 10_000;

    public static Meaning of(Column column) {
        LogicalType type = column.element().logicalType();
        boolean decimal = type instanceof LogicalType.Decimal digits && digits.precision() <= MAX_PRECISION;
        return switch (column.type()) {
            case BOOLEAN -> BOOLEAN;
            case FLOAT, DOUBLE -> FLOAT;
            case INT96 -> TIMESTAMP;
            case INT32, INT64 -> decimal ? DECIMAL : ofInteger(type, column.type());
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> decimal ? DECIMAL : ofBinary(type, column.typeLength());
        };
    }

    private static Meaning ofInteger(LogicalType type, PhysicalType physical) {
        if (type instanceof LogicalType.Date && physical == PhysicalType.INT32) {
            return DATE;
        }
        if (type instanceof LogicalType.Timestamp && physical == PhysicalType.INT64) {
            return TIMESTAMP;
        }
        return type instanceof LogicalType.Time ? TIME : INTEGER;
    }

    private static Meaning ofBinary(LogicalType type, int length) {
        if (type instanceof LogicalType.Text || type instanceof LogicalType.Enum || type instanceof LogicalType.Json) {
            return TEXT;
        }
        if (type instanceof LogicalType.Float16 && length == 2) {
            return FLOAT;
        }
        if (type instanceof LogicalType.Interval && length == 12) {
            return INTERVAL;
        }
        return type instanceof LogicalType.Uuid && length == 16 ? UUID : BYTES;
    }
}
