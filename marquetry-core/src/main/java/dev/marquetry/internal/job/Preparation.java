package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.DeclaredInput;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.output.FileNaming;
import dev.marquetry.internal.output.commit.FilePlan;
import dev.marquetry.internal.output.commit.FolderPlan;
import dev.marquetry.internal.output.commit.FolderRequest;
import dev.marquetry.internal.output.commit.LossPolicy;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * All that a rewrite decides from metadata, before it writes. A dry run stops here.
 *
 * @param input the files to read, or the rows to come
 * @param leftAlone the other files of the input
 */
record Preparation(
        RewriteSettings settings, Input input, List<FileEntry> leftAlone, Partitioning partitioning, Layout layout) {
    static Preparation of(RewriteSettings settings, Resources resources) {
        check(settings);
        Dataset whole = Jobs.open(settings.input(), resources);
        Partitioning partitioning = partitioning(settings, whole, resources);
        Layout layout = new Layout(settings, whole, partitioning, resources);
        Set<DataFile> good = GoodFiles.find(settings, whole, layout.isOrdered(), resources);
        List<DataFile> read = new ArrayList<>();
        List<FileEntry> leftAlone = new ArrayList<>(whole.filteredOut());
        for (DataFile file : whole.files()) {
            if (good.contains(file)) {
                leftAlone.add(file.entry());
            } else {
                read.add(file);
            }
        }
        return new Preparation(settings, good.isEmpty() ? whole : whole.only(read), leftAlone, partitioning, layout);
    }

    /** For rows that a program is going to write. */
    static Preparation of(RewriteSettings settings, DeclaredInput input, Resources resources) {
        check(settings);
        Partitioning partitioning = partitioning(settings, input, resources);
        Layout layout = new Layout(settings, input, partitioning, resources);
        return new Preparation(settings, input, List.of(), partitioning, layout);
    }

    private static Partitioning partitioning(RewriteSettings settings, Input input, Resources resources) {
        String output = resources.storage().resolve(settings.output());
        return new Partitioning(settings, input, settings.isFile() ? Locations.folderOf(output) : output);
    }

    private static void check(RewriteSettings settings) {
        if (settings.input().scheduler() != null) {
            ClusterOutput.check(settings);
        }
        String folderOption = settings.folder().folderOption();
        FileKind named = FileKind.ofName(settings.output());
        if (named != null && folderOption != null) {
            throw Failure.usage(folderOption + " needs a folder as its output, but " + settings.output() + " ends in "
                    + named.ending() + ", which means one file. Leave that ending out, or add a slash");
        }
        if (named != null && named != settings.kind()) {
            throw Failure.usage(settings.output() + " ends in " + named.ending() + ", but the format is "
                    + settings.kind().title() + ". Change its ending, or leave out --format");
        }
        FileNaming naming = settings.folder().naming();
        if (naming != null) {
            naming.requireKind(settings.kind());
        }
        if (settings.kind() == FileKind.ARROW) {
            ArrowOutput.check(settings);
        }
        Path temp = settings.input().tempDirectory();
        if (temp != null && !(Files.isDirectory(temp) && Files.isWritable(temp))) {
            throw Failure.usage("--temp-dir " + temp + " is not a folder that can be written to. Choose another");
        }
    }

    /** The input of a job that reads files. */
    Dataset dataset() {
        return (Dataset) input;
    }

    /** What the engine reads of that: the chosen columns and the sort keys. */
    Dataset source() {
        return dataset().withSortKeys(settings.sortColumns());
    }

    /** In a folder, files that a filter passes over stay where they are; a single file could be one of them. */
    private LossPolicy loss() {
        return new LossPolicy(
                input.dropsColumns() || input.dropsRows() || (settings.isFile() && !leftAlone.isEmpty()),
                settings.allowLoss());
    }

    FilePlan filePlan(Storage storage) {
        List<FileEntry> given = new ArrayList<>(leftAlone);
        given.addAll(input.inputs());
        return new FilePlan(storage, settings.output(), settings.existing(), given, loss());
    }

    FolderRequest folderRequest() {
        return new FolderRequest(
                settings.output(),
                settings.kind(),
                settings.existing(),
                partitioning.folderNames(),
                partitioning::respell,
                input.inputs(),
                leftAlone,
                loss(),
                settings.fingerprint());
    }

    /** Refuses to add files to a folder whose own files could not be read together with them. */
    void checkNeighbours(FolderPlan plan, Resources resources) {
        if (plan.neighbours().isEmpty() || (plan.inPlace() && settings.folder().partitionKeys() == null)) {
            return;
        }
        if (settings.kind() == FileKind.ARROW) {
            ArrowOutput.checkNeighbours(plan.neighbours(), layout, partitioning, resources);
            return;
        }
        Dataset neighbours = Dataset.of(plan.neighbours(), resources);
        partitioning.requireSameTransforms(neighbours.derivedKeys());
        if (!plan.inPlace()) {
            neighbours.requireUnitable(input.schema());
        }
    }
}
