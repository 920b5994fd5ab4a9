package dev.marquetry.internal.job;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.format.FileKind;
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

    /** The input's number for each column of the files. */
    private final List<Integer> sources = new ArrayList<>();

    private final RowOrder order;
    private final Schema schema;
    private final CarriedKeys carried;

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
        this.order = new RowOrder(settings, input, partitioning, resources);
        boolean partitioned = partitioning.partitioner() != null;
        for (Column column : source.columns()) {
            if (!partitioning.leavesFiles(column.index())) {
                sources.add(column.index());
            }
        }
        Map<Integer, Categories> categories = findCategories(input);
        this.carried = input.footerKeys()
                .carry(new Rewrite(
                        schema,
                        partitioned || isOrdered(),
                        settings.input().where() != null,
                        !settings.isFile(),
                        folderColumns,
                        categories));
        ChunkChoices choices = new ChunkChoices(settings, input);
        for (Column output : schema.columns()) {
            int from = sources.get(output.index());
            outputs.add(new Plan.Output(from, choices.of(output, from, categories.get(output.index()), partitioned)));
        }
    }

    /** By output column. */
    private Map<Integer, Categories> findCategories(Input input) {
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
        return !order.isEmpty();
    }

    /** Whether {@link #plan} depends on the rows. */
    boolean samplesRows() {
        return order.samplesRows();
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

    RowOrder order() {
        return order;
    }

    List<SortingColumn> declaredOrder() {
        return order.declared(sources);
    }

    /** The engine's plan for a source that has the sort keys. For a Hilbert key, this reads its columns once. */
    Plan plan(Source source, Resources resources) {
        List<DerivedColumn> derived = new ArrayList<>();
        List<Key> keys = new ArrayList<>();
        Partitioner partitioner = partitioning.partitioner();
        if (partitioner != null) {
            keys.add(Key.ascending(source.schema().columns().size(), SortOrder.SIGNED));
            derived.add(partitioner);
        }
        order.addKeys(keys, derived, source, resources);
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
                order.isEmpty() && limits.rows() == Long.MAX_VALUE && settings.acceptsInputEncoding());
    }
}
