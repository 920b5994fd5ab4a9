package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.DatasetOpener;
import dev.marquetry.internal.dataset.DatasetRequest;
import dev.marquetry.internal.dataset.FilterCost;
import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.listing.Listing;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.work.Resources;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the footers of some inputs show. It grows with the files and the distinct schemas, never with the row groups.
 *
 * @param inputs every file, damaged or not, and the folders that were given
 * @param dataset the files whose footers can be read, whether or not their columns clash; null if there are none
 * @param chosenRanges how many of the first {@code ranges} were named, or else lead the declared order
 * @param filterCost null if there is no filter; nothing else depends on one
 * @param damaged the problem of each file that has one, by its location
 */
public record Findings(
        Listing.Result inputs,
        @Nullable Dataset dataset,
        Totals totals,
        List<SchemaVariant> schemas,
        List<ColumnSurvey> ranges,
        int chosenRanges,
        @Nullable FilterCost filterCost,
        Map<String, String> damaged) {

    /**
     * Reads each footer once, and once more each for ranges and for a filter.
     *
     * @param named the columns whose ranges to measure; if there are none, the first key of the declared order
     * @param others how many more to measure, the declared keys first
     */
    public static Findings gather(DatasetRequest request, List<String> named, int others, Resources resources) {
        DatasetOpener opener = new DatasetOpener(request, resources);
        Listing.Result inputs = opener.listing();
        SchemaCache schemas = opener.schemas();
        Survey survey = Survey.run(inputs.files(), schemas, resources);
        if (survey.sound.isEmpty()) {
            return new Findings(inputs, null, survey.totals, List.of(), List.of(), 0, null, survey.damage.byLocation());
        }
        Dataset dataset = opener.unchecked(survey.sound, survey.summary, false);

        Set<Integer> columns = choose(dataset, named);
        int chosen = columns.size();
        addOthers(dataset, columns, (long) chosen + others);
        List<ColumnSurvey> ranges = List.of();
        if (!columns.isEmpty()) {
            RangeSurvey second = RangeSurvey.run(dataset, List.copyOf(columns), schemas, resources);
            survey.damage.add(second.damage);
            ranges = second.columns;
        }
        return new Findings(
                inputs,
                dataset,
                survey.totals,
                SchemaVariant.of(survey.sound, survey.summary),
                ranges,
                chosen,
                request.where() == null
                        ? null
                        : opener.unchecked(survey.sound, survey.summary, true).filterCost(),
                survey.damage.byLocation());
    }

    private static Set<Integer> choose(Dataset dataset, List<String> named) {
        Set<Integer> columns = new LinkedHashSet<>();
        for (String name : named) {
            int column = dataset.find(name, ColumnLookup::column).index();
            if (isOnlyInFolders(dataset, column)) {
                throw Failure.usage(name + " is a key of the folders and is not stored in the files, so it has no"
                        + " ranges; use --where to see what a filter on it reads");
            }
            columns.add(column);
        }
        if (named.isEmpty() && !dataset.declaredOrder().isEmpty()) {
            columns.add(dataset.declaredOrder().get(0).column());
        }
        return columns;
    }

    private static void addOthers(Dataset dataset, Set<Integer> columns, long wanted) {
        for (SortingColumn key : dataset.declaredOrder()) {
            if (columns.size() < wanted) {
                columns.add(key.column());
            }
        }
        for (Column column : dataset.schema().columns()) {
            if (columns.size() < wanted && column.maxRepetition() == 0 && !isOnlyInFolders(dataset, column.index())) {
                columns.add(column.index());
            }
        }
    }

    private static boolean isOnlyInFolders(Dataset dataset, int column) {
        for (FolderKey key : dataset.folderKeys()) {
            if (key.column() == column && !key.kept()) {
                return true;
            }
        }
        return false;
    }
}
