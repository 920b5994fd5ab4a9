package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Clock;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.SortOrder;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Refuses the values that a leaf's arrays can hold but its type cannot, and that other readers would choke on. */
final class ValueRules {
    private static final int LONG_DIGITS = 18;

    /** No reader takes wider decimals, and the power of ten for a forged precision would take minutes. */
    private static final int MOST_DIGITS = 76;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private final LogicalType meaning;
    private final int width;
    private final boolean text;
    private long least = Long.MIN_VALUE;
    private long most = Long.MAX_VALUE;

    /** The least magnitude that a decimal in bytes cannot have. */
    private @Nullable BigInteger tooLarge;

    ValueRules(Column column) {
        this.meaning = column.element().logicalType();
        this.width = column.typeLength();
        this.text = meaning instanceof LogicalType.Text
                || meaning instanceof LogicalType.Json
                || meaning instanceof LogicalType.Enum;
        if (meaning instanceof LogicalType.Int integer && integer.bits() < Integer.SIZE) {
            most = Bytes.mask(integer.bits() - (integer.signed() ? 1 : 0));
            least = integer.signed() ? ~most : 0;
        } else if (Meaning.of(column) == Meaning.TIME) {
            // The end of the day is a time in DuckDB and PostgreSQL.
            least = 0;
            most = Clock.of(column).unitsPerDay();
        } else if (column.order() == SortOrder.FLOAT16) {
            least = Short.MIN_VALUE;
            most = Character.MAX_VALUE;
        } else if (meaning instanceof LogicalType.Decimal decimal && Form.of(column) != Form.BINARY) {
            most = Bytes.mask(width * Byte.SIZE - 1);
            if (decimal.precision() <= LONG_DIGITS) {
                most = Math.min(most, BigInteger.TEN.pow(decimal.precision()).longValue() - 1);
            }
            least = -most;
        } else if (meaning instanceof LogicalType.Decimal decimal && decimal.precision() <= MOST_DIGITS) {
            tooLarge = BigInteger.TEN.pow(decimal.precision());
        }
    }

    void checkAnyValue() {
        if (meaning instanceof LogicalType.AlwaysNull) {
            throw Failure.usage("a value is not null, but the field's type is NULL; give the field another type");
        }
    }

    void checkNumbers(long[] words, int count) {
        for (int i = 0; least > Long.MIN_VALUE && i < count; i++) {
            if (words[i] < least || words[i] > most) {
                throw Failure.usage(words[i] + " is not between " + least + " and " + most
                        + ", as the field's type requires; "
                        + (meaning instanceof LogicalType.Time
                                ? "count times from midnight in the field's unit"
                                : "give the field a wider type"));
            }
        }
    }

    void checkStrings(ColumnData.Strings strings, int[] chosen, int count, StringRange range) {
        int[] offsets = strings.offsets();
        for (int i = 0; width > 0 && i < count; i++) {
            int length = offsets[chosen[i] + 1] - offsets[chosen[i]];
            if (length != width) {
                throw Failure.usage("value " + chosen[i] + " has " + length + " bytes; give each exactly " + width);
            }
        }
        if (text) {
            checkText(strings.bytes(), offsets, chosen, count, range);
        }
        if (tooLarge != null) {
            checkDecimals(strings.bytes(), offsets, chosen, count, tooLarge);
        }
    }

    /** Most values have too few bytes beside their sign to need a closer look. */
    private static void checkDecimals(byte[] bytes, int[] offsets, int[] chosen, int count, BigInteger tooLarge) {
        int safeBytes = (tooLarge.bitLength() - 1) / Byte.SIZE;
        for (int i = 0; i < count; i++) {
            int start = offsets[chosen[i]];
            int end = offsets[chosen[i] + 1];
            int stray = 0;
            for (int at = start; at < end - safeBytes; at++) {
                stray |= bytes[at] ^ (bytes[start] >> 7);
            }
            if (stray != 0 && new BigInteger(bytes, start, end - start).abs().compareTo(tooLarge) >= 0) {
                throw Failure.usage("value " + chosen[i] + " has more digits than the field's type allows;"
                        + " give the field a wider type");
            }
        }
    }

    /** Most text is ASCII, which one pass over the whole range shows, unless the values are scattered. */
    private static void checkText(byte[] bytes, int[] offsets, int[] chosen, int count, StringRange range) {
        if (range.end() - range.start() <= 4 * range.bytes() && isAscii(bytes, range.start(), range.end())) {
            return;
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        CharBuffer ignored = CharBuffer.allocate(Values.BATCH);
        for (int i = 0; i < count; i++) {
            int start = offsets[chosen[i]];
            int end = offsets[chosen[i] + 1];
            if (!isAscii(bytes, start, end) && !isUtf8(ByteBuffer.wrap(bytes, start, end - start), decoder, ignored)) {
                throw Failure.usage("value " + chosen[i] + " is not UTF-8; mend it, or give the field the type BINARY");
            }
        }
    }

    private static boolean isUtf8(ByteBuffer value, CharsetDecoder decoder, CharBuffer ignored) {
        decoder.reset();
        CoderResult result;
        do {
            result = decoder.decode(value, ignored.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    private static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            seen |= Bytes.getLong(bytes, at);
        }
        for (; at < to; at++) {
            seen |= bytes[at];
        }
        return (seen & HIGH_BITS) == 0;
    }
}
