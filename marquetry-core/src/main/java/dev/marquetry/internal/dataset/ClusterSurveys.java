package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.scan.CategorySurvey;
import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.task.Tasks;
import dev.marquetry.internal.work.Resources;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The passes over a dataset's footers that follow the first, as tasks of a cluster that each open a part of it. */
final class ClusterSurveys {
    private final Dataset dataset;
    private final Resources resources;
    private final List<Portion.Extent> files;

    ClusterSurveys(Dataset dataset, Resources resources) {
        this.dataset = dataset;
        this.resources = resources;
        this.files = dataset.files().stream().map(Portion.Extent::of).toList();
    }

    /**
     * As {@link Dataset#categories}, or null if a declared order seems lost. A task cannot see that an earlier file's
     * list orders its own, so only a single pass can tell.
     */
    @Nullable
    Map<Integer, Categories> categories(Map<Integer, Boolean> declared) {
        Outline outline = dataset.outline();
        List<Map<Integer, Categories>> parts = FooterPass.spreadEach(
                files,
                resources,
                (some, first, own) ->
                        List.of(outline.open(new Portion(some), own).categories(declared)));
        Map<Integer, Categories> united = new CategorySurvey(new SchemaCache(), resources).unite(parts, declared);
        for (Map.Entry<Integer, Categories> column : united.entrySet()) {
            Categories found = column.getValue();
            if (declared.getOrDefault(column.getKey(), false) && found.isKnown() && !found.ordered()) {
                return null;
            }
        }
        return united;
    }

    FilterCost filterCost() {
        Outline outline = dataset.outline();
        return sum(
                        files,
                        (some, first, own) ->
                                outline.open(new Portion(some), own).filterCost(List.of()))
                .plus(sum(
                        dataset.filteredOut(),
                        (some, first, own) -> outline.open(Portion.NOTHING, own).filterCost(some)));
    }

    private <F> FilterCost sum(List<F> some, Tasks.Gathering<F, FilterCost> pass) {
        return some.isEmpty() ? FilterCost.NONE : FooterPass.spread(some, resources, pass, FilterCost::plus);
    }
}
