package dev.marquetry.internal.logical;

import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Column;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Months, days and milliseconds as an ISO duration: {@code P14M3DT4.500S}. */
final class IntervalText extends ValueText {
    private static final Pattern FORM = Pattern.compile("P(\\d{1,10})M(\\d{1,10})DT(\\d{1,7}\\.\\d{3})S");
    private static final int PARTS = 3;

    IntervalText(Column column) {
        super(column);
    }

    @Override
    public String format(Scalar value) {
        return "P" + part(value, 0) + "M" + part(value, 1) + "DT" + BigDecimal.valueOf(part(value, 2), 3) + "S";
    }

    @Override
    public @Nullable Scalar tryParse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        byte[] bytes = new byte[PARTS * Integer.BYTES];
        for (int i = 0; i < PARTS; i++) {
            long part = Long.parseLong(parts.group(i + 1).replace(".", ""));
            if (part >>> Integer.SIZE != 0) {
                return null;
            }
            Bytes.putInt(bytes, i * Integer.BYTES, (int) part);
        }
        return new Scalar.Binary(bytes);
    }

    @Override
    String expected() {
        return "intervals such as P14M3DT4.500S";
    }

    private static long part(Scalar value, int index) {
        return Integer.toUnsignedLong(Bytes.getInt(bytes(value), index * Integer.BYTES));
    }
}
