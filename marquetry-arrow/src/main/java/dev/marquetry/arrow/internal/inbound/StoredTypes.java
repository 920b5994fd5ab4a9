package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.parquet.footer.AnnotatedElements;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Chooses the Parquet schema for an Arrow schema, as pyarrow does, so that {@code ARROW:schema} brings back the rest. */
final class StoredTypes {
    private static final int UUID_BYTES = 16;

    /** The most digits in a decimal of 32, 64, 128 and 256 bits. */
    private static final Map<Integer, Integer> DIGITS = Map.of(32, 9, 64, 18, 128, 38, 256, 76);

    private final List<SchemaElement> elements = new ArrayList<>();

    private StoredTypes() {}

    static Schema of(ArrowField schema) {
        if (schema.children().isEmpty()) {
            throw Failure.unsupported("the input has no columns, so there is nothing to write");
        }
        StoredTypes types = new StoredTypes();
        types.elements.add(SchemaElement.group("schema", null, schema.children().size()));
        types.addMembers(schema, "");
        return Schema.of(types.elements);
    }

    private void addMembers(ArrowField struct, String prefix) {
        Set<String> names = new HashSet<>();
        for (ArrowField member : struct.children()) {
            if (!names.add(member.name())) {
                throw Failure.unsupported("two columns are named " + prefix + member.name() + ". Rename one");
            }
            add(member, member.name(), member.nullable(), prefix + member.name());
        }
    }

    private void add(ArrowField field, String name, boolean nullable, String path) {
        ArrowType type = field.type();
        List<ArrowField> children = field.children();
        Repetition repetition = nullable || type.id() == Type.Null ? Repetition.OPTIONAL : Repetition.REQUIRED;
        ArrowField.Dictionary dictionary = field.dictionary();
        if (dictionary != null && !children.isEmpty()) {
            throw refusal(path, "a dictionary of lists or structs");
        }
        if (dictionary != null && !isInteger(dictionary.index())) {
            throw refusal(
                    path, "a dictionary with indexes of " + dictionary.index().first() + " bits");
        }
        if (type.id() == Type.Struct_) {
            if (children.isEmpty()) {
                throw refusal(path, "a struct without fields");
            }
            elements.add(Leaves.placed(SchemaElement.group("", null, 0), name, repetition, children.size(), id(field)));
            addMembers(field, path + ".");
        } else if (type.isList() && children.size() == 1 && type.first() >= 0) {
            elements.add(Leaves.placed(group(new LogicalType.List()), name, repetition, 1, id(field)));
            elements.add(SchemaElement.group("list", Repetition.REPEATED, 1));
            add(children.get(0), "element", children.get(0).nullable(), path);
        } else if (type.id() == Type.Map && children.size() == 1 && isPair(children.get(0))) {
            List<ArrowField> pair = children.get(0).children();
            elements.add(Leaves.placed(group(new LogicalType.Map()), name, repetition, 1, id(field)));
            elements.add(SchemaElement.group("key_value", Repetition.REPEATED, 2));
            add(pair.get(0), "key", false, path + ".key");
            add(pair.get(1), "value", pair.get(1).nullable(), path + ".value");
        } else {
            SchemaElement leaf = children.isEmpty() ? leaf(field) : null;
            if (leaf == null) {
                throw refusal(path, describe(type));
            }
            elements.add(Leaves.placed(leaf, name, repetition, null, id(field)));
        }
    }

    /** Null for a type that Parquet lacks, or that has impossible parameters. */
    private static @Nullable SchemaElement leaf(ArrowField field) {
        ArrowType type = field.type();
        int first = type.first();
        String extension = field.metadata(ArrowField.EXTENSION_NAME);
        boolean zoned = !Objects.requireNonNullElse(field.zone(), "").isEmpty();
        Unit unit = switch (first) {
            case TimeUnit.SECOND, TimeUnit.MILLISECOND -> Unit.MILLIS;
            case TimeUnit.MICROSECOND -> Unit.MICROS;
            case TimeUnit.NANOSECOND -> Unit.NANOS;
            default -> null;
        };
        return switch (type.id()) {
            case Type.Null -> AnnotatedElements.of(PhysicalType.INT32, null, new LogicalType.AlwaysNull());
            case Type.Bool -> plain(PhysicalType.BOOLEAN);
            case Type.Int -> !isInteger(type) ? null : integer(first, type.second() != 0);
            case Type.FloatingPoint ->
                switch (first) {
                    case Precision.HALF -> fixed(Short.BYTES, new LogicalType.Float16());
                    case Precision.SINGLE -> plain(PhysicalType.FLOAT);
                    case Precision.DOUBLE -> plain(PhysicalType.DOUBLE);
                    default -> null;
                };
            case Type.Decimal ->
                first <= DIGITS.getOrDefault(type.third(), 0)
                                && LogicalType.decimal(first, type.second()) instanceof LogicalType.Decimal
                        ? AnnotatedElements.decimal(first, type.second())
                        : null;
            case Type.Date -> AnnotatedElements.of(PhysicalType.INT32, null, new LogicalType.Date());
            case Type.Time ->
                unit == null || type.second() != (unit == Unit.MILLIS ? Integer.SIZE : Long.SIZE)
                        ? null
                        : AnnotatedElements.time(unit, false);
            case Type.Timestamp -> unit == null ? null : AnnotatedElements.timestamp(unit, zoned);
            case Type.Duration -> unit == null ? null : plain(PhysicalType.INT64);
            case Type.Utf8, Type.LargeUtf8, Type.Utf8View ->
                AnnotatedElements.of(
                        PhysicalType.BYTE_ARRAY,
                        null,
                        "arrow.json".equals(extension) ? new LogicalType.Json() : new LogicalType.Text());
            case Type.Binary, Type.LargeBinary, Type.BinaryView -> plain(PhysicalType.BYTE_ARRAY);
            case Type.FixedSizeBinary -> {
                if (first < 1) {
                    yield null;
                }
                boolean uuid = first == UUID_BYTES && "arrow.uuid".equals(extension);
                yield fixed(first, uuid ? new LogicalType.Uuid() : new LogicalType.None());
            }
            default -> null;
        };
    }

    private static SchemaElement integer(int bits, boolean signed) {
        return signed && bits >= Integer.SIZE
                ? plain(bits == Long.SIZE ? PhysicalType.INT64 : PhysicalType.INT32)
                : AnnotatedElements.integer(bits, signed);
    }

    private static boolean isInteger(ArrowType type) {
        return Integer.bitCount(type.first()) == 1 && type.first() >= Byte.SIZE && type.first() <= Long.SIZE;
    }

    private static boolean isPair(ArrowField entries) {
        return entries.type().id() == Type.Struct_ && entries.children().size() == 2 && entries.dictionary() == null;
    }

    private static SchemaElement plain(PhysicalType type) {
        return AnnotatedElements.of(type, null, new LogicalType.None());
    }

    private static SchemaElement fixed(int length, LogicalType meaning) {
        return AnnotatedElements.of(PhysicalType.FIXED_LEN_BYTE_ARRAY, length, meaning);
    }

    private static SchemaElement group(LogicalType meaning) {
        return AnnotatedElements.of(null, null, meaning);
    }

    /** Like pyarrow, this passes over an id that is not a number. */
    private static @Nullable Integer id(ArrowField field) {
        String text = field.metadata(ArrowField.FIELD_ID);
        try {
            return text == null || text.startsWith("-") ? null : Integer.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static String describe(ArrowType type) {
        if (type.id() == Type.Decimal) {
            return "a decimal of precision " + type.first() + " and scale " + type.second();
        }
        if (type.id() == Type.FixedSizeBinary) {
            return "a fixed-size binary of " + type.first() + " bytes";
        }
        boolean known = type.id() > Type.NONE && type.id() < Type.names.length;
        return known ? "of Arrow's type " + Type.name(type.id()) : "of an unknown Arrow type";
    }

    private static Failure refusal(String path, String what) {
        return Failure.unsupported("column " + path + " is " + what
                + ", which cannot be stored. Cast or drop the column where the data is made");
    }
}
