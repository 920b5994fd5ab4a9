package dev.marquetry.oracle;

import java.util.List;
import java.util.Random;
import org.apache.parquet.schema.MessageType;

/** Schemas of every physical and logical type, in structs, lists and maps of today's shapes and the legacy ones. */
public final class RandomSchema {
    private static final List<String> LEAVES = List.of(
            "boolean %s",
            "int32 %s",
            "int32 %s (INTEGER(8,true))",
            "int32 %s (INTEGER(16,false))",
            "int32 %s (INTEGER(32,false))",
            "int32 %s (DATE)",
            "int32 %s (TIME(MILLIS,true))",
            "int32 %s (DECIMAL(9,2))",
            "int64 %s",
            "int64 %s (INTEGER(64,false))",
            "int64 %s (TIME(NANOS,false))",
            "int64 %s (TIMESTAMP(MICROS,false))",
            "int64 %s (TIMESTAMP(NANOS,true))",
            "int64 %s (DECIMAL(18,4))",
            "int96 %s",
            "float %s",
            "double %s",
            "binary %s",
            "binary %s (STRING)",
            "binary %s (STRING)",
            "binary %s (STRING)",
            "binary %s (ENUM)",
            "binary %s (JSON)",
            "binary %s (BSON)",
            "binary %s (DECIMAL(38,6))",
            "fixed_len_byte_array(1) %s",
            "fixed_len_byte_array(7) %s",
            "fixed_len_byte_array(70) %s",
            "fixed_len_byte_array(2) %s (FLOAT16)",
            "fixed_len_byte_array(12) %s (INTERVAL)",
            "fixed_len_byte_array(16) %s (UUID)",
            "fixed_len_byte_array(3) %s (DECIMAL(6,1))",
            "fixed_len_byte_array(8) %s (DECIMAL(18,0))",
            "fixed_len_byte_array(9) %s (DECIMAL(20,0))",
            "fixed_len_byte_array(16) %s (DECIMAL(38,10))");

    private final Random random;
    private final boolean fieldIds;
    private int count;

    private RandomSchema(Random random) {
        this.random = random;
        this.fieldIds = random.nextBoolean();
    }

    /** A schema of up to {@code mostFields} top-level fields. */
    public static MessageType of(Random random, int mostFields) {
        return Table.parse(new RandomSchema(random).fields(1 + random.nextInt(mostFields), 0));
    }

    /** One optional column of each type. */
    public static MessageType everyType() {
        StringBuilder fields = new StringBuilder();
        for (int i = 0; i < LEAVES.size(); i++) {
            fields.append("optional ").append(LEAVES.get(i).formatted("c" + i)).append(';');
        }
        return Table.parse(fields.toString());
    }

    private String fields(int number, int depth) {
        StringBuilder fields = new StringBuilder();
        for (int i = 0; i < number; i++) {
            fields.append(field("c" + count++, depth));
        }
        return fields.toString();
    }

    private String field(String name, int depth) {
        String repetition = random.nextInt(3) == 0 ? "required" : "optional";
        int inner = depth + 1;
        return switch (depth < 3 ? random.nextInt(20) : -1) {
            case 0, 1, 2 -> group(repetition, name, fields(1 + random.nextInt(3), inner));
            case 3, 4 -> group(repetition, name + " (LIST)", group("repeated", "list", field("element", inner)));
            case 5 -> group(repetition, name + " (MAP)", group("repeated", "key_value", pair(inner)));
            case 6 -> legacy(repetition, name, inner);
            default -> leaf(repetition, name);
        };
    }

    private String legacy(String repetition, String name, int depth) {
        return switch (random.nextInt(5)) {
            case 0 -> leaf("repeated", name);
            case 1 -> group("repeated", name, fields(2, depth));
            case 2 -> group(repetition, name + " (LIST)", leaf("repeated", "array"));
            case 3 -> group(repetition, name + " (LIST)", group("repeated", name + "_tuple", fields(1, depth)));
            default -> group(repetition, name + " (MAP)", group("repeated", "map (MAP_KEY_VALUE)", pair(depth)));
        };
    }

    private String pair(int depth) {
        return leaf("required", "key") + field("value", depth);
    }

    private String group(String repetition, String name, String fields) {
        return repetition + " group " + name + fieldId() + " {" + fields + "}";
    }

    private String leaf(String repetition, String name) {
        return repetition + " " + LEAVES.get(random.nextInt(LEAVES.size())).formatted(name) + fieldId() + ";";
    }

    private String fieldId() {
        return fieldIds ? " = " + count++ : "";
    }
}
