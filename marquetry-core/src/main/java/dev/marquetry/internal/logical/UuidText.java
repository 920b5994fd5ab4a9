package dev.marquetry.internal.logical;

import dev.marquetry.internal.schema.Column;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code 123e4567-e89b-12d3-a456-426614174000}, read in any case. */
final class UuidText extends ValueText {
    UuidText(Column column) {
        super(column);
    }

    @Override
    public String format(Scalar value) {
        ByteBuffer halves = ByteBuffer.wrap(bytes(value));
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        try {
            Scalar value = new Scalar.Binary(HexFormat.of().parseHex(text.replace("-", "")));
            return bytes(value).length == column.typeLength() && format(value).equalsIgnoreCase(text) ? value : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    @Override
    String expected() {
        return "UUIDs such as 123e4567-e89b-12d3-a456-426614174000";
    }
}
