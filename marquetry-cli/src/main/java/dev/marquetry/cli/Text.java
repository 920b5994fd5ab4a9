package dev.marquetry.cli;

import java.time.Duration;
import java.util.HexFormat;

/** Text for people. Numbers are spelled by hand, since the JDK's formatters are slow to load. */
final class Text {
    private Text() {}

    /** Spells out the characters that would move a terminal's cursor, change its state or reorder its line. */
    static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            switch (next) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default ->
                    escaped.append(isControl(next) ? "\\u" + HexFormat.of().toHexDigits(next) : next);
            }
        }
        return escaped.toString();
    }

    /** Control codes, Unicode's line and paragraph separators, and its overrides and isolates of direction. */
    private static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    /** {@code 1,234,567}. */
    static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int comma = digits.length() - 3; comma > (value < 0 ? 1 : 0); comma -= 3) {
            digits.insert(comma, ',');
        }
        return digits.toString();
    }

    /** {@code 1 file}, {@code 1,024 files}. */
    static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** {@code 85 ms}, {@code 12.3 s}, {@code 4 min 5 s}. */
    static String duration(Duration time) {
        long millis = time.toMillis();
        if (millis < 1000) {
            return millis + " ms";
        }
        if (millis < 100_000) {
            return millis / 1000 + "." + millis / 100 % 10 + " s";
        }
        return time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }

    /** {@code 42%}, {@code 4.2%}, {@code <0.1%}. */
    static String percent(double share) {
        long tenths = Math.round(share * 1000);
        if (tenths >= 100 || share == 0) {
            return Math.round(share * 100) + "%";
        }
        return tenths == 0 ? "<0.1%" : tenths / 10 + "." + tenths % 10 + "%";
    }

    /** At most {@code length} characters. The middle is left out, since long names tend to differ at their ends. */
    static String shorten(String text, int length) {
        if (text.codePointCount(0, text.length()) <= length) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, length / 2)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -(length - 1) / 2));
    }
}
