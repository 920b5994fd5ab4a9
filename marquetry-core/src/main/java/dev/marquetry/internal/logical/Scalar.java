package dev.marquetry.internal.logical;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One physical value, in the form that its column's {@link Shape} gives it. Equal only bit for bit. */
public sealed interface Scalar {
    /** The sign-extended bits of a value that is not binary. */
    record Word(long bits) implements Scalar {
        // Written out because a record's own equals and hashCode take tens of milliseconds to link on first use.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Word that && bits == that.bits;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(bits);
        }
    }

    /** The bytes of a binary value, which are never modified. */
    @SuppressWarnings("ArrayRecordComponent") // Compared by content.
    record Binary(byte[] bytes) implements Scalar {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Binary that && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return HexFormat.of().formatHex(bytes);
        }
    }

    /** The value of a row in a column that does not repeat, or null. Decodes the vector's codes, if it has any. */
    static @Nullable Scalar ofRow(Vector vector, int row) {
        int index = vector.valueStart(row);
        return vector.valueStart(row + 1) == index ? null : ofValue(vector, index);
    }

    /** One of a vector's non-null values. Decodes the vector's codes, if it has any. */
    static Scalar ofValue(Vector vector, int index) {
        if (!vector.shape().binary()) {
            return new Word(vector.integers().get(index));
        }
        Binaries values = vector.binaries();
        return new Binary(Arrays.copyOfRange(values.data(), values.offset(index), values.start(index + 1)));
    }

    /** Appends rows that each hold this one value, or that are null from the outermost optional field on. */
    static void appendRows(@Nullable Scalar value, int rows, Vector target) {
        if (value instanceof Word word) {
            target.integers().appendRun(word.bits(), rows);
        } else if (value instanceof Binary binary) {
            Binaries values = target.binaries();
            values.reserve((long) rows * (binary.bytes().length + Integer.BYTES));
            for (int i = 0; i < rows; i++) {
                values.append(binary.bytes(), 0, binary.bytes().length);
            }
        }
        appendLevels(value != null, rows, target);
    }

    /** The same, but a binary value becomes one run of codes where the dictionary and the vector allow. */
    static void appendRows(
            @Nullable Scalar value, int rows, Vector target, @Nullable SharedDictionary dictionary, Arena arena) {
        if (value instanceof Binary binary && dictionary != null) {
            try (Arena scratch = arena.open()) {
                Binaries one = new Binaries(target.shape().width(), 1, scratch);
                one.append(binary.bytes(), 0, binary.bytes().length);
                long[] code = dictionary.merge(one, scratch);
                Integers codes = code == null ? null : target.codes(dictionary);
                if (code != null && codes != null) {
                    codes.appendRun(code[0], rows);
                    appendLevels(true, rows, target);
                    return;
                }
            }
        }
        appendRows(value, rows, target);
    }

    private static void appendLevels(boolean present, int rows, Vector target) {
        Shape shape = target.shape();
        if (shape.maxRepetition() > 0) {
            target.repetitions().appendRun(0, rows);
        }
        if (shape.maxDefinition() > 0) {
            target.definitions().appendRun(present ? shape.maxDefinition() : 0, rows);
        }
        target.addRows(rows);
    }
}
