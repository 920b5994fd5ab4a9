package dev.marquetry.internal.metadata;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.List;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** A field of an Arrow schema. Only timestamps have a zone. */
record ArrowField(
        String name,
        boolean nullable,
        ArrowType type,
        @Nullable String zone,
        @Nullable Dictionary dictionary,
        List<KeyValue> metadata,
        List<ArrowField> children) {

    /** Marks a field that readers turn into categories. */
    record Dictionary(ArrowType index, boolean ordered) {}

    /** A schema, as a struct with no name. */
    static ArrowField schema(List<ArrowField> fields, List<KeyValue> metadata) {
        return new ArrowField("", false, ArrowType.of(Type.Struct_), null, null, metadata, fields);
    }
}
