package dev.marquetry.internal.partition;

import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.schema.Column;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Iceberg's year, month, day and hour. Instants count in UTC, and wall-clock readings as they stand. */
final class Periods {
    private static final int HOURS_PER_DAY = 24;
    private static final long NANOS_PER_HOUR = Clock.NANOS_PER_DAY / HOURS_PER_DAY;

    private Periods() {}

    static Transform year(Column column) {
        List<Transform.Step> steps = toDays("year", column);
        steps.add(Transform.ofNumbers(day -> LocalDate.ofEpochDay(day).getYear()));
        return new Transform(steps, year -> padded(Transform.bits(year), 4));
    }

    static Transform month(Column column) {
        List<Transform.Step> steps = toDays("month", column);
        // The month is known by its first day.
        steps.add(Transform.ofNumbers(day -> day + 1 - LocalDate.ofEpochDay(day).getDayOfMonth()));
        return new Transform(steps, first -> spellMonth(LocalDate.ofEpochDay(Transform.bits(first))));
    }

    static Transform day(Column column) {
        return new Transform(toDays("day", column), day -> spellDay(Transform.bits(day)));
    }

    static Transform hour(Column column) {
        if (Meaning.of(column) != Meaning.TIMESTAMP) {
            throw Transform.wrongType("hour", column, "a timestamp");
        }
        return new Transform(List.of(count(Clock.of(column), NANOS_PER_HOUR)), value -> {
            long hour = Transform.bits(value);
            return spellDay(Math.floorDiv(hour, HOURS_PER_DAY)) + "-" + padded(Math.floorMod(hour, HOURS_PER_DAY), 2);
        });
    }

    /** Counts whole periods since 1970, each of which divides a day. An INT96's count wraps, as it does in Spark. */
    static Transform.Step count(Clock clock, long periodNanos) {
        if (clock.int96()) {
            long perDay = Clock.NANOS_PER_DAY / periodNanos;
            return Transform.ofBytes((data, offset, length) ->
                    Clock.int96Day(data, offset) * perDay + Clock.int96NanoOfDay(data, offset) / periodNanos);
        }
        if (periodNanos <= clock.nanosPerUnit()) {
            long periods = clock.nanosPerUnit() / periodNanos;
            return Transform.ofNumbers(value -> value * periods);
        }
        long units = periodNanos / clock.nanosPerUnit();
        double inverse = 1.0 / units;
        return Transform.ofNumbers(value -> {
            // A guess that is checked costs far less than a 64-bit division.
            long guess = (long) (value * inverse);
            long remainder = value - guess * units;
            return remainder >= 0 && remainder < units ? guess : Math.floorDiv(value, units);
        });
    }

    private static List<Transform.Step> toDays(String function, Column column) {
        List<Transform.Step> steps = new ArrayList<>();
        if (Meaning.of(column) == Meaning.TIMESTAMP) {
            steps.add(count(Clock.of(column), Clock.NANOS_PER_DAY));
        } else if (Meaning.of(column) != Meaning.DATE) {
            throw Transform.wrongType(function, column, "a date or a timestamp");
        }
        return steps;
    }

    private static String spellDay(long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        return spellMonth(date) + "-" + padded(date.getDayOfMonth(), 2);
    }

    private static String spellMonth(LocalDate date) {
        return padded(date.getYear(), 4) + "-" + padded(date.getMonthValue(), 2);
    }

    /** As {@code %04d} would, where a sign counts towards the width. */
    private static String padded(long number, int width) {
        String zeros = "0".repeat(Math.max(0, width - Long.toString(number).length()));
        return (number < 0 ? "-" : "") + zeros + Math.abs(number);
    }
}
