package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.filter.Expression;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.FileEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Rows that are yet to arrive, with a job's choice of columns and its filter bound to their schema. Immutable. */
public final class DeclaredInput implements Input {
    private static final ColumnHistory NO_HISTORY = new ColumnHistory(null, Set.of(), false, List.of());

    private final Declaration declaration;
    private final Projection projection;
    private final Condition condition;
    private final FooterKeys footerKeys;

    public DeclaredInput(Declaration declaration, List<String> columns, @Nullable String where) {
        Schema whole = declaration.schema();
        this.declaration = declaration;
        this.projection = Projection.of(whole, columns, false);
        this.condition = where == null
                ? Condition.Constant.TRUE
                : Expression.parse(where).bind(whole);
        // The keys must hold for values that may come, so they are judged as those of a file that has some.
        this.footerKeys = FooterKeys.of(declaration.footerKeys(), whole, "the input", 1);
    }

    private DeclaredInput(DeclaredInput rows, Projection projection) {
        this.declaration = rows.declaration;
        this.projection = projection;
        this.condition = rows.condition;
        this.footerKeys = rows.footerKeys;
    }

    /** All the columns that arrive. */
    public Schema declaredSchema() {
        return declaration.schema();
    }

    /** The number that a chosen column has in {@link #declaredSchema}. */
    public int declaredColumn(int column) {
        return projection.columns()[column];
    }

    /** The filter, over the columns of {@link #declaredSchema}. */
    public Condition condition() {
        return condition;
    }

    @Override
    public Schema schema() {
        return projection.schema();
    }

    @Override
    public <T> T find(String typed, BiFunction<Schema, String, T> lookup) {
        return projection.find(declaration.schema(), typed, lookup);
    }

    @Override
    public DeclaredInput withSortKeys(List<String> typed) {
        return new DeclaredInput(this, projection.withSortKeys(declaration.schema(), typed));
    }

    @Override
    public Column sortKey(String typed) {
        return projection.sortKey(declaration.schema(), typed);
    }

    @Override
    public ColumnHistory history(int column) {
        return NO_HISTORY;
    }

    @Override
    public FooterKeys footerKeys() {
        return footerKeys;
    }

    @Override
    public Map<Integer, Categories> categories(Map<Integer, Boolean> declared) {
        Map<Integer, Categories> categories = new HashMap<>();
        for (int column : declared.keySet()) {
            categories.put(column, declaration.categories().getOrDefault(declaredColumn(column), Categories.UNKNOWN));
        }
        return categories;
    }

    @Override
    public List<FolderKey> folderKeys() {
        return List.of();
    }

    @Override
    public List<FileEntry> inputs() {
        return List.of();
    }

    @Override
    public int fileCount() {
        return 0;
    }

    @Override
    public long bytes() {
        return 0;
    }

    @Override
    public boolean dropsColumns() {
        return projection.columns().length < declaration.schema().columns().size();
    }

    @Override
    public boolean dropsRows() {
        return condition != Condition.Constant.TRUE;
    }
}
