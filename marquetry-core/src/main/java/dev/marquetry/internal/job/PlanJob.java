package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.distributed.ClusterRewrite;
import dev.marquetry.internal.engine.Derivation;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.output.commit.FilePlan;
import dev.marquetry.internal.output.commit.FolderPlan;
import dev.marquetry.internal.output.commit.StagedFolder;
import dev.marquetry.internal.partition.Partitioner;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A dry run: it makes a rewrite's checks and says what that would need and delete, and writes nothing. */
public final class PlanJob {
    private PlanJob() {}

    public static PlanReport run(RewriteSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings.input(), storage, meter, resources -> {
            Preparation preparation = Preparation.of(settings, resources);
            Dataset dataset = preparation.dataset();
            long decoded = preparation.source().decodedBytes();
            boolean holdsRows = preparation.layout().isOrdered()
                    || preparation.partitioning().partitioner() != null;
            return new PlanReport(
                    dataset.fileCount(),
                    dataset.bytes(),
                    dataset.rows(),
                    dataset.storedBytes(),
                    holdsRows ? Math.max(0, decoded - resources.budget().limit() / 2) : 0,
                    preparation.partitioning().folderNames(),
                    locations(deleted(preparation, resources)),
                    locations(preparation.leftAlone()),
                    preparation.layout().notes());
        });
    }

    private static List<FileEntry> deleted(Preparation preparation, Resources resources) {
        RewriteSettings settings = preparation.settings();
        BooleanSupplier hasRows = () -> hasRows(preparation.dataset(), resources);
        if (settings.isFile()) {
            FilePlan file = preparation.filePlan(resources.storage());
            file.refuseEmpty(hasRows);
            return file.deleted(resources.storage());
        }
        FolderPlan plan = StagedFolder.plan(resources.storage(), preparation.folderRequest());
        preparation.checkNeighbours(plan, resources);
        List<String> paths = new ArrayList<>();
        Partitioner partitioner = preparation.partitioning().partitioner();
        // No footer tells which partitions the rows fall in, and a list of deletions must not be a guess.
        if (settings.existing() == ExistingOutput.REPLACE_PARTITIONS && hasRows.getAsBoolean()) {
            if (partitioner != null) {
                findPartitions(preparation.dataset(), partitioner, resources);
            }
            for (int partition = 0; partition < (partitioner == null ? 1 : partitioner.count()); partition++) {
                paths.add(preparation.partitioning().path(partition));
            }
        }
        List<FileEntry> replaced = plan.replaced(paths);
        plan.refuseEmpty(replaced, hasRows);
        return StagedFolder.withCompanions(resources.storage(), plan, replaced);
    }

    /** Under a filter, this reads its columns up to the first row that passes. */
    private static boolean hasRows(Dataset dataset, Resources resources) {
        if (!dataset.dropsRows()) {
            return dataset.rows() > 0;
        }
        for (Stripe stripe : dataset.stripes(Derivation.BLOCK_ROWS, 1)) {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                if (reader.rows() > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void findPartitions(Dataset dataset, Partitioner partitioner, Resources resources) {
        if (resources.scheduler() != null) {
            ClusterRewrite.findPartitions(dataset, partitioner, resources);
            return;
        }
        Derivation derivation = new Derivation(partitioner, dataset.schema(), column -> null);
        List<Stripe> stripes =
                dataset.stripes(Derivation.BLOCK_ROWS, resources.workers().threads());
        resources.workers().forEachWithinBudget(stripes.size(), i -> {
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripes.get(i).open(arena)) {
                derivation.allMatch(reader, arena, block -> true);
            }
        });
    }

    private static List<String> locations(List<FileEntry> files) {
        List<String> locations = new ArrayList<>();
        files.forEach(file -> locations.add(file.location()));
        return locations;
    }
}
