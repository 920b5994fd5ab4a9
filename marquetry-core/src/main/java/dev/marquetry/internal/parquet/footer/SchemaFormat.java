package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes the list of schema elements, field for field. */
final class SchemaFormat {
    private SchemaFormat() {}

    static Schema read(ThriftReader in) {
        int count = in.readListSize();
        Schema.checkElementCount(count);
        List<SchemaElement> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(readElement(in));
        }
        return Schema.of(elements);
    }

    static void write(Schema schema, ThriftWriter out) {
        out.beginList(Tags.FileMetaData.SCHEMA, Tags.STRUCT, schema.elements().size());
        for (SchemaElement element : schema.elements()) {
            writeElement(element, out);
        }
    }

    private static SchemaElement readElement(ThriftReader in) {
        PhysicalType type = null;
        Integer typeLength = null;
        Repetition repetition = null;
        String name = null;
        Integer childCount = null;
        Integer convertedType = null;
        Integer scale = null;
        Integer precision = null;
        Integer fieldId = null;
        Annotation annotation = null;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.SchemaElement.TYPE -> type = PhysicalType.of(in.readInt());
                case Tags.SchemaElement.TYPE_LENGTH -> typeLength = in.readInt();
                case Tags.SchemaElement.REPETITION -> repetition = Repetition.of(in.readInt());
                case Tags.SchemaElement.NAME -> name = decodeName(in.readBinary());
                case Tags.SchemaElement.NUM_CHILDREN -> childCount = in.readInt();
                case Tags.SchemaElement.CONVERTED_TYPE -> convertedType = in.readInt();
                case Tags.SchemaElement.SCALE -> scale = in.readInt();
                case Tags.SchemaElement.PRECISION -> precision = in.readInt();
                case Tags.SchemaElement.FIELD_ID -> fieldId = in.readInt();
                case Tags.SchemaElement.LOGICAL_TYPE -> annotation = AnnotationParser.read(in);
                default -> in.skip(tag);
            }
        }
        if (name == null) {
            throw Failure.corrupt("a field of the schema has no name");
        }
        return new SchemaElement(
                type, typeLength, repetition, name, childCount, convertedType, scale, precision, fieldId, annotation);
    }

    /** Refuses a name that would not be written back as it was. */
    private static String decodeName(byte[] bytes) {
        String name = new String(bytes, StandardCharsets.UTF_8);
        if (!Arrays.equals(name.getBytes(StandardCharsets.UTF_8), bytes)) {
            throw Failure.unsupported("the name of column " + name + " is not UTF-8, as Parquet requires; rename it");
        }
        return name;
    }

    private static void writeElement(SchemaElement element, ThriftWriter out) {
        PhysicalType type = element.type();
        Repetition repetition = element.repetition();
        Annotation annotation = element.annotation();
        out.beginStructElement();
        writeIfPresent(Tags.SchemaElement.TYPE, type == null ? null : type.id(), out);
        writeIfPresent(Tags.SchemaElement.TYPE_LENGTH, element.typeLength(), out);
        writeIfPresent(Tags.SchemaElement.REPETITION, repetition == null ? null : repetition.id(), out);
        out.writeBinary(Tags.SchemaElement.NAME, element.name().getBytes(StandardCharsets.UTF_8));
        writeIfPresent(Tags.SchemaElement.NUM_CHILDREN, element.childCount(), out);
        writeIfPresent(Tags.SchemaElement.CONVERTED_TYPE, element.convertedType(), out);
        writeIfPresent(Tags.SchemaElement.SCALE, element.scale(), out);
        writeIfPresent(Tags.SchemaElement.PRECISION, element.precision(), out);
        writeIfPresent(Tags.SchemaElement.FIELD_ID, element.fieldId(), out);
        if (annotation != null) {
            out.writeEncoded(Tags.SchemaElement.LOGICAL_TYPE, annotation.thrift());
        }
        out.endStruct();
    }

    private static void writeIfPresent(int tag, @Nullable Integer value, ThriftWriter out) {
        if (value != null) {
            out.writeNumber(tag, value);
        }
    }
}
