package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.distributed.ClusterRewrite;
import dev.marquetry.internal.distributed.Recipe;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.output.FolderDestination;
import dev.marquetry.internal.output.Written;
import dev.marquetry.internal.work.Resources;

/** Where a rewrite on a cluster differs: tasks write the files, and so the output is a folder. */
final class ClusterOutput {
    private ClusterOutput() {}

    static void check(RewriteSettings settings) {
        if (settings.kind() != FileKind.PARQUET) {
            throw Failure.usage("a cluster writes only Parquet files. Leave out --format, or use one machine");
        }
        if (settings.isFile()) {
            throw Failure.usage("a cluster writes a folder of files, but " + settings.output()
                    + " ends in .parquet, which means one file. Leave that ending out, or add a slash");
        }
    }

    static Written write(Preparation preparation, FolderDestination destination, Resources resources) {
        if (!resources.storage().hasFolders(destination.attemptsPlace().parent())) {
            throw Failure.usage(
                    "a cluster cannot write " + preparation.settings().output()
                            + " without one of Hadoop's file systems. Give it as an s3a:// location");
        }
        Dataset dataset = preparation.source();
        Layout layout = preparation.layout();
        FolderSettings folder = preparation.settings().folder();
        Recipe recipe = new Recipe(
                dataset.outline(),
                layout.plan(dataset, resources),
                layout.schema(),
                layout.footerKeys(),
                layout.declaredOrder(),
                destination.attemptsPlace(),
                folder.maxOpenFiles());
        return ClusterRewrite.run(dataset, recipe, folder.partitionKeys() != null, destination, resources);
    }
}
