package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.output.Destination;
import dev.marquetry.internal.output.FileDestination;
import dev.marquetry.internal.output.FileNaming;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.internal.output.FolderDestination;
import dev.marquetry.internal.output.OutputFiles;
import dev.marquetry.internal.output.Written;
import dev.marquetry.internal.output.commit.Committed;
import dev.marquetry.internal.output.commit.Recovery;
import dev.marquetry.internal.output.commit.StagedFile;
import dev.marquetry.internal.output.commit.StagedFolder;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnLookup;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Sorts, partitions or compacts: reads a dataset, passes it through the engine to a staged output, and commits that. */
public final class RewriteJob {
    /** The metadata of unfinished files may take this part of the budget again, before it spills. */
    private static final int METADATA_PART = 32;

    private final RewriteSettings settings;
    private final Preparation preparation;
    private final Resources resources;

    private RewriteJob(Preparation preparation, Resources resources) {
        this.settings = preparation.settings();
        this.preparation = preparation;
        this.resources = resources;
    }

    public static RewriteReport run(RewriteSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings.input(), storage, meter, resources -> {
            storage.stageWith(settings.output(), settings.input().tempDirectory(), settings.verify());
            Recovery recovery = Recovery.run(storage, settings.output());
            // After a commit in place, the files or columns that the job names may be gone.
            if (recovery != null && recovery.completes(settings.fingerprint(), List.of())) {
                return recovered(recovery, settings, resources);
            }
            RewriteJob job = new RewriteJob(Preparation.of(settings, resources), resources);
            if (recovery != null
                    && recovery.completes(
                            settings.fingerprint(), job.preparation.dataset().inputs())) {
                return recovered(recovery, settings, resources);
            }
            List<String> notes = new ArrayList<>();
            if (recovery != null) {
                notes.add("an earlier job's interrupted commit to " + settings.output() + " was "
                        + (recovery.finished() == null ? "undone" : "finished") + " first");
            }
            try (Destination destination = settings.isFile() ? job.stageFile() : job.stageFolder()) {
                return job.write(destination, notes);
            }
        });
    }

    private Destination stageFile() {
        StagedFile staged = StagedFile.begin(
                resources.storage(),
                settings.output(),
                settings.existing(),
                preparation.allInputs(),
                preparation.loss());
        return new FileDestination(staged, settings.output(), preparation.loss(), preparation.partitioning()::path);
    }

    private Destination stageFolder() {
        StagedFolder staged = StagedFolder.begin(resources.storage(), preparation.folderRequest());
        try {
            preparation.checkNeighbours(staged.plan(), resources);
        } catch (RuntimeException | Error e) {
            staged.close();
            throw e;
        }
        FolderSettings folder = settings.folder();
        return new FolderDestination(
                staged,
                preparation.partitioning()::path,
                folder.naming() == null ? FileNaming.standard(settings.kind()) : folder.naming(),
                folder.maxOpenFiles());
    }

    private Written writeHere(Destination destination) {
        Dataset dataset = preparation.dataset();
        Layout layout = preparation.layout();
        Path temp = settings.input().tempDirectory();
        Supplier<ScratchFile> scratch =
                () -> resources.storage().createScratch(temp == null ? destination.scratchFolder() : temp);
        Engine.Outcome outcome;
        long spilled;
        try (Tapes tapes = new Tapes(resources.budget(), scratch);
                FileFormat format = layout.format(resources.budget().limit() / METADATA_PART, scratch)) {
            OutputFiles files = new OutputFiles(format, layout.fileLimits(), destination, resources.workers());
            outcome = Engine.run(dataset, layout.plan(dataset, resources), files, tapes, resources);
            files.finish(settings.isFile());
            spilled = tapes.spilledBytes();
        }
        return destination instanceof FolderDestination folder
                ? new Written(outcome, spilled, folder.filesOpened(), folder.forcedCloses())
                : new Written(outcome, spilled, 1, 0);
    }

    private RewriteReport write(Destination destination, List<String> notes) {
        Dataset dataset = preparation.dataset();
        Layout layout = preparation.layout();
        Written written = resources.scheduler() == null
                ? writeHere(destination)
                : ClusterOutput.write(preparation, dataset, (FolderDestination) destination, resources);
        Engine.Outcome outcome = written.engine();
        List<FinishedFile> files = destination.files();
        reconcile(outcome.rows(), files);
        if (settings.verify() && !files.isEmpty()) {
            verify(Dataset.of(destination.staged(), resources), notes);
        }
        List<FileEntry> replaced = destination.replaced();
        Map<String, Long> rowsRemoved = RowCounts.byPartition(replaced, settings, resources, notes);
        resources.workers().checkStopped();
        notes.addAll(layout.notes());
        notes.addAll(preparation.partitioning().notes());
        notes.addAll(destination.commit());
        
        return new RewriteReport(
                dataset.fileCount(),
                dataset.bytes(),
                preparation.leftAlone().size(),
                outcome.rows(),
                outcome.rowGroups(),
                outcome.rowGroupsCopied(),
                files,
                replaced.size(),
                rowsRemoved,
                written.filesOpened(),
                written.forcedCloses(),
                written.spilledBytes(),
                outcome.bytesAtEnd(),
                notes,
                outcome.limits());
    }

    private void verify(Dataset staged, List<String> notes) {
        List<Column> unchecked = new ArrayList<>(preparation.partitioning().heldByOutputPath());
        List<Column> merged = new ArrayList<>();
        for (Column column : preparation.partitioning().mergedByFolders()) {
            String name = ColumnNames.quote(column.path());
            unchecked.add(column);
            merged.add(ColumnLookup.column(staged.schema(), name));
            notes.add("column " + name + " is not verified, since some of its values share a folder");
        }
        notes.addAll(VerifyJob.requireTrue(
                preparation.dataset().without(unchecked),
                staged.without(merged),
                preparation.layout().order(),
                resources));
    }

    /** The last guard before anything is replaced: every row that was read, and should have been, is in a file. */
    private void reconcile(long rowsRead, List<FinishedFile> files) {
        long written = 0;
        for (FinishedFile file : files) {
            written += file.rows();
        }
        Dataset dataset = preparation.dataset();
        if (written != rowsRead || (!dataset.dropsRows() && rowsRead != dataset.rows())) {
            throw new IllegalStateException("the input has " + dataset.rows() + " rows, of which " + rowsRead
                    + " were read and " + written + " written, so nothing was committed");
        }
    }

    /** The report of a retry that found its own commit, and had only that to finish. */
    private static RewriteReport recovered(Recovery recovery, RewriteSettings settings, Resources resources) {
        Committed commit = Objects.requireNonNull(recovery.finished());
        List<FinishedFile> files = RowCounts.describe(commit.added(), settings, resources);
        long rows = 0;
        for (FinishedFile file : files) {
            rows += file.rows();
        }
        List<String> notes = List.of("this job had run before and was interrupted while it committed; that commit was"
                + " finished, and nothing was written again");
        return new RewriteReport(
                0, 0, 0, rows, 0, 0, files, commit.removed().size(), Map.of(), 0, 0, 0, 0, notes, Map.of());
    }
}
