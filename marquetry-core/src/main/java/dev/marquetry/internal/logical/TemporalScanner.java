package dev.marquetry.internal.logical;

import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * Reads the parts of an ISO date or time from left to right; {@code java.time.format} takes longer to load than a small
 * job to run. After a fault the parts mean nothing, and {@link #isComplete} is false.
 */
final class TemporalScanner {
    private static final int MAX_DIGITS = 9;
    private static final int MAX_OFFSET_HOURS = 18;

    private final String text;
    private int position;
    private boolean valid = true;

    TemporalScanner(String text) {
        this.text = text;
    }

    /** Whether all of the text was read, without a fault. */
    boolean isComplete() {
        return valid && position == text.length();
    }

    boolean accept(char wanted) {
        boolean found = position < text.length() && text.charAt(position) == wanted;
        position += found ? 1 : 0;
        return found;
    }

    /** {@code [+-]yyyy-mm-dd}, as days since 1970-01-01. */
    long day() {
        int sign = sign();
        int year = digits(4, MAX_DIGITS);
        valid &= accept('-');
        int month = digits(2, 2);
        valid &= accept('-');
        int day = digits(2, 2);
        try {
            return LocalDate.of(sign < 0 ? -year : year, month, day).toEpochDay();
        } catch (DateTimeException e) {
            valid = false;
            return 0;
        }
    }

    /** {@code hh:mm[:ss[.fraction]]}, up to 24:00. */
    long nanoOfDay() {
        long hours = digits(2, 2);
        valid &= accept(':');
        long seconds = (hours * 60 + sixtieths()) * 60;
        long fraction = 0;
        if (accept(':')) {
            seconds += sixtieths();
            if (accept('.')) {
                int start = position;
                fraction = digits(1, MAX_DIGITS);
                for (int digits = position - start; digits < MAX_DIGITS; digits++) {
                    fraction *= 10;
                }
            }
        }
        long nanos = seconds * Clock.NANOS_PER_SECOND + fraction;
        valid &= nanos <= Clock.NANOS_PER_DAY;
        return nanos;
    }

    /** Nothing, {@code Z} or {@code +hh[[:]mm]}, as nanoseconds ahead of UTC. */
    long offsetNanos() {
        int sign = accept('Z') ? 0 : sign();
        if (sign == 0) {
            return 0;
        }
        long hours = digits(2, 2);
        valid &= hours <= MAX_OFFSET_HOURS;
        long minutes = accept(':') || position < text.length() ? sixtieths() : 0;
        return sign * (hours * 60 + minutes) * 60 * Clock.NANOS_PER_SECOND;
    }

    private int sign() {
        return accept('-') ? -1 : accept('+') ? 1 : 0;
    }

    private int sixtieths() {
        int count = digits(2, 2);
        valid &= count < 60;
        return count;
    }

    private int digits(int fewest, int most) {
        int start = position;
        int end = Math.min(text.length(), start + most);
        int number = 0;
        for (; position < end && text.charAt(position) >= '0' && text.charAt(position) <= '9'; position++) {
            number = number * 10 + text.charAt(position) - '0';
        }
        valid &= position - start >= fewest;
        return number;
    }
}
