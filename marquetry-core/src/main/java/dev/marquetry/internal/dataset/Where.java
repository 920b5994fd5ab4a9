package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.ScanFilter;
import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.filter.Expression;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A filter bound to a table's columns and to the keys of its folders, and the files that those keys decide. */
final class Where {
    private final @Nullable Expression expression;
    private final ScanFilter filter;

    /** The same filter, if folders were trusted for the keys that files hold too. */
    private final ScanFilter claims;

    private final List<DataFile> files = new ArrayList<>();
    private final List<FileEntry> filteredOut = new ArrayList<>();

    /** The files in which rows may fail. */
    private final Set<DataFile> undecided = new HashSet<>();

    /** A listed file that the table lacks, and whose folder does not rule it out, is in neither list of files. */
    Where(
            @Nullable Expression expression,
            Table table,
            List<ListedFile> listed,
            SchemaCache schemas,
            Resources resources) {
        this(expression, table);
        for (ListedFile file : listed) {
            if (filter.inFolder(file.partitionPath()) == Condition.Constant.FALSE) {
                filteredOut.add(file.entry());
            }
        }
        sortOut(table.files(), new FooterSurvey(filter, schemas, resources));
    }

    /** Decides no file. Derived keys, such as {@code ts_month}, are columns to the filter, after the table's own. */
    Where(@Nullable Expression expression, Table table) {
        this.expression = expression;
        int width = table.schema().columns().size();
        Map<Integer, String> keys = new HashMap<>();
        Map<Integer, String> keptKeys = new HashMap<>();
        List<SchemaElement> derived = new ArrayList<>();
        for (FolderKey key : table.keys()) {
            if (key.transform() == null) {
                (key.kept() ? keptKeys : keys).put(key.column(), key.name());
            } else if (expression != null && table.schema().root().child(key.name()) == null) {
                keys.put(width + derived.size(), key.name());
                derived.add(table.derivedType(key.name()));
            }
        }
        Condition condition = expression == null
                ? Condition.Constant.TRUE
                : expression.bind(table.schema().plus(derived.size(), derived));
        for (int column : condition.columns()) {
            if (column < width) {
                table.requireReadable(column);
            }
        }
        filter = new ScanFilter(condition, keys, width);
        keptKeys.putAll(keys);
        claims = new ScanFilter(condition, keptKeys, width);
    }

    @Nullable
    Expression expression() {
        return expression;
    }

    ScanFilter filter() {
        return filter;
    }

    List<DataFile> files() {
        return files;
    }

    List<FileEntry> filteredOut() {
        return Collections.unmodifiableList(filteredOut);
    }

    boolean dropsRows(List<DataFile> some) {
        return !Collections.disjoint(undecided, some);
    }

    /** Where a file holds a key, its own values count, so what its folder claims stands only if statistics agree. */
    private void sortOut(List<DataFile> read, FooterSurvey survey) {
        List<DataFile> claimed = new ArrayList<>();
        for (DataFile file : read) {
            Condition left = filter.inFolder(file.partitionPath());
            if (left != Condition.Constant.FALSE) {
                files.add(file);
            }
            if (!(left instanceof Condition.Constant)) {
                undecided.add(file);
                if (claims.inFolder(file.partitionPath()) instanceof Condition.Constant) {
                    claimed.add(file);
                }
            }
        }
        List<FooterSurvey.Finding> findings = claimed.isEmpty() ? List.of() : survey.run(claimed, List.of());
        Set<DataFile> ruledOut = new HashSet<>();
        for (int i = 0; i < claimed.size(); i++) {
            DataFile file = claimed.get(i);
            boolean passes = claims.inFolder(file.partitionPath()) == Condition.Constant.TRUE;
            if (passes && findings.get(i).certainRows() == file.rows()) {
                undecided.remove(file);
            } else if (!passes && findings.get(i).cost().read().rows() == 0) {
                ruledOut.add(file);
                filteredOut.add(file.entry());
            }
        }
        files.removeAll(ruledOut);
    }

    /**
     * The files that their folders do not rule out, judged before any footer is read. The keys' types are then a guess,
     * so the caller must check the rest with the bound filter.
     */
    static List<ListedFile> guess(Expression filter, List<ListedFile> files) {
        Set<String> paths = partitionPaths(files);
        Map<Integer, String> keys = new HashMap<>();
        List<SchemaElement> types = new ArrayList<>();
        for (String path : paths) {
            for (HiveNames.Segment segment : HiveNames.parsePath(path)) {
                if (!keys.containsValue(segment.key())) {
                    keys.put(types.size(), segment.key());
                    types.add(KeyTypes.infer(segment.key(), paths));
                }
            }
        }
        if (types.isEmpty()) {
            return files;
        }
        Schema schema = Schema.of(List.of(SchemaElement.group("", null, 0))).plus(types.size(), types);
        ScanFilter loose = new ScanFilter(filter.bindLoosely(schema), keys, types.size());
        List<ListedFile> left = new ArrayList<>(files);
        left.removeIf(file -> loose.inFolder(file.partitionPath()) == Condition.Constant.FALSE);
        return left;
    }

    static Set<String> partitionPaths(List<ListedFile> files) {
        Set<String> paths = new LinkedHashSet<>();
        for (ListedFile file : files) {
            paths.add(file.partitionPath());
        }
        return paths;
    }
}
