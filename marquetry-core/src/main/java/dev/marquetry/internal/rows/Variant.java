package dev.marquetry.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.logical.ValueText;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.SchemaElement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decodes one VARIANT value, shredded or not, into maps, lists and what a {@link Presenter} gives. */
final class Variant {
    private static final String METADATA = "metadata";
    private static final String VALUE = "value";
    private static final String TYPED_VALUE = "typed_value";
    private static final int MAX_DEPTH = 500;

    private final byte[] metadata;

    /** No value has more parts than bytes, unless its offsets overlap, which could multiply them without end. */
    private int partsLeft;

    private Variant(byte[] metadata) {
        this.metadata = metadata;
    }

    static boolean isStoredAs(Field field) {
        return field.element().logicalType() instanceof LogicalType.Variant
                && field.children().stream()
                        .anyMatch(child -> child.isLeaf() && child.name().equals(METADATA));
    }

    /** Whether a leaf inside a VARIANT holds encoded bytes, and not a shredded value. */
    static boolean isEncoded(Column column) {
        return column.type() == PhysicalType.BYTE_ARRAY
                && !column.element().name().equals(TYPED_VALUE);
    }

    static @Nullable Object decode(Map<String, @Nullable Object> group) {
        if (!(group.get(METADATA) instanceof Scalar.Binary metadata)) {
            throw Failure.corrupt("a VARIANT has no metadata");
        }
        return new Variant(metadata.bytes()).join(group);
    }

    /** Joins the encoded and the shredded part of a value. */
    private @Nullable Object join(@Nullable Object group) {
        if (!(group instanceof Map<?, ?> parts)) {
            return null;
        }
        Object encoded = null;
        if (parts.get(VALUE) instanceof Scalar.Binary value) {
            partsLeft = value.bytes().length;
            encoded = read(value.bytes(), 0, 0);
        }
        Object typed = parts.get(TYPED_VALUE);
        if (typed instanceof List<?> elements) {
            List<@Nullable Object> array = new ArrayList<>();
            elements.forEach(element -> array.add(join(element)));
            return array;
        }
        if (!(typed instanceof Map<?, ?> fields)) {
            return typed == null ? encoded : typed;
        }
        Map<String, @Nullable Object> object = new TreeMap<>();
        if (encoded instanceof Map<?, ?> rest) {
            rest.forEach((name, value) -> object.put(name.toString(), value));
        }
        fields.forEach((name, field) -> {
            if (field instanceof Map<?, ?> present
                    && (present.get(VALUE) != null || present.get(TYPED_VALUE) != null)) {
                object.put(name.toString(), join(present));
            }
        });
        return object;
    }

    private @Nullable Object read(byte[] bytes, long at, int depth) {
        if (--partsLeft < 0) {
            throw Failure.corrupt("a VARIANT has more parts than bytes");
        }
        if (depth > MAX_DEPTH) {
            throw Failure.unsupported("a VARIANT nests deeper than " + MAX_DEPTH + " levels; leave the column out");
        }
        int first = (int) unsigned(bytes, at, 1);
        int header = first >> 2;
        return switch (first & 3) {
            case 0 -> primitive(header, bytes, at + 1);
            case 1 -> new String(slice(bytes, at + 1, header), UTF_8);
            case 2 -> object(header, bytes, at + 1, depth + 1);
            default -> array(header, bytes, at + 1, depth + 1);
        };
    }

    private Object object(int header, byte[] bytes, long at, int depth) {
        int offsetWidth = (header & 3) + 1;
        int idWidth = (header >> 2 & 3) + 1;
        int countWidth = (header & 16) == 0 ? 1 : Integer.BYTES;
        long count = unsigned(bytes, at, countWidth);
        long offsets = at + countWidth + count * idWidth;
        long start = offsets + (count + 1) * offsetWidth;
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (long i = 0; i < count; i++) {
            object.put(
                    name(unsigned(bytes, at + countWidth + i * idWidth, idWidth)),
                    read(bytes, start + unsigned(bytes, offsets + i * offsetWidth, offsetWidth), depth));
        }
        return object;
    }

    private Object array(int header, byte[] bytes, long at, int depth) {
        int offsetWidth = (header & 3) + 1;
        int countWidth = (header & 4) == 0 ? 1 : Integer.BYTES;
        long count = unsigned(bytes, at, countWidth);
        long start = at + countWidth + (count + 1) * offsetWidth;
        List<@Nullable Object> array = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            array.add(read(bytes, start + unsigned(bytes, at + countWidth + i * offsetWidth, offsetWidth), depth));
        }
        return array;
    }

    private String name(long id) {
        int width = (int) (unsigned(metadata, 0, 1) >> 6) + 1;
        long count = unsigned(metadata, 1, width);
        if (id >= count) {
            throw Failure.corrupt("a VARIANT uses name " + id + " of " + count);
        }
        long from = unsigned(metadata, 1 + (id + 1) * width, width);
        long to = unsigned(metadata, 1 + (id + 2) * width, width);
        return new String(slice(metadata, 1 + (count + 2) * width + from, to - from), UTF_8);
    }

    /** The cases are the format's numbers for its primitive types. */
    private static @Nullable Object primitive(int type, byte[] bytes, long at) {
        return switch (type) {
            case 0 -> null;
            case 1, 2 -> type == 1;
            case 3, 4, 5, 6 -> signed(bytes, at, 1 << (type - 3)).longValue();
            case 7 -> Double.longBitsToDouble(unsigned(bytes, at, Double.BYTES));
            case 8, 9, 10 -> new BigDecimal(signed(bytes, at + 1, 4 << (type - 8)), (int) unsigned(bytes, at, 1));
            case 11 -> text(PhysicalType.INT32, new LogicalType.Date(), word(bytes, at, Integer.BYTES));
            case 12, 13, 18, 19 ->
                text(
                        PhysicalType.INT64,
                        new LogicalType.Timestamp(type < 18 ? Unit.MICROS : Unit.NANOS, type % 2 == 0),
                        word(bytes, at, Long.BYTES));
            case 14 -> Float.intBitsToFloat((int) unsigned(bytes, at, Float.BYTES));
            case 15, 16 ->
                text(
                        PhysicalType.BYTE_ARRAY,
                        type == 16 ? new LogicalType.Text() : new LogicalType.None(),
                        new Scalar.Binary(slice(bytes, at + Integer.BYTES, unsigned(bytes, at, Integer.BYTES))));
            case 17 -> text(PhysicalType.INT64, new LogicalType.Time(Unit.MICROS, false), word(bytes, at, Long.BYTES));
            case 20 ->
                text(
                        PhysicalType.FIXED_LEN_BYTE_ARRAY,
                        new LogicalType.Uuid(),
                        new Scalar.Binary(slice(bytes, at, 16)));
            default -> throw Failure.unsupported("a VARIANT holds the unknown type " + type + "; leave the column out");
        };
    }

    /** A value as a column of the same type would spell it. */
    private static String text(PhysicalType type, LogicalType meaning, Scalar value) {
        Integer length = value instanceof Scalar.Binary binary ? binary.bytes().length : null;
        Annotation annotation = new Annotation(new byte[0], meaning);
        SchemaElement element = new SchemaElement(type, length, null, VALUE, null, null, null, null, null, annotation);
        return ValueText.of(new Column(0, List.of(VALUE), element, 0, 0)).format(value);
    }

    private static Scalar word(byte[] bytes, long at, int width) {
        return new Scalar.Word(signed(bytes, at, width).longValue());
    }

    private static long unsigned(byte[] bytes, long at, int width) {
        return signed(bytes, at, width).longValue() & Bytes.mask(width * Byte.SIZE);
    }

    private static BigInteger signed(byte[] bytes, long at, int width) {
        byte[] littleEndian = slice(bytes, at, width);
        byte[] bigEndian = new byte[width];
        for (int i = 0; i < width; i++) {
            bigEndian[i] = littleEndian[width - 1 - i];
        }
        return new BigInteger(bigEndian);
    }

    private static byte[] slice(byte[] bytes, long at, long length) {
        if (length < 0 || at + length > bytes.length) {
            throw Failure.corrupt("a VARIANT ends before its contents do");
        }
        return Arrays.copyOfRange(bytes, (int) at, (int) (at + length));
    }
}
