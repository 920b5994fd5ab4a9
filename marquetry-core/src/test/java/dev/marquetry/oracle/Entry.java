package dev.marquetry.oracle;

import java.util.Arrays;
import java.util.HexFormat;

/** One entry of a leaf column: its levels, and its PLAIN bytes without a length, or null. */
@SuppressWarnings("ArrayRecordComponent") // Compared by content.
public record Entry(int repetition, int definition, byte[] value) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Entry that
                && repetition == that.repetition
                && definition == that.definition
                && Arrays.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        String bytes = value == null ? "null" : HexFormat.of().formatHex(value, 0, Math.min(64, value.length));
        return "r" + repetition + " d" + definition + " " + bytes;
    }
}
