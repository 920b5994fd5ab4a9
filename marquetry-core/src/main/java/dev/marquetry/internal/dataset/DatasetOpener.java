package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.listing.Listing;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.filter.Expression;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.work.Resources;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a request into a dataset: it lists the inputs, reads as few footers as it can, and binds columns and filter. */
public final class DatasetOpener {
    private final DatasetRequest request;
    private final Resources resources;
    private final @Nullable Expression where;
    private final Listing.Result listing;
    private final SchemaCache schemas = new SchemaCache();

    /** Parses the filter, and lists the inputs. */
    public DatasetOpener(DatasetRequest request, Resources resources) {
        this.request = request;
        this.resources = resources;
        this.where = request.where() == null ? null : Expression.parse(request.where());
        this.listing = Listing.list(request.inputs(), resources.storage(), resources.workers());
    }

    public Listing.Result listing() {
        return listing;
    }

    public SchemaCache schemas() {
        return schemas;
    }

    /** Some of the listed files, already summarised. Rows may be read only if it has no {@link Dataset#refusals}. */
    public Dataset unchecked(List<ListedFile> files, Summary summary, boolean filtered) {
        return bind(files, files, summary, filtered ? where : null);
    }

    Dataset open() {
        List<ListedFile> all = listing.files();
        List<ListedFile> likely = where == null ? all : Where.guess(where, all);
        if (likely.size() < all.size()) {
            try {
                // With no file left, one is still needed for the schema.
                Dataset some = open(likely.isEmpty() ? all.subList(0, 1) : likely);
                if (some.fileCount() + some.filteredOut().size() == all.size()) {
                    return some;
                }
            } catch (Failure failure) {
                // A column that is not found may be in the other files.
                if (failure.kind() != Failure.Kind.USAGE) {
                    throw failure;
                }
            }
        }
        return open(all);
    }

    /** Reads the footers of {@code chosen}. Another file that the filter needs is in neither list of the result. */
    private Dataset open(List<ListedFile> chosen) {
        Summary summary = Summariser.summarise(ListedFile.entries(chosen), schemas, resources);
        Dataset dataset = bind(listing.files(), chosen, summary, where);
        for (String refusal : dataset.refusals()) {
            throw Failure.unsupported(refusal);
        }
        return dataset;
    }

    private Dataset bind(List<ListedFile> all, List<ListedFile> read, Summary summary, @Nullable Expression filter) {
        // Unread files count too, so that a key's type does not depend on a filter.
        Set<String> paths = Where.partitionPaths(all);
        Table table = new Table(read, key -> KeyTypes.infer(key, paths), summary, request.sourceColumn());
        Projection projection = Projection.of(table.schema(), request.columns(), request.sourceColumn() != null);
        Where bound = new Where(filter, table, all, schemas, resources);
        return Dataset.of(table, projection, bound, listing.folders(), schemas, resources);
    }
}
