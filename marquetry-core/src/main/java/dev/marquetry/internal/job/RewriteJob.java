package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.RowGroupSink;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.output.Destination;
import dev.marquetry.internal.output.FileCreator;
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
import dev.marquetry.internal.source.Source;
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
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorts, partitions or compacts: reads a dataset, passes it through the engine to a staged output, and commits that. */
public final class RewriteJob {
    /** What the heap holds for a written file until the job ends: its name, its size and its line of the journal. */
    private static final int BYTES_PER_FILE = 400;

    private final RewriteSettings settings;
    private final Preparation preparation;
    private final Intake intake;
    private final Resources resources;

    private RewriteJob(Preparation preparation, Intake intake, Resources resources) {
        this.intake = intake;
        this.settings = preparation.settings();
        this.preparation = preparation;
        this.resources = resources;
    }

    public static RewriteReport run(RewriteSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings.input(), storage, meter, resources -> {
            storage.stageWith(settings.output(), settings.input().tempDirectory(), settings.verify());
            Recovery recovery = Recovery.run(storage, settings.output());
            Preparation preparation;
            try {
                preparation = Preparation.of(settings, resources);
            } catch (Failure failure) {
                // After a commit in place, the files or columns that the job names may be gone.
                if (recovery != null
                        && failure.kind() != Failure.Kind.CANCELLED
                        && recovery.completes(settings.fingerprint(), List.of())) {
                    return recovered(recovery, settings, resources);
                }
                throw failure;
            }
            if (recovery != null
                    && recovery.completes(
                            settings.fingerprint(), preparation.input().inputs())) {
                return recovered(recovery, settings, resources);
            }
            return run(
                    preparation,
                    new Reading(preparation.source(), preparation.layout(), resources),
                    recovery,
                    resources);
        });
    }

    /** Stages, writes and commits. {@code recovery} is that of another job's commit, if one had to be settled. */
    static RewriteReport run(Preparation preparation, Intake intake, @Nullable Recovery recovery, Resources resources) {
        RewriteJob job = new RewriteJob(preparation, intake, resources);
        List<String> notes = new ArrayList<>();
        if (recovery != null) {
            Committed finished = recovery.finished();
            notes.add("an earlier job's interrupted commit to " + job.settings.output() + " was "
                    + (finished == null ? "undone" : "finished") + " first");
            notes.addAll(finished == null ? List.of() : finished.notes());
        }
        try (Destination destination = job.settings.isFile() ? job.stageFile() : job.stageFolder()) {
            return job.write(destination, notes);
        }
    }

    private record Reading(Dataset dataset, Layout layout, Resources resources) implements Intake {
        @Override
        public Engine.Outcome run(RowGroupSink sink, Tapes tapes) {
            return Engine.run(dataset, layout.plan(dataset, resources), sink, tapes, resources);
        }

        @Override
        public OptionalLong rows() {
            return dataset.dropsRows() ? OptionalLong.empty() : OptionalLong.of(dataset.rows());
        }

        @Override
        public Source again(List<Column> without) {
            return dataset.without(without);
        }
    }

    private Destination stageFile() {
        StagedFile staged = StagedFile.begin(resources.storage(), preparation.filePlan(resources.storage()));
        return new FileDestination(staged, settings.output(), preparation.partitioning()::path);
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

    private Written writeHere(Destination destination, Tapes tapes, Supplier<ScratchFile> scratch) {
        Layout layout = preparation.layout();
        Engine.Outcome outcome;
        try (FileFormat format = layout.format(resources.budget(), scratch)) {
            OutputFiles files =
                    new OutputFiles(format, layout.fileLimits(), charging(destination), resources.workers());
            outcome = intake.run(files, tapes);
            files.finish(settings.isFile());
        }
        long spilled = tapes.spilledBytes();
        return destination instanceof FolderDestination folder
                ? new Written(outcome, spilled, folder.filesOpened(), folder.forcedCloses())
                : new Written(outcome, spilled, 1, 0);
    }

    /** Makes room for the record of each file. The engine does that for a partition's first. */
    private FileCreator charging(Destination destination) {
        int held = resources.storage().heapPerNewFile(settings.output());
        return (partition, number) -> {
            resources.budget().setAside(number == 0 ? held : held + BYTES_PER_FILE);
            return destination.create(partition, number);
        };
    }

    private RewriteReport write(Destination destination, List<String> notes) {
        Path temp = settings.input().tempDirectory();
        Supplier<ScratchFile> scratch =
                () -> resources.storage().createScratch(temp == null ? destination.scratchFolder() : temp);
        Written written;
        List<FinishedFile> files;
        try (Tapes tapes = new Tapes(resources.budget(), scratch)) {
            written = resources.scheduler() == null
                    ? writeHere(destination, tapes, scratch)
                    : ClusterOutput.write(preparation, (FolderDestination) destination, resources);
            files = destination.files();
            reconcile(written.engine().rows(), files);
            if (settings.verify() && !files.isEmpty()) {
                verify(Dataset.of(destination.staged(), resources), notes);
            }
        }
        Engine.Outcome outcome = written.engine();
        List<FileEntry> replaced = destination.replaced();
        Map<String, Long> rowsRemoved = RowCounts.byPartition(replaced, settings, resources, notes);
        resources.workers().checkStopped();
        notes.addAll(preparation.layout().notes());
        notes.addAll(preparation.partitioning().notes());
        notes.addAll(destination.commit());

        return new RewriteReport(
                preparation.input().fileCount(),
                preparation.input().bytes(),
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
        RowOrder order = preparation.layout().order();
        unchecked.addAll(order.unwritten());
        List<Column> merged = new ArrayList<>();
        for (Column column : preparation.partitioning().mergedByFolders()) {
            String name = ColumnNames.quote(column.path());
            unchecked.add(column);
            merged.add(ColumnLookup.column(staged.schema(), name));
            notes.add("column " + name + " is not verified, since some of its values share a folder");
        }
        List<KeySetting> keys = order.checkable(notes);
        notes.addAll(VerifyJob.requireTrue(intake.again(unchecked), staged.without(merged), keys, resources));
    }

    /** The last guard before anything is replaced: every row that was read, and should have been, is in a file. */
    private void reconcile(long rowsRead, List<FinishedFile> files) {
        long written = 0;
        for (FinishedFile file : files) {
            written += file.rows();
        }
        long expected = intake.rows().orElse(rowsRead);
        if (written != rowsRead || rowsRead != expected) {
            throw new IllegalStateException("the input has " + expected + " rows, of which " + rowsRead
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
        List<String> notes = new ArrayList<>(commit.notes());
        notes.add(
                0,
                "this job had run before and was interrupted while it committed; that commit was"
                        + " finished, and nothing was written again");
        return new RewriteReport(
                0, 0, 0, rows, 0, 0, files, commit.removed().size(), Map.of(), 0, 0, 0, 0, notes, Map.of());
    }
}
