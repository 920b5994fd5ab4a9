package dev.marquetry;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * An amount of memory or storage.
 *
 * @param bytes zero or more
 */
public record Size(long bytes) {
    private static final String PREFIXES = "KMGT";

    /** Refuses a negative size. */
    public Size {
        if (bytes < 0) {
            throw new UsageException("a size cannot be negative, but " + bytes + " bytes were given");
        }
    }

    /** Units of 1,000,000 bytes. */
    public static Size megabytes(long count) {
        return new Size(Math.multiplyExact(count, 1_000_000));
    }

    /** Units of 1,000,000,000 bytes. */
    public static Size gigabytes(long count) {
        return new Size(Math.multiplyExact(count, 1_000_000_000));
    }

    /** Units of 2<sup>20</sup> bytes. */
    public static Size mebibytes(long count) {
        return new Size(Math.multiplyExact(count, 1 << 20));
    }

    /** Units of 2<sup>30</sup> bytes. */
    public static Size gibibytes(long count) {
        return new Size(Math.multiplyExact(count, 1 << 30));
    }

    /**
     * Reads a number, which may have a fraction, and a unit in any case. {@code KB}, {@code MB}, {@code GB} and
     * {@code TB} are powers of 1,000. {@code KiB}, {@code Ki} and a bare {@code k}, and their kin, are powers of 1,024.
     * {@code B}, or no unit, is bytes.
     */
    public static Size parse(String text) {
        int end = 0;
        while (end < text.length() && "0123456789.".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        long unit = unit(text.substring(text.startsWith(" ", end) ? end + 1 : end));
        try {
            BigDecimal bytes = new BigDecimal(text.substring(0, end)).multiply(BigDecimal.valueOf(unit));
            if (unit > 0) {
                return new Size(bytes.toBigInteger().longValueExact());
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw notASize(text);
        }
        throw notASize(text);
    }

    /** The bytes in a unit, or 0 if there is no such unit. */
    private static long unit(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        if (upper.isEmpty() || upper.equals("B")) {
            return 1;
        }
        int power = PREFIXES.indexOf(upper.charAt(0)) + 1;
        int base = switch (upper.substring(1)) {
            case "B" -> 1000;
            case "", "I", "IB" -> 1024;
            default -> 0;
        };
        return power == 0 ? 0 : (long) Math.pow(base, power);
    }

    private static UsageException notASize(String text) {
        return new UsageException("'" + text + "' is not a size; write one like 512MB, 1.5GB or 128MiB");
    }

    /** The size rounded for people, in decimal units: {@code 512 B}, {@code 1.5 GB}. */
    @Override
    public String toString() {
        if (bytes < 1000) {
            return bytes + " B";
        }
        int prefix = 0;
        double tenths = bytes / 100.0;
        while (Math.round(tenths) >= 10_000 && prefix < PREFIXES.length() - 1) {
            tenths /= 1000;
            prefix++;
        }
        long rounded = Math.round(tenths);
        return rounded / 10 + (rounded % 10 == 0 ? "" : "." + rounded % 10) + " " + PREFIXES.charAt(prefix) + "B";
    }
}
