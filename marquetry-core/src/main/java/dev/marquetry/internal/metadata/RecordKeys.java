package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The schemas by which record readers build objects. They can lose whole columns; any other change drops them. */
final class RecordKeys {
    private static final String ICEBERG = "iceberg.schema";
    private static final List<String> JSON = List.of("parquet.avro.schema", "avro.schema", ICEBERG);
    private static final List<String> OPAQUE = List.of(
            "parquet.proto.descriptor", "parquet.proto.class", "thrift.descriptor", "thrift.class", "pig.schema");
    private static final List<String> AVRO_TYPES = List.of(
            "null", "boolean", "int", "long", "float", "double", "bytes", "string", "record", "enum", "fixed", "array",
            "map");
    private static final String STALE = "it describes other columns than the output's";

    private RecordKeys() {}

    /** A new list, with the other keys as they were. */
    static List<KeyValue> mend(List<KeyValue> entries, Change change) {
        List<KeyValue> mended = new ArrayList<>();
        for (KeyValue entry : entries) {
            String key = entry.key();
            if (change.keepsColumns() || !(JSON.contains(key) || OPAQUE.contains(key))) {
                mended.add(entry);
            } else if (JSON.contains(key) && change.onlySelectsColumns()) {
                try {
                    mended.add(KeyValue.of(key, select(entry.text(), key.equals(ICEBERG), change)));
                } catch (Unmendable e) {
                    change.noteDropped(key, STALE);
                }
            } else {
                change.noteDropped(key, STALE);
            }
        }
        return mended;
    }

    private static String select(@Nullable String json, boolean iceberg, Change change) {
        Map<String, String> schema = Json.members(json);
        Map<String, String> fields = Json.byName(schema.get("fields"));
        List<String> kept = new ArrayList<>();
        for (Field column : change.output().root().children()) {
            String field = fields.get(column.name());
            if (field == null) {
                throw new Unmendable(STALE);
            }
            kept.add(field);
        }
        schema.put("fields", Json.array(kept));
        if (iceberg && kept.size() < fields.size()) {
            schema.remove("identifier-field-ids");
        }
        String selected = Json.object(schema);
        if (!iceberg) {
            requireDefinitions(selected, new HashSet<>(AVRO_TYPES));
        }
        return selected;
    }

    /** Avro defines a named type where it first occurs, which may have been in a column that is gone. */
    private static void requireDefinitions(String type, Set<String> defined) {
        if (type.startsWith("[")) {
            for (String branch : Json.elements(type)) {
                requireDefinitions(branch, defined);
            }
        } else if (Json.isObject(type)) {
            Map<String, String> members = Json.members(type);
            String kind = Json.text(members.get("type"));
            if (kind.equals("record") || kind.equals("enum") || kind.equals("fixed")) {
                defined.add(simpleName(members.get("name")));
            }
            for (String part : List.of("type", "fields", "items", "values")) {
                requireDefinitions(members.getOrDefault(part, "[]"), defined);
            }
        } else if (!defined.contains(simpleName(type))) {
            throw new Unmendable(STALE);
        }
    }

    private static String simpleName(@Nullable String json) {
        String name = Json.text(json);
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
