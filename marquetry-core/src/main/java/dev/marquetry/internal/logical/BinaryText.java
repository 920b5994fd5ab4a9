package dev.marquetry.internal.logical;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.schema.Column;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Text as it is. Other bytes as printable ASCII, with {@code \xFF} for the rest and for the backslash; on reading, any
 * other character stands for its UTF-8, because old writers store text without saying so.
 */
final class BinaryText extends ValueText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int ESCAPE_LENGTH = 4;

    private final boolean text;

    BinaryText(Column column) {
        super(column);
        this.text = Meaning.of(column) == Meaning.TEXT;
    }

    @Override
    public String format(Scalar value) {
        if (text) {
            return new String(bytes(value), UTF_8);
        }
        StringBuilder shown = new StringBuilder();
        for (byte next : bytes(value)) {
            if (next >= ' ' && next <= '~' && next != '\\') {
                shown.append((char) next);
            } else {
                HEX.toHexDigits(shown.append("\\x"), next);
            }
        }
        return shown.toString();
    }

    @Override
    public @Nullable Scalar tryParse(String spelling) {
        byte[] bytes = text ? spelling.getBytes(UTF_8) : unescape(spelling.getBytes(UTF_8));
        return column.typeLength() == 0 || column.typeLength() == bytes.length ? new Scalar.Binary(bytes) : null;
    }

    @Override
    String expected() {
        return "values of exactly " + column.typeLength() + " bytes";
    }

    private static byte[] unescape(byte[] bytes) {
        int length = 0;
        for (int i = 0; i < bytes.length; length++) {
            if (i + ESCAPE_LENGTH <= bytes.length
                    && bytes[i] == '\\'
                    && bytes[i + 1] == 'x'
                    && HexFormat.isHexDigit(bytes[i + 2] & 0xFF)
                    && HexFormat.isHexDigit(bytes[i + 3] & 0xFF)) {
                bytes[length] =
                        (byte) (HexFormat.fromHexDigit(bytes[i + 2]) << 4 | HexFormat.fromHexDigit(bytes[i + 3]));
                i += ESCAPE_LENGTH;
            } else {
                bytes[length] = bytes[i++];
            }
        }
        return Arrays.copyOf(bytes, length);
    }
}
