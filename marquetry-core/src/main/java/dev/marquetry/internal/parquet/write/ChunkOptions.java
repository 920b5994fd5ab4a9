package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the chunks of one column are written.
 *
 * @param deltaEncodings those that may be tried beside PLAIN and a dictionary; see {@link #deltaEncodingsOf}
 * @param categories if not null, a dictionary is used at any price, because Polars accepts nothing else
 * @param partitioned whether there may be very many small chunks
 * @param keyValues the metadata that every chunk carries
 */
public record ChunkOptions(
        Column column,
        CompressionSetting compression,
        List<Encoding> deltaEncodings,
        boolean bloomFilter,
        @Nullable Categories categories,
        boolean partitioned,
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
