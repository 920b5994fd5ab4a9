package dev.marquetry.arrow.internal;

import dev.marquetry.arrow.internal.ipc.FileReader;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.job.ArrowProvider;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.job.SinkRequest;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** What the core finds by {@link java.util.ServiceLoader}. Nothing that it reaches needs Arrow's vectors or memory. */
public final class Provider implements ArrowProvider {
    @Override
    public FileFormat format(Schema schema, List<KeyValue> footerKeys, List<ChunkOptions> columns) {
        return new ArrowFormat(schema, footerKeys, columns);
    }

    @Override
    public RewriteReport write(InputStream stream, SinkRequest request) {
        return ArrowFeed.write(stream, request);
    }

    @Override
    public long rows(InputFile file, Arena arena) {
        return FileReader.rows(file, arena);
    }

    @Override
    public List<KeyValue> requireSameColumns(InputFile file, FileFormat format, Arena arena) {
        ArrowField theirs = FileReader.schema(file, arena);
        List<ArrowField> ours = ((ArrowFormat) format).schema().children();
        for (int i = 0; i < Math.max(ours.size(), theirs.children().size()); i++) {
            ArrowField our = i < ours.size() ? ours.get(i) : null;
            ArrowField their = i < theirs.children().size() ? theirs.children().get(i) : null;
            if (our == null || their == null || !our.name().equals(their.name()) || !sameType(our, their)) {
                throw Failure.usage("its columns differ from the job's, first at "
                        + Objects.requireNonNullElse(our, their).name()
                        + ", and Arrow's readers need all files of a dataset alike."
                        + " Choose another output, or replace the whole dataset");
            }
        }
        return theirs.metadata();
    }

    /** Writers name the parts of lists and maps as they please. */
    private static boolean sameType(ArrowField ours, ArrowField theirs) {
        boolean same = ours.type().equals(theirs.type())
                && Objects.equals(ours.zone(), theirs.zone())
                && Objects.equals(codingOf(ours), codingOf(theirs))
                && Objects.equals(ours.metadata(ArrowField.EXTENSION_NAME), theirs.metadata(ArrowField.EXTENSION_NAME))
                && ours.children().size() == theirs.children().size();
        for (int i = 0; same && i < ours.children().size(); i++) {
            ArrowField our = ours.children().get(i);
            ArrowField their = theirs.children().get(i);
            same = (ours.type().id() != Type.Struct_ || our.name().equals(their.name())) && sameType(our, their);
        }
        return same;
    }

    /** A field's dictionary without its id, which is each file's own. */
    private static ArrowField.@Nullable Dictionary codingOf(ArrowField field) {
        ArrowField.Dictionary dictionary = field.dictionary();
        return dictionary == null ? null : new ArrowField.Dictionary(0, dictionary.index(), dictionary.ordered());
    }
}
