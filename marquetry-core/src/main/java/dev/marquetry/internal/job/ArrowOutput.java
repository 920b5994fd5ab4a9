package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.PartitionRecord;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Where a job that writes Arrow files differs: they lack most of Parquet's options, and no job can read them back. */
final class ArrowOutput {
    private ArrowOutput() {}

    static void check(RewriteSettings settings) {
        var unused = ArrowProvider.load();
        CompressionSetting compression = settings.compression();
        if (compression != null && (compression.codec() == Codec.SNAPPY || compression.codec() == Codec.GZIP)) {
            throw Failure.usage("Arrow files cannot be compressed with "
                    + compression.codec().name().toLowerCase(Locale.ROOT) + ". Use --compression none, lz4 or zstd");
        }
        if (settings.bloomFilters() != null && !settings.bloomFilters().isEmpty()) {
            throw Failure.usage("Arrow files have no Bloom filters. Leave out --bloom-filter");
        }
        if (settings.compactEncodings()) {
            throw Failure.usage("Arrow files have no choice of encodings. Leave out --encodings");
        }
        if (settings.verify()) {
            throw Failure.usage("--verify reads the output back, and only Parquet files can be read. Leave it out");
        }
    }

    static FileFormat format(Layout layout) {
        return ArrowProvider.load().format(layout.schema(), layout.footerKeys(), layout.chunkOptions());
    }

    /** Readers of Arrow datasets do not unite schemas, so files may be added only beside ones with the same columns. */
    static void checkNeighbours(List<FileEntry> files, Layout layout, Partitioning partitioning, Resources resources) {
        ArrowProvider provider = ArrowProvider.load();
        try (FileFormat format = format(layout)) {
            resources.workers().forEach(files.size(), i -> {
                List<KeyValue> metadata;
                try (Arena arena = resources.budget().open();
                        InputFile file = resources.storage().open(files.get(i))) {
                    metadata = provider.requireSameColumns(file, format, arena);
                } catch (Failure failure) {
                    throw failure.at(files.get(i).location());
                }
                partitioning.requireSameTransforms(folderKeys(metadata));
            });
        }
    }

    private static List<FolderKey> folderKeys(List<KeyValue> metadata) {
        List<FolderKey> keys = new ArrayList<>();
        for (KeyValue entry : metadata) {
            String text = entry.key().equals(FooterKeys.PARTITION_KEY) ? entry.text() : null;
            for (PartitionRecord.Key key : text == null ? List.<PartitionRecord.Key>of() : PartitionRecord.read(text)) {
                keys.add(new FolderKey(key.name(), key.transform(), -1, key.kept(), false));
            }
        }
        return keys;
    }
}
