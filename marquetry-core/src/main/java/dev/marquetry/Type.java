package dev.marquetry;

import dev.marquetry.internal.batch.Form;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.parquet.footer.AnnotatedElements;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.SchemaElement;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The type of a {@link Field}: one of Parquet's logical types, or a list, map or struct. A type that was read from a
 * file keeps all that the file says of it, even what this class does not show. Immutable.
 */
public final class Type {
    /** What values mean. {@link #columnClass} tells what holds them. */
    public enum Kind {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        /** Held as the bits of an {@code int}. */
        UINT32,
        /** Held as the bits of a {@code long}. */
        UINT64,
        /** Held as the low 16 bits of an {@code int}. */
        FLOAT16,
        FLOAT,
        DOUBLE,
        /** An unscaled integer: an {@code int}, a {@code long}, or big-endian bytes in two's complement. */
        DECIMAL,
        /** UTF-8 text. */
        STRING,
        ENUM,
        JSON,
        BSON,
        /** 16 big-endian bytes. */
        UUID,
        /** Bytes, which all have one {@link #length} unless that is 0. */
        BINARY,
        /** Days since 1970-01-01. */
        DATE,
        /** Units since midnight. */
        TIME,
        /** Units since 1970-01-01T00:00. */
        TIMESTAMP,
        /** The deprecated timestamp of 12 little-endian bytes: nanoseconds of the day, then the Julian day. */
        INT96,
        /** 12 little-endian bytes: months, days and milliseconds. */
        INTERVAL,
        /** A planar shape in WKB. */
        GEOMETRY,
        /** A shape on the globe in WKB. */
        GEOGRAPHY,
        /** A column whose every value is null. */
        NULL,
        LIST,
        /** Held as a list of structs of a key and a value. */
        MAP,
        STRUCT,
        /** Held as a struct of its encoded parts. */
        VARIANT
    }

    private final SchemaElement element;
    private final List<Field> fields;
    private final Kind kind;
    private final Form form;

    private Type(SchemaElement element, List<Field> fields, Kind kind, Form form) {
        this.element = element;
        this.fields = List.copyOf(fields);
        this.kind = kind;
        this.form = form;
    }

    /**
     * A type without parameters, such as {@code Type.of(Kind.STRING)}.
     *
     * @throws UsageException for a kind that has a method of its own
     */
    public static Type of(Kind kind) {
        if (kind == Kind.VARIANT) {
            Type binary = of(Kind.BINARY);
            List<Field> parts = List.of(Field.required("metadata", binary), Field.required("value", binary));
            return new Type(AnnotatedElements.variant(), parts, kind, Form.STRUCT);
        }
        return leaf(Kinds.element(kind));
    }

    /** Values of exactly {@code length} bytes. */
    public static Type binary(int length) {
        if (length < 1) {
            throw new UsageException("the length of fixed binary values must be at least 1, not " + length);
        }
        return leaf(AnnotatedElements.of(PhysicalType.FIXED_LEN_BYTE_ARRAY, length, new LogicalType.None()));
    }

    /** Held as an {@code int} up to 9 digits, a {@code long} up to 18, and else in {@link #length} bytes. */
    public static Type decimal(int precision, int scale) {
        if (!(LogicalType.decimal(precision, scale) instanceof LogicalType.Decimal)) {
            throw new UsageException("decimal(" + precision + ", " + scale
                    + ") is impossible; give a positive precision, and a scale from 0 to the precision");
        }
        return leaf(AnnotatedElements.decimal(precision, scale));
    }

    /** A time of day in {@code MILLIS}, held as an {@code int}, or in {@code MICROS} or {@code NANOS}. */
    public static Type time(ChronoUnit unit, boolean utc) {
        return leaf(AnnotatedElements.time(Kinds.unit(unit), utc));
    }

    /** In {@code MILLIS}, {@code MICROS} or {@code NANOS}: an instant if {@code utc}, else a wall-clock reading. */
    public static Type timestamp(ChronoUnit unit, boolean utc) {
        return leaf(AnnotatedElements.timestamp(Kinds.unit(unit), utc));
    }

    /** Planar shapes in a coordinate system other than the default, OGC:CRS84. */
    public static Type geometry(String coordinateSystem) {
        return leaf(AnnotatedElements.shape(true, coordinateSystem));
    }

    /** Shapes with spherical edges in a coordinate system other than the default, OGC:CRS84. */
    public static Type geography(String coordinateSystem) {
        return leaf(AnnotatedElements.shape(false, coordinateSystem));
    }

    /** A list whose elements may be null. */
    public static Type list(Type element) {
        return list(Field.optional("element", element));
    }

    /** A list whose elements may be required, or have an id. The format asks that the field be named "element". */
    public static Type list(Field element) {
        SchemaElement group = AnnotatedElements.of(null, null, new LogicalType.List());
        return new Type(group, List.of(element), Kind.LIST, Form.LIST);
    }

    /** A map whose values may be null. */
    public static Type map(Type key, Type value) {
        return map(Field.required("key", key), Field.optional("value", value));
    }

    /** A map whose values may be required, or whose parts have ids. The format names them "key" and "value". */
    public static Type map(Field key, Field value) {
        if (key.isNullable()) {
            throw new UsageException("the keys of a map cannot be null; make the field " + key.name() + " required");
        }
        return mapOf(struct(key, value));
    }

    /** A struct of at least one field. */
    public static Type struct(Field... fields) {
        return struct(List.of(fields));
    }

    /** The same as {@link #struct(Field...)}. */
    public static Type struct(List<Field> fields) {
        Field.checkSiblings(fields, "a struct");
        return new Type(SchemaElement.group("", null, 0), fields, Kind.STRUCT, Form.STRUCT);
    }

    /** What the values mean. An annotation that is unknown, or does not fit the stored type, is passed over. */
    public Kind kind() {
        return kind;
    }

    /** The class of the columns of this type. */
    public Class<? extends Column> columnClass() {
        return switch (form) {
            case BOOLEAN -> BooleanColumn.class;
            case INT -> IntColumn.class;
            case LONG -> LongColumn.class;
            case FLOAT -> FloatColumn.class;
            case DOUBLE -> DoubleColumn.class;
            case BINARY -> BinaryColumn.class;
            case LIST -> ListColumn.class;
            case STRUCT -> StructColumn.class;
        };
    }

    /** The bytes of each value of a {@link BinaryColumn}; 0 where they vary, and for other columns. */
    public int length() {
        return form == Form.BINARY ? column(element).typeLength() : 0;
    }

    /** The digits of a decimal; 0 for other types. */
    public int precision() {
        return element.logicalType() instanceof LogicalType.Decimal decimal ? decimal.precision() : 0;
    }

    /** The digits of a decimal that follow the point; 0 for other types. */
    public int scale() {
        return element.logicalType() instanceof LogicalType.Decimal decimal ? decimal.scale() : 0;
    }

    /** The unit of a time or a timestamp, which this must be. */
    public ChronoUnit unit() {
        if (element.logicalType() instanceof LogicalType.Time time) {
            return ChronoUnit.valueOf(time.unit().name());
        }
        if (element.logicalType() instanceof LogicalType.Timestamp timestamp) {
            return ChronoUnit.valueOf(timestamp.unit().name());
        }
        throw new UsageException(this + " has no unit; only times and timestamps do");
    }

    /** Whether this is a time or a timestamp in UTC. */
    public boolean isUtc() {
        LogicalType meaning = element.logicalType();
        return (meaning instanceof LogicalType.Time time && time.utc())
                || (meaning instanceof LogicalType.Timestamp timestamp && timestamp.utc());
    }

    /**
     * The members of a struct or variant, or the one element of a list. A map has one too: a struct of its key and
     * value. Other types have none.
     */
    public List<Field> fields() {
        return fields;
    }

    /** Types are equal if their values mean the same and have the same arrays, however their files store them. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type that
                && kind == that.kind
                && fields.equals(that.fields)
                && form == that.form
                && toString().equals(that.toString())
                && ((kind != Kind.GEOMETRY && kind != Kind.GEOGRAPHY)
                        || Objects.equals(element.annotation(), that.element.annotation()));
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Such as {@code decimal(9, 2)} or {@code list<element: string>}. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case DECIMAL -> name + "(" + precision() + ", " + scale() + ")" + unusualArrays();
            case TIME, TIMESTAMP -> name + "(" + unit().name().toLowerCase(Locale.ROOT) + (isUtc() ? ", UTC)" : ")");
            case BINARY -> length() == 0 ? name : name + "(" + length() + ")";
            case LIST, STRUCT, VARIANT -> name + "<" + Field.describe(fields) + ">";
            case MAP -> name + "<" + Field.describe(fields.get(0).type().fields) + ">";
            default -> name;
        };
    }

    /** The type of what a file holds, however it spells its lists and maps. */
    static Type of(Node node) {
        if (node instanceof Node.Leaf leaf) {
            return leaf(leaf.column().element());
        }
        if (node instanceof Node.Struct struct) {
            SchemaElement group = struct.field().element();
            LogicalType meaning = group.logicalType();
            boolean stray = meaning instanceof LogicalType.List || meaning instanceof LogicalType.Map;
            return new Type(
                    stray ? SchemaElement.group("", null, 0) : group,
                    Field.membersOf(struct),
                    meaning instanceof LogicalType.Variant ? Kind.VARIANT : Kind.STRUCT,
                    Form.STRUCT);
        }
        Node.Sequence sequence = (Node.Sequence) node;
        return sequence.map() ? mapOf(of(sequence.element())) : list(Field.elementOf(sequence));
    }

    Form form() {
        return form;
    }

    /** Adds the elements of a field of this type, with lists and maps in today's form. */
    void spell(String name, Repetition repetition, @Nullable Integer id, List<SchemaElement> elements) {
        elements.add(Leaves.placed(element, name, repetition, fields.isEmpty() ? null : fields.size(), id));
        if (kind == Kind.MAP) {
            fields.get(0).type().spell("key_value", Repetition.REPEATED, null, elements);
            return;
        }
        if (kind == Kind.LIST) {
            elements.add(SchemaElement.group("list", Repetition.REPEATED, 1));
        }
        fields.forEach(field -> field.spell(elements));
    }

    /** Says what holds a decimal, unless that is what {@link #decimal} chooses. */
    private String unusualArrays() {
        Type usual = decimal(precision(), scale());
        if (form == usual.form && length() == usual.length()) {
            return "";
        }
        return " in " + (length() == 0 ? form.label() : length() + " bytes");
    }

    private static Type mapOf(Type entry) {
        SchemaElement group = AnnotatedElements.of(null, null, new LogicalType.Map());
        return new Type(group, List.of(Field.required("key_value", entry)), Kind.MAP, Form.LIST);
    }

    private static Type leaf(SchemaElement element) {
        var column = column(element);
        return new Type(element, List.of(), Kinds.of(column), Form.of(column));
    }

    private static dev.marquetry.internal.schema.Column column(SchemaElement element) {
        return new dev.marquetry.internal.schema.Column(0, List.of(), element, 0, 0);
    }
}
