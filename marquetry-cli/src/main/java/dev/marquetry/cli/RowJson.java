package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.RowVisitor;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that a {@link RowVisitor} is shown, as JSON. Numbers keep all of their digits. */
final class RowJson {
    private RowJson() {}

    static String line(Object value) {
        return Json.line(json -> write(value, json));
    }

    static String number(Number number) {
        return number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString();
    }

    private static void write(@Nullable Object value, JsonWriter json) throws IOException {
        if (value instanceof Map<?, ?> members) {
            json.beginObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(member.getValue(), json.name(member.getKey().toString()));
            }
            json.endObject();
        } else if (value instanceof List<?> elements) {
            json.beginArray();
            for (Object element : elements) {
                write(element, json);
            }
            json.endArray();
        } else if (value instanceof Boolean truth) {
            json.value(truth);
        } else if (value instanceof Number number && hasDigits(number)) {
            json.jsonValue(number(number));
        } else {
            json.value(value == null ? null : value.toString());
        }
    }

    /** JSON has no NaN and no infinity, so they become strings. */
    private static boolean hasDigits(Number number) {
        return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    }
}
