package dev.marquetry;

import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.metadata.Rewrite;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a table, and the keys of its footer. A schema that was read is written back exactly, with old forms of
 * lists and annotations that this library does not know. Immutable.
 *
 * <pre>{@code
 * Schema schema = Schema.builder()
 *         .required("id", Kind.INT64)
 *         .optional("price", Type.decimal(12, 2))
 *         .optional("tags", Type.list(Type.of(Kind.STRING)))
 *         .footerKey("origin", "checkout")
 *         .build();
 * }</pre>
 */
public final class Schema {
    private final dev.marquetry.internal.schema.Schema stored;
    private final List<KeyValue> keys;
    private final List<Field> fields;

    Schema(dev.marquetry.internal.schema.Schema stored, List<KeyValue> keys) {
        this.stored = stored;
        this.keys = List.copyOf(keys);
        this.fields = List.copyOf(Field.membersOf(Node.of(stored)));
    }

    /** A schema of at least one field, without footer keys. */
    public static Schema of(Field... fields) {
        Builder builder = builder();
        for (Field field : fields) {
            builder.add(field);
        }
        return builder.build();
    }

    /** Starts an empty schema. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Starts a schema with the fields and footer keys of this one. The keys in which Arrow, pandas and Spark list the
     * columns are extended to the fields that are added.
     */
    public Builder toBuilder() {
        Builder builder = builder();
        builder.origin = this;
        builder.fields.addAll(fields);
        builder.keys.addAll(keys);
        return builder;
    }

    /** The top-level fields, in the order of a batch's columns. */
    public List<Field> fields() {
        return fields;
    }

    /** The top-level field that has exactly this name; a {@link UsageException} if none does. */
    public Field field(String name) {
        return fields.get(indexOf(name));
    }

    /** The position of {@link #field}. */
    public int indexOf(String name) {
        return Field.indexOf(fields, name);
    }

    /** The footer's keys in order, with their values as UTF-8 text. A key without a value has empty text. */
    public Map<String, String> footerKeys() {
        Map<String, String> texts = new LinkedHashMap<>();
        keys.forEach(entry -> texts.putIfAbsent(entry.key(), Objects.requireNonNullElse(entry.text(), "")));
        return Collections.unmodifiableMap(texts);
    }

    /** Schemas are equal if their fields and footer keys are, however their files spell them. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Schema that && fields.equals(that.fields) && keys.equals(that.keys));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return Field.describe(fields);
    }

    dev.marquetry.internal.schema.Schema stored() {
        return stored;
    }

    List<KeyValue> keys() {
        return keys;
    }

    /** Collects fields in order. */
    public static final class Builder {
        private final List<Field> fields = new ArrayList<>();
        private final List<KeyValue> keys = new ArrayList<>();
        private @Nullable Schema origin;

        private Builder() {}

        /** Adds a field that is never null. */
        public Builder required(String name, Type type) {
            return add(Field.required(name, type));
        }

        /** Adds a field that is never null, of a type without parameters. */
        public Builder required(String name, Type.Kind kind) {
            return required(name, Type.of(kind));
        }

        /** Adds a field that may be null. */
        public Builder optional(String name, Type type) {
            return add(Field.optional(name, type));
        }

        /** Adds a field that may be null, of a type without parameters. */
        public Builder optional(String name, Type.Kind kind) {
            return optional(name, Type.of(kind));
        }

        /** Adds any field, such as one with an id or one from another schema. */
        public Builder add(Field field) {
            fields.add(Objects.requireNonNull(field));
            return this;
        }

        /** Sets a key of the footer, in place of any value that it had. */
        public Builder footerKey(String key, String value) {
            keys.removeIf(entry -> entry.key().equals(key));
            keys.add(KeyValue.of(key, value));
            return this;
        }

        /** The schema; a {@link UsageException} if it has no field, or two of one name. */
        public Schema build() {
            Field.checkSiblings(fields, "the schema");
            List<SchemaElement> elements = new ArrayList<>();
            elements.add(SchemaElement.group("schema", null, fields.size()));
            fields.forEach(field -> field.spellAsStored(elements));
            return MarquetryException.translating(() -> {
                var stored = dev.marquetry.internal.schema.Schema.of(elements);
                return new Schema(stored, keysOf(stored));
            });
        }

        /** Polars and Spark believe a key's list of columns, and would not show one that it lacks. */
        private List<KeyValue> keysOf(dev.marquetry.internal.schema.Schema stored) {
            if (origin == null || origin.fields.size() == fields.size()) {
                return keys;
            }
            return FooterKeys.of(keys, origin.stored, "the schema", 1)
                    .carry(new Rewrite(stored, false, false, false))
                    .keys();
        }
    }
}
