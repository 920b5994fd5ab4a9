package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.summary.FooterDigest;
import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The first pass over consecutive files: their summary and totals. A damaged file adds nothing to either. */
final class Survey implements FooterPass.Part<Survey>, Serializable {
    private static final long serialVersionUID = 1;

    private final transient List<ListedFile> listed;
    private final transient SchemaCache schemas;
    private final transient Codecs codecs;

    final Summary summary = new Summary();
    final Totals totals = new Totals();
    final Damage damage = new Damage();

    /** The files in the summary. */
    final List<ListedFile> sound = new ArrayList<>();

    private Survey(List<ListedFile> listed, SchemaCache schemas, Codecs codecs) {
        this.listed = listed;
        this.schemas = schemas;
        this.codecs = codecs;
    }

    static Survey run(List<ListedFile> files, SchemaCache schemas, Resources resources) {
        if (resources.scheduler() != null) {
            return FooterPass.spread(
                    files, resources, (some, first, own) -> run(some, new SchemaCache(), own), FooterPass::joined);
        }
        return FooterPass.run(
                ListedFile.entries(files), resources, () -> new Survey(files, schemas, resources.codecs()));
    }

    @Override
    public void read(int index, FileEntry entry, InputFile file, Arena arena) {
        FileSurvey visitor =
                new FileSurvey(new FooterDigest(entry.location(), file, arena, codecs, summary, false), file.length());
        FooterOutline.visit(file, arena, schemas, visitor);
        totals.add(visitor.totals());
        sound.add(listed.get(index));
    }

    @Override
    public void fail(FileEntry entry, Failure failure) {
        damage.add(entry, failure);
    }

    @Override
    public void append(Survey next) {
        summary.merge(next.summary);
        totals.add(next.totals);
        damage.add(next.damage);
        sound.addAll(next.sound);
    }
}
