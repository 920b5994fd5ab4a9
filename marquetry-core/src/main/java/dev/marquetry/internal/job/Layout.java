package dev.marquetry.internal.job;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.hilbert.HilbertKey;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.metadata.CarriedKeys;
import dev.marquetry.internal.metadata.Rewrite;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.output.FileLimits;
import dev.marquetry.internal.parquet.file.FileTemplate;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What a rewrite's files will be like: their columns, order and footer keys. Making it checks every name. */
final class Layout {
    private final RewriteSettings settings;
    private final Partitioning partitioning;
    private final List<Plan.Output> outputs = new ArrayList<>();
    private final List<Ordering> orderings = new ArrayList<>();
    private final Schema schema;
    private final CarriedKeys carried;

    /** A sort key with its columns found: one, or those of a Hilbert curve. */
    private record Ordering(List<Column> columns, boolean hilbert, boolean descending, boolean nullsFirst) {
        Key on(int column, SortOrder order) {
            return new Key(column, order, descending, nullsFirst);
        }
    }

    Layout(RewriteSettings settings, Input input, Partitioning partitioning, Resources resources) {
        this.settings = settings;
        this.partitioning = partitioning;
        Schema source = input.schema();
        if (source.columns().isEmpty()) {
            throw Failure.unsupported("the input has no columns, so there is nothing to write");
        }
        List<Field> staying = new ArrayList<>();
        Set<String> folderColumns = new HashSet<>();
        for (Field field : source.root().children()) {
            if (field.isLeaf() && partitioning.leavesFiles(field.firstColumn())) {
                folderColumns.add(field.name());
            } else {
                staying.add(field);
            }
        }
        this.schema = folderColumns.isEmpty() ? source : source.withFields(staying, nested -> true);
        findOrder(input, resources);
        // A key orders nothing if it came before, or is the same throughout each partition.
        Set<Integer> seen = new HashSet<>();
        orderings.removeIf(key -> !key.hilbert
                && (!seen.add(key.columns.get(0).index())
                        || partitioning.leavesFiles(key.columns.get(0).index())));
        boolean reorders = !orderings.isEmpty() || partitioning.partitioner() != null;
        List<Integer> sources = new ArrayList<>();
        for (Column column : source.columns()) {
            if (!partitioning.leavesFiles(column.index())) {
                sources.add(column.index());
            }
        }
        Map<Integer, Categories> categories = findCategories(input, sources);
        this.carried = input.footerKeys()
                .carry(new Rewrite(
                        schema,
                        reorders,
                        settings.input().where() != null,
                        !settings.isFile(),
                        folderColumns,
                        categories));
        ChunkChoices choices = new ChunkChoices(settings, input);
        boolean partitioned = partitioning.partitioner() != null;
        for (Column output : schema.columns()) {
            int from = sources.get(output.index());
            outputs.add(new Plan.Output(from, choices.of(output, from, categories.get(output.index()), partitioned)));
        }
    }

    /** By output column. {@code sources} gives the dataset's number for each. */
    private Map<Integer, Categories> findCategories(Input input, List<Integer> sources) {
        Map<Integer, Boolean> declared = new HashMap<>();
        for (Map.Entry<Integer, Boolean> column :
                input.footerKeys().categoricalColumns(schema).entrySet()) {
            declared.put(sources.get(column.getKey()), column.getValue());
        }
        Map<Integer, Categories> categories = new HashMap<>();
        if (!declared.isEmpty()) {
            input.categories(declared).forEach((column, found) -> categories.put(sources.indexOf(column), found));
        }
        return categories;
    }

    /** Without sort keys, a compaction merges its input in the order that all of it declares. */
    private void findOrder(Input input, Resources resources) {
        for (KeySetting key : settings.sortKeys()) {
            List<Column> columns = new ArrayList<>();
            key.columns().forEach(name -> columns.add(input.find(name, ColumnLookup::sortKey)));
            orderings.add(new Ordering(columns, key.hilbert(), key.descending(), key.nullsFirst()));
        }
        if (orderings.isEmpty() && settings.folder().partitionKeys() == null && input instanceof Dataset dataset) {
            for (SortingColumn key : DeclaredOrder.of(dataset, resources)) {
                Column column = input.schema().column(key.column());

                orderings.add(new Ordering(List.of(column), false, key.descending(), key.nullsFirst()));
            }
        }
    }

    Schema schema() {
        return schema;
    }

    /** How the files are written. The metadata of unfinished ones spills beyond a part of the budget. */
    FileFormat format(Budget budget, Supplier<ScratchFile> scratch) {
        return settings.kind() == FileKind.ARROW
                ? ArrowOutput.format(this)
                : new FileTemplate(
                        schema, footerKeys(), declaredOrder(), FileTemplate.allowanceBeside(budget), scratch);
    }

    List<ChunkOptions> chunkOptions() {
        List<ChunkOptions> options = new ArrayList<>();
        outputs.forEach(output -> options.add(output.options()));
        return options;
    }

    boolean isOrdered() {
        return !orderings.isEmpty();
    }

    /** Whether {@link #plan} depends on the rows. */
    boolean samplesRows() {
        boolean samples = false;
        for (Ordering ordering : orderings) {
            samples |= ordering.hilbert;
        }
        return samples;
    }

    FileLimits fileLimits() {
        return settings.isFile()
                ? new FileLimits(Long.MAX_VALUE, Long.MAX_VALUE)
                : new FileLimits(
                        settings.folder().maxFileRows(), settings.folder().fileBytes());
    }

    List<KeyValue> footerKeys() {
        List<KeyValue> keys = new ArrayList<>(carried.keys());
        keys.addAll(partitioning.footerEntry());
        return keys;
    }

    List<String> notes() {
        return carried.notes();
    }

    /** The order within a partition, as a user would type it. */
    List<KeySetting> order() {
        List<KeySetting> order = new ArrayList<>();
        for (Ordering ordering : orderings) {
            List<String> names = new ArrayList<>();
            ordering.columns.forEach(column -> names.add(ColumnNames.quote(column.path())));
            order.add(new KeySetting(names, ordering.hilbert, ordering.descending, ordering.nullsFirst));
        }
        return order;
    }

    /** The order within a partition, in the dataset's column numbers, up to any Hilbert key. */
    private List<Key> plainKeys() {
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < orderings.size() && !orderings.get(i).hilbert; i++) {
            Column column = orderings.get(i).columns.get(0);
            keys.add(orderings.get(i).on(column.index(), column.order()));
        }
        return keys;
    }

    /** The order that row groups declare. It stops at INT96, which has no order in a file that all readers accept. */
    List<SortingColumn> declaredOrder() {
        List<SortingColumn> order = new ArrayList<>();
        for (Key key : plainKeys()) {
            if (key.order() == SortOrder.INT96) {
                break;
            }
            int output = 0;
            while (outputs.get(output).column() != key.column()) {
                output++;
            }
            order.add(new SortingColumn(output, key.descending(), key.nullsFirst()));
        }
        return order;
    }

    /** The engine's plan. For a Hilbert key, this reads its columns once. */
    Plan plan(Source source, Resources resources) {
        int sourceColumns = source.schema().columns().size();
        List<DerivedColumn> derived = new ArrayList<>();
        List<Key> keys = new ArrayList<>();
        Partitioner partitioner = partitioning.partitioner();
        if (partitioner != null) {
            keys.add(Key.ascending(sourceColumns, SortOrder.SIGNED));
            derived.add(partitioner);
        }
        for (Ordering ordering : orderings) {
            if (ordering.hilbert) {
                keys.add(ordering.on(sourceColumns + derived.size(), SortOrder.SIGNED));
                derived.add(HilbertKey.of(ordering.columns, source, resources));
            } else {
                Column column = ordering.columns.get(0);
                keys.add(ordering.on(column.index(), column.order()));
            }
        }
        FileLimits limits = fileLimits();
        return new Plan(
                outputs,
                derived,
                partitioner != null,
                keys,
                settings.rowGroupRows(),
                settings.rowGroupBytes(),
                limits.rows(),
                limits.bytes(),
                orderings.isEmpty() && limits.rows() == Long.MAX_VALUE && settings.acceptsInputEncoding());
    }
}
