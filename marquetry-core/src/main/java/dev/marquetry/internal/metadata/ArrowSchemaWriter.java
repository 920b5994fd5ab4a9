package dev.marquetry.internal.metadata;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.marquetry.internal.parquet.footer.KeyValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Writes the value of {@code ARROW:schema}: an IPC message in base64. */
final class ArrowSchemaWriter {
    private static final int ALIGNMENT = 8;

    private final FlatBufferBuilder out;
    private long dictionaries;

    ArrowSchemaWriter(FlatBufferBuilder out) {
        this.out = out;
    }

    static String write(ArrowField schema) {
        return Base64.getEncoder().encodeToString(framed(schema));
    }

    static byte[] framed(ArrowField schema) {
        ByteBuffer message = new ArrowSchemaWriter(new FlatBufferBuilder()).message(schema);
        int padded = (message.remaining() + ALIGNMENT - 1) & -ALIGNMENT;
        ByteBuffer framed = ByteBuffer.allocate(2 * Integer.BYTES + padded).order(ByteOrder.LITTLE_ENDIAN);
        framed.putInt(ArrowSchemaReader.CONTINUATION).putInt(padded).put(message);
        return framed.array();
    }

    /** Dictionaries are numbered from 0, in the order of their fields. */
    int table(ArrowField schema) {
        int fields = fields(schema.children());
        return Schema.createSchema(out, Endianness.Little, fields, metadata(schema.metadata()), 0);
    }

    private ByteBuffer message(ArrowField schema) {
        int header = table(schema);
        out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, header, 0, 0));
        return out.dataBuffer();
    }

    private int fields(List<ArrowField> fields) {
        int[] offsets = new int[fields.size()];
        for (int i = 0; i < offsets.length; i++) {
            ArrowField field = fields.get(i);
            offsets[i] = Field.createField(
                    out,
                    out.createString(field.name()),
                    field.nullable(),
                    field.type().id(),
                    type(field.type(), field.zone()),
                    dictionary(field.dictionary()),
                    fields(field.children()),
                    metadata(field.metadata()));
        }
        return out.createVectorOfTables(offsets);
    }

    private int dictionary(ArrowField.@Nullable Dictionary dictionary) {
        return dictionary == null
                ? 0
                : DictionaryEncoding.createDictionaryEncoding(
                        out,
                        dictionaries++,
                        type(dictionary.index(), null),
                        dictionary.ordered(),
                        DictionaryKind.DenseArray);
    }

    private int type(ArrowType type, @Nullable String zone) {
        int first = type.first();
        return switch (type.id()) {
            case Type.Int -> Int.createInt(out, first, type.second() != 0);
            case Type.FloatingPoint -> FloatingPoint.createFloatingPoint(out, (short) first);
            case Type.Decimal -> Decimal.createDecimal(out, first, type.second(), type.third());
            case Type.Date -> Date.createDate(out, (short) first);
            case Type.Time -> Time.createTime(out, (short) first, type.second());
            case Type.Timestamp ->
                Timestamp.createTimestamp(out, (short) first, zone == null ? 0 : out.createString(zone));
            case Type.Interval -> Interval.createInterval(out, (short) first);
            case Type.Duration -> Duration.createDuration(out, (short) first);
            case Type.FixedSizeBinary -> FixedSizeBinary.createFixedSizeBinary(out, first);
            case Type.FixedSizeList -> FixedSizeList.createFixedSizeList(out, first);
            case Type.Map -> org.apache.arrow.flatbuf.Map.createMap(out, first != 0);
            default -> {
                out.startTable(0);
                yield out.endTable();
            }
        };
    }

    private int metadata(List<KeyValue> entries) {
        if (entries.isEmpty()) {
            return 0;
        }
        int[] offsets = new int[entries.size()];
        for (int i = 0; i < offsets.length; i++) {
            KeyValue entry = entries.get(i);
            offsets[i] = org.apache.arrow.flatbuf.KeyValue.createKeyValue(
                    out, string(entry.keyBytes()), string(entry.value()));
        }
        return out.createVectorOfTables(offsets);
    }

    private int string(byte @Nullable [] bytes) {
        return bytes == null ? 0 : out.createString(ByteBuffer.wrap(bytes));
    }
}
