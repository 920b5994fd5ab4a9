package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.List;

/** Reads footers in parallel. Each is reduced to its summary in the task that read it. */
public final class Summariser implements FooterPass.Part<Summariser> {
    /** What the heap holds for a file until the job ends: its location, its version and its summary. */
    private static final long BYTES_PER_FILE = 500;

    private final SchemaCache schemas;
    private final Codecs codecs;
    private final Summary summary = new Summary();

    private Summariser(SchemaCache schemas, Codecs codecs) {
        this.schemas = schemas;
        this.codecs = codecs;
    }

    public static Summary summarise(List<FileEntry> files, SchemaCache schemas, Resources resources) {
        resources.budget().setAside(files.size() * BYTES_PER_FILE);
        if (resources.scheduler() != null) {
            return FooterPass.spread(
                    files, resources, (some, first, own) -> summarise(some, new SchemaCache(), own), Summary::merge);
        }
        return FooterPass.run(files, resources, () -> new Summariser(schemas, resources.codecs())).summary;
    }

    /** Names the file in a failure, unless storage has done so or the file is not to blame. */
    public static Failure placed(Failure failure, FileEntry entry) {
        boolean placed = failure.kind() == Failure.Kind.STORAGE || failure.kind() == Failure.Kind.CANCELLED;
        return placed ? failure : failure.at(entry.location());
    }

    @Override
    public void read(int index, FileEntry entry, InputFile file, Arena arena) {
        FooterOutline.visit(
                file, arena, schemas, new FooterDigest(entry.location(), file, arena, codecs, summary, true));
    }

    @Override
    public void append(Summariser next) {
        summary.merge(next.summary);
    }
}
