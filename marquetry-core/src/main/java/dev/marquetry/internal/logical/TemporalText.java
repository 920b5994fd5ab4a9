package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * {@code 2024-01-02}, {@code 03:04:05.678} and {@code 2024-01-02 03:04:05}, with a fraction only where there is one. An
 * instant is shown in UTC, and read so unless the text has an offset.
 */
final class TemporalText extends ValueText {
    private static final int FRACTION_DIGITS = 9;

    private final Meaning meaning;

    /** Null for dates. */
    private final @Nullable Clock clock;

    TemporalText(Column column) {
        super(column);
        this.meaning = Meaning.of(column);
        this.clock = meaning == Meaning.DATE ? null : Clock.of(column);
    }

    @Override
    public String format(Scalar value) {
        if (clock == null) {
            return date(bits(value));
        }
        long day = clock.day(value);
        // A time has no day, but 24:00:00 occurs, and a damaged one should show as what it is.
        return meaning == Meaning.TIME
                ? time(day * 24, clock.nanoOfDay(value))
                : date(day) + " " + time(0, clock.nanoOfDay(value));
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        TemporalScanner scanner = new TemporalScanner(text);
        long day = meaning == Meaning.TIME ? 0 : scanner.day();
        if (clock == null) {
            return scanner.isComplete() && day == (int) day ? new Scalar.Word(day) : null;
        }
        boolean hasTime = meaning == Meaning.TIME || scanner.accept(' ') || scanner.accept('T');
        long nanos = hasTime ? scanner.nanoOfDay() : 0;
        long offset = hasTime ? scanner.offsetNanos() : 0;
        // A wall clock belongs to no zone that another could be turned into.
        boolean zoneFits = offset == 0 || (clock.utc() && meaning == Meaning.TIMESTAMP);
        return scanner.isComplete() && zoneFits ? clock.at(day, nanos - offset) : null;
    }

    @Override
    String expected() {
        if (clock == null) {
            return "dates such as 2024-01-31";
        }
        String example = "13:45:00"
                + (clock.nanosPerUnit() == 1 ? ".123456789" : clock.nanosPerUnit() == 1_000 ? ".123456" : ".123");
        return meaning == Meaning.TIME
                ? "times such as " + example
                : "timestamps such as 2024-01-31 " + example + (clock.utc() ? "" : ", without a zone");
    }

    private static String date(long day) {
        return LocalDate.ofEpochDay(day).toString();
    }

    private static String time(long extraHours, long nanoOfDay) {
        long seconds = nanoOfDay / Clock.NANOS_PER_SECOND;
        long fraction = nanoOfDay % Clock.NANOS_PER_SECOND;
        StringBuilder text = new StringBuilder();
        pad(text, extraHours + seconds / 3600, 2).append(':');
        pad(text, seconds / 60 % 60, 2).append(':');
        pad(text, seconds % 60, 2);
        if (fraction != 0) {
            int digits = FRACTION_DIGITS;
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            pad(text.append('.'), fraction, digits);
        }
        return text.toString();
    }

    private static StringBuilder pad(StringBuilder text, long number, int width) {
        String digits = Long.toString(number);
        return text.append("0".repeat(Math.max(0, width - digits.length()))).append(digits);
    }
}
