package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code pandas} key: the index of a data frame, and the pandas type of each column. */
final class PandasKey {
    private static final String INDEX = "index_columns";
    private static final String COLUMNS = "columns";
    private static final String LABELS = "column_indexes";
    /** Our own member, for entries on which pyarrow would fail if it met their column in a folder name. */
    private static final String SET_ASIDE = "marquetry_folder_columns";
    /** The index without a range that only counts rows, which differs from file to file. */
    private static final String LABELLED_INDEX = "marquetry_labelled_index";

    private static final String ORDERED = "\"ordered\":true";
    private static final String RANGE = "\"range\"";
    private static final String FROM_ZERO = RANGE + ", \"name\": null, \"start\": 0, \"stop\": ";
    private static final String STEP_OF_ONE = ", \"step\": 1}";

    private PandasKey() {}

    /** Knows only Python's spelling of the default range; any other is left to the parser. */
    static boolean staysTrue(String json, Change change) {
        if (json.replace(" ", "").contains(ORDERED)) {
            return false;
        }
        int range = json.indexOf(RANGE);
        if (range < 0 || change.keepsRowNumbers()) {
            return true;
        }
        int stopEnd = json.indexOf(',', range + FROM_ZERO.length());
        return json.startsWith(FROM_ZERO, range)
                && json.startsWith(STEP_OF_ONE, stopEnd)
                && json.indexOf(RANGE, stopEnd) < 0;
    }

    static Description read(String json, String file) {
        Map<String, String> members = Json.members(json);
        List<String> columns = Json.elements(members.put(COLUMNS, "[]"));
        columns.addAll(Json.elements(Objects.requireNonNullElse(members.remove(SET_ASIDE), "[]")));
        List<String> index = Json.elements(members.get(INDEX));
        members.put(LABELLED_INDEX, index.size() == 1 && countsRows(index.get(0)) ? "[]" : Json.array(index));
        Description frame = Description.of(members, file);
        for (String column : columns) {
            Map<String, String> entry = Json.members(column);
            // A column of nothing but None says nothing of the type that it has in other files.
            Description description = Description.of(entry, file);
            String name = Json.text(entry.getOrDefault("field_name", entry.get("name")));
            frame.putChild("\"empty\"".equals(entry.get("pandas_type")) ? untyped(name) : name, description);
        }
        return frame;
    }

    private static String untyped(String name) {
        return name + '\0';
    }

    private static boolean countsRows(String level) {
        if (!Json.isObject(level)) {
            return false;
        }
        Map<String, String> range = Json.members(level);
        return "null".equals(range.get("name")) && "0".equals(range.get("start")) && "1".equals(range.get("step"));
    }

    static String write(Description frame, Change change) {
        List<String> columns = new ArrayList<>();
        Set<String> present = change.folderColumns();
        boolean addsColumns = false;
        for (LogicalField field : change.fields()) {
            Description column = frame.child(field.name());
            column = column == null ? frame.child(untyped(field.name())) : column;
            addsColumns |= column == null;
            if (column != null) {
                columns.add(entry(column, field, change));
                present.add(field.name());
            }
        }
        List<String> index = index(frame, present, change);
        List<String> setAside = new ArrayList<>();
        for (String name : change.folderColumns()) {
            Description column = frame.child(name);
            if (column != null) {
                (index.contains(Json.quote(name)) ? columns : setAside).add(entry(column, null, change));
            }
        }

        Map<String, String> members = frame.agreed();
        members.remove(LABELLED_INDEX);
        members.put(INDEX, Json.array(index));
        members.put(COLUMNS, Json.array(columns));
        if (!setAside.isEmpty()) {
            members.put(SET_ASIDE, Json.array(setAside));
        }
        if (addsColumns && !hasTextLabels(members.getOrDefault(LABELS, "[]"))) {
            members.put(LABELS, "[]");
            change.note("pandas will read column labels as text, since columns were added", "pandas " + LABELS);
        }
        for (String name : frame.disputed()) {
            Claim claim = frame.claim(name);
            if (claim != null && (name.equals("creator") || name.equals("pandas_version"))) {
                members.put(name, claim.high());
            } else if (name.equals(LABELS) && hasTextLabels(frame.highest(name, "[]"))) {
                members.put(name, "[]");
            } else if (!name.equals(INDEX) && !name.equals(LABELLED_INDEX)) {
                change.noteDisputed("pandas " + name);
            }
        }
        return Json.object(members);
    }

    /** The levels of the index that are still true. Columns move with their rows; a range does not. */
    private static List<String> index(Description frame, Set<String> present, Change change) {
        List<String> levels = new ArrayList<>();
        String labelled = frame.agreed(LABELLED_INDEX);
        if (labelled == null) {
            change.noteDisputed("pandas " + INDEX);
            return levels;
        }
        for (String level : Json.elements(Objects.requireNonNullElse(frame.agreed(INDEX), labelled))) {
            if (!Json.isObject(level)) {
                if (present.contains(Json.text(level))) {
                    levels.add(Json.quote(Json.text(level)));
                }
            } else if (countsRows(level) || change.keepsRowNumbers()) {
                levels.add(level);
            } else {
                change.note(
                        "Dropped a pandas range index, whose labels would have passed to other rows"
                                + " (to_parquet(index=True) stores them as a column)",
                        level);
            }
        }
        return levels;
    }

    private static boolean hasTextLabels(String levels) {
        List<String> all = Json.elements(levels);
        return all.isEmpty()
                || (all.size() == 1
                        && List.of("\"unicode\"", "\"string\"", "\"object\"")
                                .contains(Json.members(all.get(0)).getOrDefault("pandas_type", "")));
    }

    private static String entry(Description column, @Nullable LogicalField field, Change change) {
        Map<String, String> entry = column.agreed();
        entry.putIfAbsent("name", column.highest("name", "null"));
        String number = field == null ? null : numberType(field);
        String type = Json.text(column.highest("pandas_type", "null"));
        Claim storage = column.claim("numpy_type");
        boolean agreed = entry.containsKey("pandas_type") && entry.containsKey("numpy_type");
        if (number != null && storage != null && isNumber(type) && !(agreed && type.equals(number))) {
            // Capitals mark the types that can hold nulls, and sort first.
            boolean nullable = storage.low().compareTo("\"a") < 0;
            entry.put("pandas_type", Json.quote(number));
            entry.put("numpy_type", Json.quote(nullable ? capitalised(number) : number));
            entry.putIfAbsent("metadata", "null");
        } else if (!agreed || !entry.containsKey("metadata")) {
            // With these, the column takes its type from Arrow.
            entry.put("pandas_type", "\"object\"");
            entry.put("numpy_type", "\"object\"");
            entry.put("metadata", "null");
        } else if (type.equals("categorical") && Json.isObject(entry.get("metadata"))) {
            Map<String, String> categories = Json.members(entry.get("metadata"));
            boolean keepsOrder =
                    field != null && change.categories(field.firstColumn()).ordered();
            if (!keepsOrder && categories.replace("ordered", "true", "false")) {
                entry.put("metadata", Json.object(categories));
                change.noteUnordered(Json.text(entry.get("name")));
            }
        }
        return Json.object(entry);
    }

    private static boolean isNumber(String type) {
        return type.startsWith("int") || type.startsWith("uint") || type.startsWith("float");
    }

    private static @Nullable String numberType(LogicalField field) {
        LogicalType.Int integer = field.integer();
        if (integer != null) {
            return (integer.signed() ? "int" : "uint") + integer.bits();
        }
        return field.kind() == LogicalField.Kind.LEAF && field.element().type() == PhysicalType.DOUBLE
                ? "float64"
                : null;
    }

    private static String capitalised(String number) {
        return number.replace("uint", "UInt").replace("int", "Int").replace("float", "Float");
    }
}
