package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GeoParquet's {@code geo} key: what each geometry column means, and a summary of its values in the file. */
final class GeoKey {
    private static final String COLUMNS = "columns";
    private static final String PRIMARY = "primary_column";
    private static final String TYPES = "geometry_types";
    private static final String COVERING = "covering";
    /** A child with the members that give coordinates their meaning, spelled so that equal meanings are equal. */
    private static final String MEANING = "meaning";

    private static final List<String> MEANINGS = List.of("crs", "edges", "encoding", "epoch");

    private GeoKey() {}

    static Description read(String json, String file) {
        Map<String, String> members = Json.members(json);
        Map<String, String> columns = Json.members(members.put(COLUMNS, "{}"));
        Description table = Description.of(members, file);
        for (Map.Entry<String, String> named : columns.entrySet()) {
            Map<String, String> entry = Json.members(named.getValue());
            Description meaning = new Description();
            meaning.put("crs", identity(entry.get("crs")), file);
            meaning.put("edges", Json.text(entry.getOrDefault("edges", "planar")), file);
            meaning.put("encoding", Json.text(entry.getOrDefault("encoding", "WKB")), file);
            meaning.put("epoch", entry.getOrDefault("epoch", "not stated"), file);
            Description column = Description.of(entry, file);
            column.putChild(MEANING, meaning);
            table.putChild(named.getKey(), column);
        }
        return table;
    }

    /** Versions of PROJ spell one system differently, so its registered code decides where it has one. */
    private static String identity(@Nullable String crs) {
        if (crs == null) {
            return CoordinateSystems.DEFAULT;
        }
        String id = Json.isObject(crs) ? Json.members(crs).get("id") : null;
        if (id == null) {
            return Json.canonical(crs);
        }
        Map<String, String> parts = Json.members(id);
        String code = Json.text(parts.get("authority")) + ":" + Json.text(parts.get("code"));
        // They differ only in the order of their axes, which GeoParquet overrides.
        return code.equals("EPSG:4326") ? CoordinateSystems.DEFAULT : code;
    }

    static @Nullable String write(Description table, boolean inEveryFile, Change change) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Field field : change.output().root().children()) {
            Description column = table.child(field.name());
            if (column != null) {
                columns.put(field.name(), entry(field.name(), column, inEveryFile, change));
            }
        }
        if (columns.isEmpty()) {
            return null;
        }
        Map<String, String> members = table.agreed();
        members.put(COLUMNS, Json.object(columns));
        String primary = Json.text(table.highest(PRIMARY, "null"));
        members.put(
                PRIMARY,
                Json.quote(
                        columns.containsKey(primary)
                                ? primary
                                : columns.keySet().iterator().next()));
        for (String name : table.disputed()) {
            Claim claim = table.claim(name);
            if (claim != null && (name.equals("version") || name.equals("creator"))) {
                members.put(name, claim.high());
            } else if (!name.equals(PRIMARY)) {
                change.noteDisputed("geo " + name);
            }
        }
        return Json.object(members);
    }

    private static String entry(String name, Description column, boolean inEveryFile, Change change) {
        Map<String, String> entry = column.agreed();
        Description meaning = Objects.requireNonNull(column.child(MEANING));
        for (String member : MEANINGS) {
            Objects.requireNonNull(meaning.claim(member))
                    .requireAgreement("the " + member + " of column " + ColumnNames.quote(List.of(name))
                            + " in the footer key geo");
            Claim spellings = column.claim(member);
            if (spellings != null) {
                entry.put(member, spellings.high());
            }
        }
        if (change.takesSubset() || !inEveryFile) {
            entry.remove("bbox");
            entry.put(TYPES, "[]");
        }
        entry.putIfAbsent(TYPES, "[]");
        if (!inEveryFile) {
            entry.remove("orientation");
        }
        if (!inEveryFile || !isCovered(entry.getOrDefault(COVERING, "{}"), change.output())) {
            entry.remove(COVERING);
        }
        for (String member : column.disputed()) {
            if (!MEANINGS.contains(member) && !member.equals("bbox") && !member.equals(TYPES)) {
                change.noteDisputed("geo " + member);
            }
        }
        return Json.object(entry);
    }

    /** Whether the output has every column that a covering names: {@code {"bbox": {"xmin": ["box", "xmin"]}}}. */
    private static boolean isCovered(String covering, Schema output) {
        Set<List<String>> paths = new HashSet<>();
        for (Column column : output.columns()) {
            paths.add(column.path());
        }
        for (String encoding : Json.members(covering).values()) {
            for (String bound : Json.members(encoding).values()) {
                List<String> path = new ArrayList<>();
                for (String name : Json.elements(bound)) {
                    path.add(Json.text(name));
                }
                if (!paths.contains(path)) {
                    return false;
                }
            }
        }
        return true;
    }
}
