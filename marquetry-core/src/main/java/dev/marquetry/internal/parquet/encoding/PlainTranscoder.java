package dev.marquetry.internal.parquet.encoding;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;

/**
 * Turns the values of one chunk's pages into PLAIN, so that the column reader needs kernels only for PLAIN and for
 * dictionary codes.
 */
public final class PlainTranscoder {
    private final DeltaByteArray deltaByteArray;

    public PlainTranscoder() {
        this(false);
    }

    /**
     * With {@code carryPrefix}, a DELTA_BYTE_ARRAY page may start with a prefix of the previous page's last value, as
     * parquet-mr wrote them before 1.8.0 (PARQUET-246). Every page must then come through here, in order.
     */
    public PlainTranscoder(boolean carryPrefix) {
        this.deltaByteArray = new DeltaByteArray(carryPrefix);
    }

    /** The {@code count} non-null values of a page as PLAIN: {@code values} itself, or bytes that the arena lends. */
    public ByteSource toPlain(Encoding encoding, Column column, ByteSource values, int count, Arena arena) {
        if (encoding == Encoding.PLAIN) {
            return values;
        }
        if (count == 0) {
            // Writers disagree on what a page of nulls holds: nothing, or the header of an empty stream.
            return values.slice(0);
        }
        PhysicalType type = column.type();
        if (!suits(encoding, type)) {
            throw Failure.corrupt(type + " values cannot have the encoding " + encoding);
        }
        int width = column.typeLength();
        return switch (encoding) {
            case RLE -> RleBooleans.toPlain(values, count, arena);
            case DELTA_BINARY_PACKED -> DeltaBinaryPacked.toPlain(values, count, width, arena);
            case DELTA_LENGTH_BYTE_ARRAY -> DeltaLengthByteArray.toPlain(values, count, arena);
            case DELTA_BYTE_ARRAY -> deltaByteArray.toPlain(values, count, width, arena);
            case BYTE_STREAM_SPLIT -> ByteStreamSplit.toPlain(values, count, width, arena);
            case ALP -> Alp.toPlain(values, count, width, arena);
            default -> throw new AssertionError(encoding);
        };
    }

    private static boolean suits(Encoding encoding, PhysicalType type) {
        boolean integer = type == PhysicalType.INT32 || type == PhysicalType.INT64;
        boolean floating = type == PhysicalType.FLOAT || type == PhysicalType.DOUBLE;
        boolean fixedLength = type == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        return switch (encoding) {
            case RLE -> type == PhysicalType.BOOLEAN;
            case DELTA_BINARY_PACKED -> integer;
            case DELTA_LENGTH_BYTE_ARRAY -> type == PhysicalType.BYTE_ARRAY;
            case DELTA_BYTE_ARRAY -> type == PhysicalType.BYTE_ARRAY || fixedLength;
            case BYTE_STREAM_SPLIT -> integer || floating || fixedLength;
            case ALP -> floating;
            case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY, BIT_PACKED -> false;
        };
    }
}
