package dev.marquetry.internal.job;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.io.InputStream;
import java.util.List;
import java.util.ServiceLoader;

/** What {@code marquetry-arrow} adds to jobs. It is looked for only when a job names Arrow. */
public interface ArrowProvider {
    /** The format of an output with these columns and footer keys. */
    FileFormat format(Schema schema, List<KeyValue> footerKeys, List<ChunkOptions> columns);

    /** Writes and commits the rows of an IPC stream. */
    RewriteReport write(InputStream stream, SinkRequest request);

    /** The rows of an IPC file. */
    long rows(InputFile file, Arena arena);

    /** Refuses an IPC file whose columns are not those of one of our formats, and returns its schema's metadata. */
    List<KeyValue> requireSameColumns(InputFile file, FileFormat format, Arena arena);

    /** Refuses if the module is absent. */
    static ArrowProvider load() {
        for (ArrowProvider provider : ServiceLoader.load(ArrowProvider.class, ArrowProvider.class.getClassLoader())) {
            return provider;
        }
        throw Failure.unsupported("Arrow's formats need marquetry-arrow, which is not on the class path."
                + " Add it, or use Parquet files");
    }
}
