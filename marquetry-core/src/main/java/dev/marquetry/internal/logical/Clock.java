package dev.marquetry.internal.logical;

import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

/**
 * How a column of times or timestamps counts. INT96 counts nanoseconds in UTC.
 *
 * @param utc whether values are instants, and not readings of a wall clock
 */
public record Clock(long nanosPerUnit, boolean utc, boolean int96) {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;
    public static final long NANOS_PER_DAY = 86_400 * NANOS_PER_SECOND;

    private static final long MICROS_PER_DAY = NANOS_PER_DAY / 1000;

    /** The Julian day of 1970-01-01. */
    private static final long JULIAN_EPOCH = 2_440_588;

    /** The clock of a column that means {@link Meaning#TIME} or {@link Meaning#TIMESTAMP}. */
    public static Clock of(Column column) {
        if (column.type() == PhysicalType.INT96) {
            return new Clock(1, true, true);
        }
        LogicalType type = column.element().logicalType();
        if (type instanceof LogicalType.Time time) {
            return new Clock(nanos(time.unit()), time.utc(), false);
        }
        LogicalType.Timestamp timestamp = (LogicalType.Timestamp) type;
        return new Clock(nanos(timestamp.unit()), timestamp.utc(), false);
    }

    /** The days since 1970-01-01 of an INT96. */
    public static long int96Day(byte[] bytes, int offset) {
        long day = Bytes.getInt(bytes, offset + Long.BYTES) - JULIAN_EPOCH;
        long nanos = Bytes.getLong(bytes, offset);
        return nanos < 0 ? Math.floorDiv(sparkMicros(bytes, offset), MICROS_PER_DAY) : day + nanos / NANOS_PER_DAY;
    }

    public static long int96NanoOfDay(byte[] bytes, int offset) {
        long nanos = Bytes.getLong(bytes, offset);
        return nanos < 0
                ? Math.floorMod(sparkMicros(bytes, offset), MICROS_PER_DAY) * 1000 + Math.floorMod(nanos, 1000)
                : nanos % NANOS_PER_DAY;
    }

    /** Spark writes negative nanoseconds where its microseconds overflow; overflowing again undoes that. */
    private static long sparkMicros(byte[] bytes, int offset) {
        return (Bytes.getInt(bytes, offset + Long.BYTES) - JULIAN_EPOCH) * MICROS_PER_DAY
                + Math.floorDiv(Bytes.getLong(bytes, offset), 1000);
    }

    /** The days since 1970-01-01. */
    public long day(Scalar value) {
        return int96 ? int96Day(ValueText.bytes(value), 0) : Math.floorDiv(ValueText.bits(value), unitsPerDay());
    }

    public long nanoOfDay(Scalar value) {
        return int96
                ? int96NanoOfDay(ValueText.bytes(value), 0)
                : Math.floorMod(ValueText.bits(value), unitsPerDay()) * nanosPerUnit;
    }

    /** The value at some nanoseconds, of any sign, from the start of a day; null if this clock cannot show it. */
    public @Nullable Scalar at(long day, long nanos) {
        long wholeDay = day + Math.floorDiv(nanos, NANOS_PER_DAY);
        long nanoOfDay = Math.floorMod(nanos, NANOS_PER_DAY);
        if (int96) {
            long julian = wholeDay + JULIAN_EPOCH;
            byte[] bytes = new byte[Long.BYTES + Integer.BYTES];
            Bytes.putLong(bytes, 0, nanoOfDay);
            Bytes.putInt(bytes, Long.BYTES, (int) julian);
            return julian == (int) julian ? new Scalar.Binary(bytes) : null;
        }
        // The sum may wrap; then, or if a fraction was cut, it does not read back.
        Scalar value = new Scalar.Word(wholeDay * unitsPerDay() + nanoOfDay / nanosPerUnit);
        return day(value) == wholeDay && nanoOfDay(value) == nanoOfDay ? value : null;
    }

    public long unitsPerDay() {
        return NANOS_PER_DAY / nanosPerUnit;
    }

    private static long nanos(LogicalType.Unit unit) {
        return switch (unit) {
            case MILLIS -> 1_000_000;
            case MICROS -> 1_000;
            case NANOS -> 1;
        };
    }
}
