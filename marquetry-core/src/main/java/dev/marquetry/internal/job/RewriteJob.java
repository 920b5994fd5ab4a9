package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.Plan;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.output.Destination;
import dev.marquetry.internal.output.FileLimits;
import dev.marquetry.internal.output.OutputFiles;
import dev.marquetry.internal.output.commit.StagedFile;
import dev.marquetry.internal.parquet.file.FileTemplate;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Sorts or compacts a dataset into one file. */
public final class RewriteJob {
    private RewriteJob() {}

    public static RewriteReport run(RewriteSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings.input(), storage, meter, resources -> run(settings, resources));
    }

    private static RewriteReport run(RewriteSettings settings, Resources resources) {
        Dataset dataset = Jobs.open(settings.input(), resources);
        List<Key> keys = new ArrayList<>();
        List<SortingColumn> order = new ArrayList<>();
        for (KeySetting key : settings.sortKeys()) {
            Column column = ColumnLookup.sortKey(dataset.schema(), key.columns().get(0));
            keys.add(new Key(column.index(), column.order(), key.descending(), key.nullsFirst()));
            order.add(new SortingColumn(column.index(), key.descending(), key.nullsFirst()));
        }
        ChunkChoices choices = new ChunkChoices(settings, dataset);
        List<Plan.Output> outputs = new ArrayList<>();
        for (Column column : dataset.schema().columns()) {
            outputs.add(new Plan.Output(column.index(), choices.of(column, column.index())));
        }
        Plan plan = new Plan(
                outputs,
                List.of(),
                false,
                keys,
                settings.rowGroupRows(),
                settings.rowGroupBytes(),
                Long.MAX_VALUE,
                Long.MAX_VALUE);
        try (StagedFile staged =
                StagedFile.begin(resources.storage(), settings.output(), settings.existing(), dataset.inputs())) {
            Path folder = settings.input().tempDirectory();
            Supplier<ScratchFile> scratch =
                    () -> resources.storage().createScratch(folder == null ? staged.scratchFolder() : folder);
            try (Tapes tapes = new Tapes(resources.budget(), scratch);
                    FileTemplate template = new FileTemplate(
                            dataset.schema(),
                            List.of(),
                            order,
                            resources.budget().limit() / 32,
                            scratch)) {
                Destination destination = (partition, number) -> new Destination.File() {
                    @Override
                    public OutputFile output() {
                        return staged.output();
                    }

                    @Override
                    public void finish(long rows) {}
                };
                OutputFiles files = new OutputFiles(
                        template, new FileLimits(Long.MAX_VALUE, Long.MAX_VALUE), destination, resources.workers());
                Engine.Outcome outcome = Engine.run(dataset, plan, files, tapes, resources);
                files.finish(true);
                long bytes = staged.seal().length();
                resources.workers().checkStopped();
                staged.commit();
                return new RewriteReport(
                        dataset.fileCount(),
                        dataset.bytes(),
                        outcome.rows(),
                        files.rowGroups(),
                        List.of(new RewriteReport.File(settings.output(), outcome.rows(), bytes)),
                        tapes.spilledBytes(),
                        List.of(),
                        outcome.limits());
            }
        }
    }
}
