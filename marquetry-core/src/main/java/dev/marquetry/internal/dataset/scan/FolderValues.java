package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.Meaning;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.schema.Column;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of {@code key=value} folders. */
public final class FolderValues {
    private FolderValues() {}

    public static HiveNames.@Nullable Segment segment(String partitionPath, String key) {
        for (HiveNames.Segment segment : HiveNames.parsePath(partitionPath)) {
            if (segment.key().equals(key)) {
                return segment;
            }
        }
        return null;
    }

    /** A key's value in the type of its column, or null for SQL's null. The path must have the key. */
    public static @Nullable Scalar value(String partitionPath, String key, Column column) {
        HiveNames.Segment segment = Objects.requireNonNull(segment(partitionPath, key));
        String text = segment.value();
        boolean isNull = isNull(segment, column);
        Scalar value = text == null || isNull ? null : ValueText.of(column).tryParse(text);
        if (value == null && !(isNull && column.maxDefinition() > 0)) {
            throw Failure.unsupported("its folder gives " + key + " the value " + (isNull ? "null" : "'" + text + "'")
                    + ", but the column is " + column.element().describe() + ". Rename the folder, or move the file");
        }
        return value;
    }

    /** A folder's value as it is printed in the type of a column, or as it stands if it is none of that type. */
    public static @Nullable String respell(HiveNames.Segment segment, Column column) {
        String text = segment.value();
        if (text == null || isNull(segment, column)) {
            return null;
        }
        ValueText spelling = ValueText.of(column);
        Scalar value = spelling.tryParse(text);
        String printed = value == null ? text : spelling.format(value);
        return Meaning.of(column) == Meaning.FLOAT && wasRounded(text, printed) ? text : printed;
    }

    private static boolean wasRounded(String text, String printed) {
        try {
            return new BigDecimal(text).compareTo(new BigDecimal(printed)) != 0;
        } catch (NumberFormatException notFinite) {
            return true;
        }
    }

    private static boolean isNull(HiveNames.Segment segment, Column column) {
        Meaning meaning = Meaning.of(column);
        boolean textual = meaning == Meaning.TEXT || meaning == Meaning.BYTES;
        return segment.value() == null
                || (!textual && (segment.bareNull() || segment.value().isEmpty()));
    }
}
