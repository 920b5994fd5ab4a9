package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Annotation;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.LogicalType.Unit;
import org.jspecify.annotations.Nullable;

/** Interprets the LogicalType union. A member that is unknown, or has impossible parameters, is unrecognised. */
final class AnnotationParser {
    private AnnotationParser() {}

    static Annotation read(ThriftReader in) {
        int start = in.position();
        in.skip(Tags.STRUCT);
        byte[] thrift = in.copySince(start);
        return new Annotation(thrift, interpret(new ThriftReader(thrift, 0, thrift.length)));
    }

    private static LogicalType interpret(ThriftReader in) {
        int member = in.firstField();
        return switch (member) {
            case Tags.LogicalType.STRING -> new LogicalType.Text();
            case Tags.LogicalType.MAP_TYPE -> new LogicalType.Map();
            case Tags.LogicalType.LIST_TYPE -> new LogicalType.List();
            case Tags.LogicalType.ENUM -> new LogicalType.Enum();
            case Tags.LogicalType.DECIMAL -> readDecimal(in);
            case Tags.LogicalType.DATE -> new LogicalType.Date();
            case Tags.LogicalType.TIME, Tags.LogicalType.TIMESTAMP -> readTime(member, in);
            case Tags.LogicalType.INTEGER -> readInteger(in);
            case Tags.LogicalType.UNKNOWN -> new LogicalType.AlwaysNull();
            case Tags.LogicalType.JSON -> new LogicalType.Json();
            case Tags.LogicalType.BSON -> new LogicalType.Bson();
            case Tags.LogicalType.UUID_TYPE -> new LogicalType.Uuid();
            case Tags.LogicalType.FLOAT16 -> new LogicalType.Float16();
            case Tags.LogicalType.VARIANT -> new LogicalType.Variant();
            case Tags.LogicalType.GEOMETRY -> new LogicalType.Geometry();
            case Tags.LogicalType.GEOGRAPHY -> new LogicalType.Geography();
            case Tags.LogicalType.FILE -> new LogicalType.File();
            default -> new LogicalType.Unrecognised();
        };
    }

    private static LogicalType readDecimal(ThriftReader in) {
        int scale = -1;
        int precision = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.DecimalType.SCALE -> scale = in.readInt();
                case Tags.DecimalType.PRECISION -> precision = in.readInt();
                default -> in.skip(tag);
            }
        }
        return LogicalType.decimal(precision, scale);
    }

    private static LogicalType readTime(int member, ThriftReader in) {
        boolean utc = false;
        Unit unit = null;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.TimeType.UTC -> utc = in.readBoolean();
                case Tags.TimeType.UNIT -> unit = readUnit(in);
                default -> in.skip(tag);
            }
        }
        if (unit == null) {
            return new LogicalType.Unrecognised();
        }
        return member == Tags.LogicalType.TIME ? new LogicalType.Time(unit, utc) : new LogicalType.Timestamp(unit, utc);
    }

    private static @Nullable Unit readUnit(ThriftReader in) {
        return switch (in.readUnionTag()) {
            case Tags.TimeUnit.MILLIS -> Unit.MILLIS;
            case Tags.TimeUnit.MICROS -> Unit.MICROS;
            case Tags.TimeUnit.NANOS -> Unit.NANOS;
            default -> null;
        };
    }

    private static LogicalType readInteger(ThriftReader in) {
        int bits = 0;
        boolean signed = true;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.IntType.BIT_WIDTH -> bits = in.readByte();
                case Tags.IntType.SIGNED -> signed = in.readBoolean();
                default -> in.skip(tag);
            }
        }
        boolean valid = bits == 8 || bits == 16 || bits == 32 || bits == 64;
        return valid ? new LogicalType.Int(bits, signed) : new LogicalType.Unrecognised();
    }
}
