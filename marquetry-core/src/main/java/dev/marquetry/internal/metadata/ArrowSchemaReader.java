package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.Table;
import dev.marquetry.internal.parquet.footer.KeyValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Reads the value of {@code ARROW:schema}: an IPC message in base64. */
final class ArrowSchemaReader {
    static final int CONTINUATION = -1;

    private static final String DAMAGED = "it is not an Arrow schema";
    /** Tables and strings can be shared, so a small message could otherwise unfold without end. */
    private static final int MAX_EXPANSION = 8;

    private static final int TABLE_BYTES = 64;

    private final boolean anyType;
    private long allowance;

    private ArrowSchemaReader(int length, boolean anyType) {
        this.anyType = anyType;
        allowance = (long) MAX_EXPANSION * length;
    }

    static ArrowField read(byte[] base64) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
            // Before Arrow 0.15 the length came first.
            bytes.position(bytes.getInt(0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
            return read(tableOf(bytes.slice()), false);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            // FlatBuffers for Java has no verifier; its buffer's own checks are what stops a bad offset.
            throw new Unmendable(DAMAGED, e);
        }
    }

    /** The schema's table in a message without its framing. */
    static Schema tableOf(ByteBuffer bytes) {
        Message message = Message.getRootAsMessage(bytes);
        Schema schema = new Schema();
        if (message.headerType() != MessageHeader.Schema || message.header(schema) == null) {
            throw new Unmendable(DAMAGED);
        }
        return schema;
    }

    /** With {@code anyType}, types that no Parquet file has are left to the caller. */
    static ArrowField read(Schema schema, boolean anyType) {
        ArrowSchemaReader reader = new ArrowSchemaReader(schema.getByteBuffer().capacity(), anyType);
        return ArrowField.schema(
                reader.fields(schema.fieldsVector(), 0), reader.metadata(schema.customMetadataVector()));
    }

    private List<ArrowField> fields(Field.@Nullable Vector fields, int depth) {
        if (depth > dev.marquetry.internal.schema.Schema.MAX_DEPTH) {
            throw new Unmendable(DAMAGED);
        }
        List<ArrowField> read = new ArrayList<>();
        for (int i = 0; fields != null && i < fields.length(); i++) {
            spend(TABLE_BYTES);
            Field field = fields.get(i);
            ArrowType type = type(field);
            read.add(new ArrowField(
                    Objects.requireNonNullElse(text(field.nameAsByteBuffer()), ""),
                    field.nullable(),
                    type,
                    type.id() == Type.Timestamp
                            ? text(table(field, new Timestamp()).timezoneAsByteBuffer())
                            : null,
                    dictionary(field.dictionary()),
                    metadata(field.customMetadataVector()),
                    fields(field.childrenVector(), depth + 1)));
        }
        return read;
    }

    private static ArrowField.@Nullable Dictionary dictionary(@Nullable DictionaryEncoding encoding) {
        if (encoding == null) {
            return null;
        }
        Int index = encoding.indexType();
        return new ArrowField.Dictionary(
                encoding.id(),
                index == null ? ArrowType.integer(Integer.SIZE, true) : integer(index),
                encoding.isOrdered());
    }

    private static ArrowType integer(Int type) {
        return ArrowType.integer(type.bitWidth(), type.isSigned());
    }

    private ArrowType type(Field field) {
        byte id = field.typeType();
        if (!anyType && (id <= Type.NONE || id >= Type.names.length || id == Type.Union)) {
            throw new Unmendable("it has a type that Parquet's readers do not know");
        }
        return switch (id) {
            case Type.Int -> integer(table(field, new Int()));
            case Type.FloatingPoint ->
                ArrowType.of(id, table(field, new FloatingPoint()).precision());
            case Type.Decimal -> {
                Decimal decimal = table(field, new Decimal());
                yield new ArrowType(id, decimal.precision(), decimal.scale(), decimal.bitWidth());
            }
            case Type.Date -> ArrowType.of(id, table(field, new Date()).unit());
            case Type.Time -> {
                Time time = table(field, new Time());
                yield new ArrowType(id, time.unit(), time.bitWidth(), 0);
            }
            case Type.Timestamp ->
                ArrowType.of(id, table(field, new Timestamp()).unit());
            case Type.Interval -> ArrowType.of(id, table(field, new Interval()).unit());
            case Type.Duration -> ArrowType.of(id, table(field, new Duration()).unit());
            case Type.FixedSizeBinary ->
                ArrowType.of(id, table(field, new FixedSizeBinary()).byteWidth());
            case Type.FixedSizeList ->
                ArrowType.of(id, table(field, new FixedSizeList()).listSize());
            case Type.Map ->
                ArrowType.of(
                        id, table(field, new org.apache.arrow.flatbuf.Map()).keysSorted() ? 1 : 0);
            default -> ArrowType.of(id);
        };
    }

    private static <T extends Table> T table(Field field, T table) {
        if (field.type(table) == null) {
            throw new Unmendable(DAMAGED);
        }
        return table;
    }

    private List<KeyValue> metadata(org.apache.arrow.flatbuf.KeyValue.@Nullable Vector entries) {
        List<KeyValue> read = new ArrayList<>();
        for (int i = 0; entries != null && i < entries.length(); i++) {
            spend(TABLE_BYTES);
            byte[] key = copy(entries.get(i).keyAsByteBuffer());
            if (key == null) {
                throw new Unmendable(DAMAGED);
            }
            read.add(new KeyValue(key, copy(entries.get(i).valueAsByteBuffer())));
        }
        return read;
    }

    private @Nullable String text(@Nullable ByteBuffer string) {
        byte[] bytes = copy(string);
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private byte @Nullable [] copy(@Nullable ByteBuffer string) {
        if (string == null) {
            return null;
        }
        spend(string.remaining());
        byte[] bytes = new byte[string.remaining()];
        string.get(bytes);
        return bytes;
    }

    private void spend(int bytes) {
        allowance -= bytes;
        if (allowance < 0) {
            throw new Unmendable(DAMAGED);
        }
    }
}
