package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Makes the JSON that commands print. */
final class Json {
    private Json() {}

    /** Writes one JSON value. */
    interface Value {
        void writeTo(JsonWriter json) throws IOException;
    }

    static void texts(JsonWriter json, List<String> texts) throws IOException {
        json.beginArray();
        for (String text : texts) {
            json.value(text);
        }
        json.endArray();
    }

    /** The value on one line, with its line end. */
    static String line(Value value) {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            value.writeTo(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // JSON lets some control characters stand in strings, where their escapes mean the same.
        return Text.escape(text.toString()) + "\n";
    }
}
