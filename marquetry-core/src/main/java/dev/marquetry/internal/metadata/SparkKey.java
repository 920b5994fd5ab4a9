package dev.marquetry.internal.metadata;

import dev.marquetry.internal.schema.LogicalType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spark's own schema, which it prefers to Parquet's: a column that is missing from it would be invisible. It adds
 * comments, the lengths of text, intervals and user-defined types.
 */
final class SparkKey {
    private static final String TYPE = "type";
    private static final String FIELDS = "fields";
    private static final String STRUCT = "\"struct\"";
    /** The types that a union of schemas can widen. */
    private static final List<String> NARROW = List.of("void", "null", "byte", "short", "integer", "long", "float");

    private SparkKey() {}

    static Description read(String json, String file) {
        Map<String, String> members = Json.members(json);
        Map<String, String> fields = Json.byName(members.put(FIELDS, "[]"));
        Description row = Description.of(members, file);
        for (Map.Entry<String, String> field : fields.entrySet()) {
            row.putChild(field.getKey(), Description.of(Json.members(field.getValue()), file));
        }
        return row;
    }

    static String write(Description row, Change change) {
        List<String> fields = new ArrayList<>();
        for (LogicalField field : change.fields()) {
            Description known = row.child(field.name());
            Map<String, String> members = known == null ? new LinkedHashMap<>() : known.agreed();
            if (known != null) {
                Claim type = known.claim(TYPE);
                if (type != null) {
                    members.put(TYPE, unitedType(type, field));
                }
                if (known.disputed().contains("metadata")) {
                    change.noteDisputed("Spark's metadata of column " + field.name());
                }
            }
            fields.add(field(members, field));
        }
        Map<String, String> members = row.agreed();
        members.put(TYPE, STRUCT);
        members.put(FIELDS, Json.array(fields));
        return Json.object(members);
    }

    /** Files may differ in widths and in nested fields, which the output's schema settles. */
    private static String unitedType(Claim type, LogicalField field) {
        String derived = type.agreed() ? null : mend(type.low(), field);
        return derived == null || derived.equals(mend(type.high(), field)) ? type.high() : mend(null, field);
    }

    private static String field(Map<String, String> members, LogicalField field) {
        members.putIfAbsent("name", Json.quote(field.name()));
        child(members, TYPE, "nullable", field);
        members.putIfAbsent("metadata", "{}");
        return Json.object(members);
    }

    private static void child(Map<String, String> members, String type, String nullable, LogicalField field) {
        members.put(type, mend(members.get(type), field));
        members.put(nullable, field.optional() ? "true" : members.getOrDefault(nullable, "false"));
    }

    private static String mend(@Nullable String known, LogicalField field) {
        Map<String, String> members = Json.isObject(known) ? Json.members(known) : new LinkedHashMap<>();
        String storage = members.get("sqlType");
        if (known != null && storage != null) {
            // A user-defined type holds only while all that it is stored as does.
            String mended = mend(storage, field);
            return Json.canonical(mended).equals(Json.canonical(storage)) ? known : mended;
        }
        if (known != null && !Json.isObject(known) && !isNarrow(Json.text(known))) {
            return known;
        }
        List<LogicalField> children = field.children();
        switch (field.kind()) {
            case LEAF -> {
                return Json.quote(leafType(field));
            }
            case LIST -> {
                members.put(TYPE, "\"array\"");
                child(members, "elementType", "containsNull", children.get(0));
            }
            case MAP -> {
                members.put(TYPE, "\"map\"");
                members.put("keyType", mend(members.get("keyType"), children.get(0)));
                child(members, "valueType", "valueContainsNull", children.get(1));
            }
            case STRUCT -> {
                if (field.element().logicalType() instanceof LogicalType.Variant) {
                    return "\"variant\"";
                }
                Map<String, String> knownFields = Json.byName(members.getOrDefault(FIELDS, "[]"));
                List<String> fields = new ArrayList<>();
                for (LogicalField child : children) {
                    fields.add(field(Json.members(knownFields.getOrDefault(child.name(), "{}")), child));
                }
                members.put(TYPE, STRUCT);
                members.put(FIELDS, Json.array(fields));
            }
        }
        return Json.object(members);
    }

    private static boolean isNarrow(String type) {
        return NARROW.contains(type) || type.startsWith("decimal(");
    }

    /** The type that Spark infers from Parquet's. */
    private static String leafType(LogicalField field) {
        LogicalType meaning = field.element().logicalType();
        LogicalType.Int integer = field.integer();
        if (integer != null) {
            return switch (integer.signed() ? integer.bits() : 2 * integer.bits()) {
                case 8 -> "byte";
                case 16 -> "short";
                case 32 -> "integer";
                case 64 -> "long";
                default -> "decimal(20,0)";
            };
        }
        if (meaning instanceof LogicalType.Decimal decimal && decimal.precision() <= 38) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        }
        if (meaning instanceof LogicalType.Timestamp timestamp && timestamp.unit() != LogicalType.Unit.NANOS) {
            return timestamp.utc() ? "timestamp" : "timestamp_ntz";
        }
        if (meaning instanceof LogicalType.Date) {
            return "date";
        }
        if (meaning instanceof LogicalType.AlwaysNull) {
            return "void";
        }
        if (meaning instanceof LogicalType.Text
                || meaning instanceof LogicalType.Enum
                || meaning instanceof LogicalType.Json) {
            return "string";
        }
        if (!(meaning instanceof LogicalType.None)) {
            throw new Unmendable("Spark has no type for column " + field.name());
        }
        return switch (Objects.requireNonNull(field.element().type())) {
            case BOOLEAN -> "boolean";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case INT96 -> "timestamp";
            default -> "binary";
        };
    }
}
