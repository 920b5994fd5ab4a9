package dev.marquetry.internal.metadata;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Takes JSON apart one level at a time. The parts stay as their original text, so whatever is not edited keeps its
 * spelling, the precision of its numbers and its meaning.
 */
final class Json {
    /** Python writes NaN and Infinity. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    private static final String UNEXPECTED = "it is not the JSON that readers expect";

    private Json() {}

    static boolean isObject(@Nullable String json) {
        return json != null && json.startsWith("{");
    }

    /** The members of an object, in order, in a map that the caller may edit. */
    static Map<String, String> members(@Nullable String json) {
        Map<String, String> members = new LinkedHashMap<>();
        String text = required(json);
        try (JsonParser parser = open(text, JsonToken.START_OBJECT)) {
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                members.put(name, value(parser, text));
            }
        } catch (JacksonException e) {
            throw new Unmendable(UNEXPECTED, e);
        }
        return members;
    }

    static List<String> elements(@Nullable String json) {
        List<String> elements = new ArrayList<>();
        String text = required(json);
        try (JsonParser parser = open(text, JsonToken.START_ARRAY)) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(value(parser, text));
            }
        } catch (JacksonException e) {
            throw new Unmendable(UNEXPECTED, e);
        }
        return elements;
    }

    /** The content of a string, or any other value as it is spelled. */
    static String text(@Nullable String json) {
        String text = required(json);
        if (!text.startsWith("\"")) {
            return text;
        }
        try (JsonParser parser = open(text, JsonToken.VALUE_STRING)) {
            return parser.getString();
        } catch (JacksonException e) {
            throw new Unmendable(UNEXPECTED, e);
        }
    }

    /** A list of objects, by their member {@code name}. */
    static Map<String, String> byName(@Nullable String json) {
        Map<String, String> named = new LinkedHashMap<>();
        for (String element : elements(json)) {
            named.put(text(members(element).get("name")), element);
        }
        return named;
    }

    /** The same value without white space and with members in name order, for comparing. */
    static String canonical(String json) {
        if (isObject(json)) {
            Map<String, String> members = new TreeMap<>(members(json));
            members.replaceAll((name, value) -> canonical(value));
            return object(members);
        }
        if (json.startsWith("[")) {
            List<String> elements = elements(json);
            elements.replaceAll(Json::canonical);
            return array(elements);
        }
        return json.startsWith("\"") ? quote(text(json)) : json;
    }

    static String quote(String text) {
        return "\"" + new String(JsonStringEncoder.getInstance().quoteAsCharArray(text)) + "\"";
    }

    static String object(Map<String, String> members) {
        StringJoiner json = new StringJoiner(", ", "{", "}");
        for (Map.Entry<String, String> member : members.entrySet()) {
            json.add(quote(member.getKey()) + ": " + member.getValue());
        }
        return json.toString();
    }

    static String array(List<String> elements) {
        return "[" + String.join(", ", elements) + "]";
    }

    private static String required(@Nullable String json) {
        if (json == null) {
            throw new Unmendable(UNEXPECTED);
        }
        return json;
    }

    private static JsonParser open(String json, JsonToken first) {
        JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json.toCharArray());
        if (parser.nextToken() != first) {
            throw new Unmendable(UNEXPECTED);
        }
        return parser;
    }

    private static String value(JsonParser parser, String json) {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        parser.finishToken();
        return json.substring(start, (int) parser.currentLocation().getCharOffset());
    }
}
