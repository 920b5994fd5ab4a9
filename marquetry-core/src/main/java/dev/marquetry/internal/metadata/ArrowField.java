package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.List;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** A field of an Arrow schema. Only timestamps have a zone. */
public record ArrowField(
        String name,
        boolean nullable,
        ArrowType type,
        @Nullable String zone,
        @Nullable Dictionary dictionary,
        List<KeyValue> metadata,
        List<ArrowField> children) {

    public static final String EXTENSION_NAME = "ARROW:extension:name";
    public static final String FIELD_ID = "PARQUET:field_id";

    /** Marks a field that readers turn into categories. In a stream, {@code id} names its dictionary's messages. */
    public record Dictionary(long id, ArrowType index, boolean ordered) {}

    /** The text of a key in the field's metadata, or null. */
    public @Nullable String metadata(String key) {
        int index = KeyValues.indexOf(metadata, key);
        return index < 0 ? null : metadata.get(index).text();
    }

    /** A schema, as a struct with no name. */
    public static ArrowField schema(List<ArrowField> fields, List<KeyValue> metadata) {
        return new ArrowField("", false, ArrowType.of(Type.Struct_), null, null, metadata, fields);
    }
}
