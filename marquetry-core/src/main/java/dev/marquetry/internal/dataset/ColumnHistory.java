package dev.marquetry.internal.dataset;

import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the input stored a column, which a rewrite follows unless told otherwise.
 *
 * @param codec the one that covers most bytes; null if there are no chunks
 * @param bloomFilter whether any chunk has one
 * @param keyValues the chunk-level keys on which all chunks agree
 */
public record ColumnHistory(
        @Nullable Codec codec, Set<Encoding> encodings, boolean bloomFilter, List<KeyValue> keyValues) {}
