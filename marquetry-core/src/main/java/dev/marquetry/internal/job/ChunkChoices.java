package dev.marquetry.internal.job;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.ColumnHistory;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.PhysicalType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how each column is written: as the user said, or else as the input had it. */
final class ChunkChoices {
    private final RewriteSettings settings;
    private final Input input;
    private final BitSet filtered = new BitSet();

    /** For columns that no input file has, such as a key from a folder name. */
    private final CompressionSetting commonCompression;

    ChunkChoices(RewriteSettings settings, Input input) {
        this.settings = settings;
        this.input = input;
        Codec common = null;
        for (int column = input.schema().columns().size() - 1; column >= 0; column--) {
            ColumnHistory history = input.history(column);
            common = history.codec() == null ? common : history.codec();
            filtered.set(column, settings.bloomFilters() == null && history.bloomFilter());
        }
        this.commonCompression = writable(common == null ? Codec.ZSTD : common);
        for (String name : settings.bloomFilters() == null ? List.<String>of() : settings.bloomFilters()) {
            Column column = input.find(name, ColumnLookup::column);
            if (column.type() == PhysicalType.BOOLEAN) {
                throw Failure.usage("column " + column.name()
                        + " is boolean, and the format has no Bloom filter for that. Leave it out of --bloom-filter");
            }
            filtered.set(column.index());
        }
    }

    /** The options for a column of the output that comes from a column of the input. */
    ChunkOptions of(Column output, int source, @Nullable Categories categories, boolean partitioned) {
        ColumnHistory history = input.history(source);
        List<Encoding> deltas = new ArrayList<>(ChunkOptions.deltaEncodingsOf(output));
        if (!settings.compactEncodings()) {
            deltas.retainAll(history.encodings());
        }
        CompressionSetting compression = settings.compression();
        if (compression == null && settings.kind() == FileKind.ARROW) {
            // Only so can readers map the files.
            compression = CompressionSetting.of(Codec.UNCOMPRESSED);
        } else if (compression == null) {
            compression = history.codec() == null ? commonCompression : writable(history.codec());
        }
        boolean bloomFilter = filtered.get(source) && output.type() != PhysicalType.BOOLEAN;
        return new ChunkOptions(output, compression, deltas, bloomFilter, categories, partitioned, history.keyValues());
    }

    private static CompressionSetting writable(Codec codec) {
        return CompressionSetting.of(CompressionSetting.writes(codec) ? codec : Codec.ZSTD);
    }
}
