package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Column;
import java.util.List;

/**
 * How the chunks of one column are written.
 *
 * @param deltaEncodings those that may be tried beside PLAIN and a dictionary; see {@link #deltaEncodingsOf}
 * @param categorical whether a dictionary is used at any price, because some readers accept nothing else
 * @param keyValues the metadata that every chunk carries
 */
public record ChunkOptions(
        Column column,
        CompressionSetting compression,
        List<Encoding> deltaEncodings,
        boolean bloomFilter,
        boolean categorical,
        List<KeyValue> keyValues) {
    /** Whether the chunks get bounds, unless they hold a NaN. */
    public boolean hasBounds() {
        return Bounds.exist(column);
    }

    /** The delta encodings that the common readers accept for a column's type. */
    public static List<Encoding> deltaEncodingsOf(Column column) {
        return switch (column.type()) {
            case INT32, INT64 -> List.of(Encoding.DELTA_BINARY_PACKED);
            case BYTE_ARRAY -> List.of(Encoding.DELTA_LENGTH_BYTE_ARRAY, Encoding.DELTA_BYTE_ARRAY);
            default -> List.of();
        };
    }
}
