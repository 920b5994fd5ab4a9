package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.filter.Expression;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dataset without its files: what a task needs to read any {@link Portion} of it. It grows only with the schemas. */
public final class Outline implements Serializable {
    private static final long serialVersionUID = 1;

    private final Table.Sketch table;
    private final Projection projection;
    private final @Nullable Expression where;

    Outline(Table.Sketch table, Projection projection, @Nullable Expression where) {
        this.table = table;
        this.projection = projection;
        this.where = where;
    }

    /** The portion's rows, with the schema, the keys and the filter of the whole. This reads nothing. */
    public Dataset open(Portion portion, Resources resources) {
        Table whole = table.restore();
        List<DataFile> files = new ArrayList<>();
        portion.extents().forEach(extent -> files.add(whole.fileOf(extent)));
        return Dataset.of(whole, projection, new Where(where, whole), List.of(), new SchemaCache(), resources)
                .only(files);
    }
}
